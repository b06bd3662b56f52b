//! The free memory between the arrays, which grow up, and the strings, which grow down.

use std::ops::Range;

use super::collector;
use super::errors::Error;
use crate::builtin::system::{Step, System};
use crate::builtin::traps::Trap;
use crate::costs::basic::{Lookup, Strings};
use crate::workspace::{
    ARRAYS_END, FOUND, HEAP_BOTTOM, HEAP_CURSOR, MOVE_DESTINATION_END, MOVE_SOURCE_END,
};

pub(super) const TRAPS: &[Trap] = &[
    Trap::new(0xA3B8, "make room up to AY", |system| {
        let end = system.ay();
        require_room_up_to(system, end)?;
        system.set(ARRAYS_END, end);
        move_for_machine_code(system)
    }),
    Trap::new(0xA3BF, "move block up", move_for_machine_code),
    Trap::new(0xA3E8, "move Y + 1 bytes and X - 1 pages", |system| {
        let bytes = u16::from(system.cpu().y) + 1;
        move_pages(system, bytes)
    }),
    Trap::new(0xA3EC, "move Y bytes and X - 1 pages", |system| {
        let bytes = u16::from(system.cpu().y.wrapping_sub(1)) + 1;
        move_pages(system, bytes)
    }),
    Trap::new(0xA3F3, "move X - 1 pages", |system| move_pages(system, 0)),
    Trap::new(0xA408, "require room up to AY", |system| {
        let end = system.ay();
        require_room_up_to(system, end)
    }),
    Trap::new(0xB4F4, "allocate A bytes", |system| {
        let length = system.cpu().a;
        let start = allocate(system, length)?;
        system.set_xy(start);
        Ok(())
    }),
    Trap::new(0xB526, "collect garbage", |system| {
        collector::collect(system);
        Ok(())
    }),
];

/// Fails unless `fits` holds, if need be after collecting garbage.
#[inline]
fn require(system: &mut System, fits: impl Fn(&mut System) -> bool) -> Step {
    if !fits(system) {
        collector::collect(system);
        if !fits(system) {
            return Error::OutOfMemory.raise(system);
        }
    }
    Ok(())
}

/// Fails unless the strings stay above an address.
pub(super) fn require_room_up_to(system: &mut System, end: u16) -> Step {
    require(system, |system| end < system.get(HEAP_BOTTOM))
}

/// Takes room for a string, and points [`HEAP_CURSOR`] at it.
pub(super) fn allocate(system: &mut System, length: u8) -> Step<u16> {
    system.charge(Strings::Allocate);
    let start = |system: &mut System| system.get(HEAP_BOTTOM).wrapping_sub(length.into());
    require(system, |system| start(system) >= system.get(ARRAYS_END))?;
    let start = start(system);
    system.set(HEAP_BOTTOM, start);
    system.set(HEAP_CURSOR, start);
    Ok(start)
}

/// Moves a block up by `distance`. Its new end is the end of the arrays.
pub(super) fn open_gap(system: &mut System, block: Range<u16>, distance: u16) -> Step {
    let new_end = block.end.wrapping_add(distance);
    require_room_up_to(system, new_end)?;
    if block.start > block.end {
        // The original would move all of memory, with the pointers and the stack that it is using.
        return system.hang();
    }
    system.set(ARRAYS_END, new_end);
    move_up(system, block, new_end);
    Ok(())
}

/// Copies a block, from its last byte down, to end at `new_end`. Gives its new start.
pub(super) fn move_up(system: &mut System, block: Range<u16>, new_end: u16) -> u16 {
    let length = block.end.wrapping_sub(block.start);
    system.charge_times(Lookup::ByteMoved, length.into());
    for from_end in 1..=length {
        let byte = system.read(block.end.wrapping_sub(from_end));
        system.write(new_end.wrapping_sub(from_end), byte);
    }
    new_end.wrapping_sub(length)
}

fn move_for_machine_code(system: &mut System) -> Step {
    let block = system.get(FOUND)..system.get(MOVE_SOURCE_END);
    let new_end = system.get(MOVE_DESTINATION_END);
    move_and_announce(system, block, new_end)
}

/// Moves so many bytes from where the end pointers point, and the whole pages below them.
fn move_pages(system: &mut System, bytes: u16) -> Step {
    let below = u16::from(system.cpu().x.wrapping_sub(1)) << 8;
    let (source, destination) = (system.get(MOVE_SOURCE_END), system.get(MOVE_DESTINATION_END));
    let block = source.wrapping_sub(below)..source.wrapping_add(bytes);
    move_and_announce(system, block, destination.wrapping_add(bytes))
}

/// Both end pointers are left a page below the starts of their blocks.
fn move_and_announce(system: &mut System, block: Range<u16>, new_end: u16) -> Step {
    system.set(MOVE_SOURCE_END, block.start.wrapping_sub(0x100));
    let new_start = move_up(system, block, new_end);
    system.set(MOVE_DESTINATION_END, new_start.wrapping_sub(0x100));
    system.set_xy(0);
    Ok(())
}
