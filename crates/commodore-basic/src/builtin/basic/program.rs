//! The program in memory: finding, linking and replacing lines, `NEW`, `CLR` and `RESTORE`.
//!
//! A line is a link to the next, its number, its text and a 0. A link whose high byte is 0 ends
//! the program.

use super::calls::Kernal;
use super::{heap, text};
use crate::builtin::system::{Step, System};
use crate::builtin::traps::Trap;
use crate::costs::basic::{Editing, Flow, Lookup, Text};
use crate::workspace::{
    ARRAYS_END, ARRAYS_START, CONTINUE_TEXT, DATA_POINTER, FOUND, HEAP_BOTTOM, HEAP_TOP, INDEX,
    LINE_BUFFER, NEXT_TEMPORARY, PLAIN_NAME_ONLY, PROGRAM_START, TEMPORARIES, TEXT_POINTER,
    VARIABLES_START, WORD,
};

pub(super) const TRAPS: &[Trap] = &[
    Trap::new(0xA533, "link lines", relink),
    Trap::new(0xA613, "find line", |system| {
        let start = system.get(PROGRAM_START);
        find_for_machine_code(system, start)
    }),
    Trap::new(0xA617, "find line from AX", |system| {
        let start = u16::from_le_bytes([system.cpu().a, system.cpu().x]);
        find_for_machine_code(system, start)
    }),
    Trap::new(0xA642, "NEW", |system| if text::is_at_end(system) { new(system) } else { Ok(()) }),
    Trap::new(0xA644, "erase program", new),
    Trap::new(0xA659, "rewind and clear", restart),
    Trap::new(0xA65E, "CLR", |system| if text::is_at_end(system) { clear(system) } else { Ok(()) }),
    Trap::new(0xA660, "clear", clear),
    Trap::new(0xA677, "restore and reset stacks", restore_and_unwind),
    Trap::new(0xA67A, "reset stacks", unwind),
    Trap::new(0xA68E, "rewind", |system| {
        rewind(system);
        Ok(())
    }),
    Trap::new(0xA81D, "RESTORE", |system| {
        restore(system);
        Ok(())
    }),
    Trap::new(0xA827, "restore to AY", |system| {
        let data = system.ay();
        system.set(DATA_POINTER, data);
        Ok(())
    }),
    FILES_CLOSED,
];

const HEADER_SIZE: u8 = 4;

/// No chain of lines is longer than this unless it runs in a circle.
const MOST_LINES: u16 = u16::MAX;

fn is_end(link: u16) -> bool {
    link < 0x100
}

/// Whether the line numbered [`WORD`] comes at or after `line`. [`FOUND`] is left at its place.
pub(super) fn find_line(system: &mut System, mut line: u16) -> Step<bool> {
    let wanted = system.get(WORD);
    let mut near = 0;
    for passed in 0..MOST_LINES {
        let (link, number) = (system.word_at(line), system.word_at(line.wrapping_add(2)));
        if is_end(link) || number >= wanted {
            system.charge_times(Text::LinePassed, passed.into());
            system.charge_times(Text::NearLinePassed, near);
            system.set(FOUND, line);
            return Ok(!is_end(link) && number == wanted);
        }
        near += u32::from(number >> 8 == wanted >> 8);
        line = link;
    }
    system.hang()
}

fn find_for_machine_code(system: &mut System, start: u16) -> Step {
    let found = find_line(system, start)?;
    system.cpu().p.set_carry(found);
    Ok(())
}

/// Makes every link anew from the lines' ends, and leaves [`INDEX`] at the last.
pub(super) fn relink(system: &mut System) -> Step {
    let mut line = system.get(PROGRAM_START);
    while !is_end(system.word_at(line)) {
        // The first byte of text never ends a line, and in a line too long the offset wraps.
        let last = (HEADER_SIZE + 1..=u8::MAX)
            .chain(0..=HEADER_SIZE)
            .find(|&offset| system.read(line.wrapping_add(offset.into())) == 0);
        let Some(last) = last.filter(|&last| last < u8::MAX) else { return system.hang() };
        system.charge(Editing::LineLinked);
        system.charge_times(Editing::ByteLinked, last.into());
        let (next, wrapped) = line.overflowing_add(u16::from(last) + 1);
        system.set_word_at(line, next);
        line = next;
        if wrapped {
            break;
        }
    }
    system.set(INDEX, line);
    system.cpu().p.set_carry(false);
    Ok(())
}

/// Deletes the line at [`FOUND`], leaving the links wrong.
pub(super) fn delete_line(system: &mut System) {
    let line = system.get(FOUND);
    let next = system.word_at(line);
    // Of a line longer than 256 bytes all goes, but only the odd bytes are given back.
    let length = u16::from((next.wrapping_sub(line) as u8).wrapping_sub(1)) + 1;
    let end = system.update(VARIABLES_START, |end| end.wrapping_sub(length));
    system.charge_times(Lookup::ByteMoved, end.saturating_sub(line).into());
    for address in line..end {
        let byte = system.read(next.wrapping_add(address - line));
        system.write(address, byte);
    }
}

/// Inserts the buffer at [`FOUND`] as line [`WORD`], `length` bytes in all, with a link still wrong.
pub(super) fn insert_line(system: &mut System, length: u8) -> Step {
    /// What the original finds below its line buffer. It shows only if relinking goes astray.
    const SOME_LINK: u16 = 0xA679;
    let (line, end) = (system.get(FOUND), system.get(VARIABLES_START));
    heap::open_gap(system, line..end, length.into())?;
    system.set(VARIABLES_START, end.wrapping_add(length.into()));
    system.charge_times(Lookup::ByteMoved, length.into());
    let number = system.get(WORD);
    system.set_word_at(line, SOME_LINK);
    system.set_word_at(line.wrapping_add(2), number);
    for offset in HEADER_SIZE..length {
        let byte = system.get(LINE_BUFFER.plus(offset - HEADER_SIZE));
        system.write(line.wrapping_add(offset.into()), byte);
    }
    Ok(())
}

pub(super) fn new(system: &mut System) -> Step {
    let start = system.get(PROGRAM_START);
    system.set_word_at(start, 0);
    system.set(VARIABLES_START, start.wrapping_add(2));
    restart(system)
}

/// Points the text pointer at the 0 before the first line.
pub(super) fn rewind(system: &mut System) {
    let start = system.get(PROGRAM_START);
    system.set(TEXT_POINTER, start.wrapping_sub(1));
}

pub(super) fn restart(system: &mut System) -> Step {
    rewind(system);
    clear(system)
}

/// Forgets files, variables and everything on the stack but its own return address.
pub(super) fn clear(system: &mut System) -> Step {
    Kernal::CloseAll.then(system, FILES_CLOSED)
}

const FILES_CLOSED: Trap = Trap::new(0xA663, "forget variables", forget_variables);

pub(super) fn forget_variables(system: &mut System) -> Step {
    system.charge(Flow::Clear);
    let (top, start) = (system.get(HEAP_TOP), system.get(VARIABLES_START));
    system.set(HEAP_BOTTOM, top);
    system.set(ARRAYS_START, start);
    system.set(ARRAYS_END, start);
    restore_and_unwind(system)
}

fn restore(system: &mut System) {
    system.charge(Flow::Restore);
    let start = system.get(PROGRAM_START);
    system.set(DATA_POINTER, start.wrapping_sub(1));
}

pub(super) fn restore_and_unwind(system: &mut System) -> Step {
    restore(system);
    unwind(system)
}

/// [`reset_stacks`] as a subroutine.
fn unwind(system: &mut System) -> Step {
    let caller = system.pull_return();
    reset_stacks(system);
    system.push_return(caller);
    system.load_a(0);
    Ok(())
}

/// Forgets loops, subroutines and temporary strings, after which `CONT` is impossible.
pub(super) fn reset_stacks(system: &mut System) {
    const EMPTY_STACK: u8 = 0xFA;
    system.cpu().s = EMPTY_STACK;
    system.set(NEXT_TEMPORARY, TEMPORARIES.start);
    system.set(CONTINUE_TEXT.high(), 0);
    system.set(PLAIN_NAME_ONLY, 0);
}
