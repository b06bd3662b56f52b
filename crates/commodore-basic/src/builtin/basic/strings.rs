//! String values: descriptors, the stack of temporaries, literals, joining and comparing.
//!
//! A string is made in three moves: [`begin`] takes room and describes it in the accumulator,
//! [`append`] fills it, and [`finish`] makes it a temporary. Taking room can move other strings,
//! so their descriptors are read after it.

use std::cmp::Ordering;

use super::errors::{Error, OrRaise};
use super::{accumulator, heap};
use crate::builtin::system::{Step, System};
use crate::builtin::traps::Trap;
use crate::costs::basic::Strings;
use crate::workspace::{
    DELIMITER, DESCRIPTOR_POINTER, HEAP_BOTTOM, HEAP_CURSOR, INDEX, LAST_TEMPORARY,
    LEFT_STRING_VALUE, LINE_BUFFER_PAGE, LITERAL_END, NEW_STRING_LENGTH, NEXT_TEMPORARY,
    OTHER_DELIMITER, ROUNDING, STRING_FLAG, STRING_VALUE, TEMPORARIES,
};

pub(super) const TRAPS: &[Trap] = &[
    Trap::new(0xB475, "begin string, keeping value", |system| {
        let value = system.get(STRING_VALUE);
        system.set(DESCRIPTOR_POINTER, value);
        begin_for_machine_code(system)
    }),
    Trap::new(0xB47D, "begin string of A bytes", begin_for_machine_code),
    Trap::new(0xB487, "string at AY", |system| {
        let start = system.ay();
        literal(system, start, QUOTED).map(drop)
    }),
    Trap::new(0xB48D, "string at AY up to delimiters", |system| {
        let start = system.ay();
        let delimiters = [system.get(DELIMITER), system.get(OTHER_DELIMITER)];
        literal(system, start, delimiters).map(drop)
    }),
    Trap::new(0xB4CA, "finish string", finish),
    Trap::new(0xB688, "append A bytes at XY", |system| {
        let string = Descriptor { length: system.cpu().a, start: system.xy() };
        append(system, string);
        Ok(())
    }),
    Trap::new(0xB68C, "append A bytes at INDEX", |system| {
        let string = Descriptor { length: system.cpu().a, start: system.get(INDEX) };
        append(system, string);
        Ok(())
    }),
    Trap::new(0xB6A3, "take string", take_for_machine_code),
    Trap::new(0xB6A6, "take string, unchecked", |system| {
        take_value(system).announce(system);
        Ok(())
    }),
    Trap::new(0xB6AA, "take string described at AY", |system| {
        let place = system.ay();
        take(system, place).announce(system);
        Ok(())
    }),
    Trap::new(0xB6DB, "pop temporary at AY", |system| {
        let place = system.ay();
        let popped = pop_if_temporary(system, place);
        system.cpu().p.set_zero(popped);
        Ok(())
    }),
];

/// The characters, besides 0, at which a literal ends.
pub(super) type Delimiters = [u8; 2];
pub(super) const QUOTED: Delimiters = [b'"'; 2];

/// How long a string is, and where.
#[derive(Clone, Copy)]
pub(super) struct Descriptor {
    pub(super) length: u8,
    pub(super) start: u16,
}

impl Descriptor {
    pub(super) const SIZE: usize = 3;

    #[inline]
    pub(super) fn at(system: &mut System, place: u16) -> Self {
        let [length, start @ ..] = system.bytes_at::<{ Self::SIZE }>(place);
        Self { length, start: u16::from_le_bytes(start) }
    }

    #[inline]
    pub(super) fn store(self, system: &mut System, place: u16) {
        let [low, high] = self.start.to_le_bytes();
        system.set_bytes_at(place, &[self.length, low, high]);
    }

    #[inline]
    pub(super) fn character(self, system: &mut System, index: u8) -> u8 {
        system.read(self.start.wrapping_add(index.into()))
    }

    /// Hands it to machine code: the length in A, and the address in X and Y.
    fn announce(self, system: &mut System) {
        system.set_xy(self.start);
        system.cpu().a = self.length;
    }
}

pub(super) fn begin(system: &mut System, length: u8) -> Step<Descriptor> {
    let string = Descriptor { length, start: heap::allocate(system, length)? };
    string.store(system, NEW_STRING_LENGTH.address);
    Ok(string)
}

fn begin_for_machine_code(system: &mut System) -> Step {
    let length = system.cpu().a;
    begin(system, length)?.announce(system);
    system.test(length);
    Ok(())
}

pub(super) fn append(system: &mut System, string: Descriptor) {
    system.charge(Strings::Copy);
    system.charge_times(Strings::CharacterCopied, string.length.into());
    let cursor = system.get(HEAP_CURSOR);
    for index in (0..string.length).rev() {
        let character = string.character(system, index);
        system.write(cursor.wrapping_add(index.into()), character);
    }
    system.set(HEAP_CURSOR, cursor.wrapping_add(string.length.into()));
}

pub(super) fn append_described(system: &mut System, place: u16) {
    let string = Descriptor::at(system, place);
    append(system, string);
}

/// Makes the string that the accumulator describes a temporary, and the value.
pub(super) fn finish(system: &mut System) -> Step {
    system.charge(Strings::Temporary);
    let place = system.get(NEXT_TEMPORARY);
    if place == TEMPORARIES.end {
        return Error::FormulaTooComplex.raise(system);
    }
    Descriptor::at(system, NEW_STRING_LENGTH.address).store(system, place.into());
    system.set(STRING_VALUE, place.into());
    system.set(ROUNDING, 0);
    system.set(STRING_FLAG, 0xFF);
    system.set(LAST_TEMPORARY.low(), place);
    system.set(NEXT_TEMPORARY, place.wrapping_add(Descriptor::SIZE as u8));
    Ok(())
}

/// Makes the characters from `start` on the value, and gives the address after them and any
/// closing quote. They are copied only from the buffers, which will be overwritten.
pub(super) fn literal(system: &mut System, start: u16, delimiters: Delimiters) -> Step<u16> {
    let ending = (0..=u8::MAX).find_map(|length| {
        let character = system.read(start.wrapping_add(length.into()));
        (character == 0 || delimiters.contains(&character)).then_some((length, character))
    });
    let Some((length, delimiter)) = ending else { return system.hang() };
    system.charge(Strings::Literal);
    system.charge_times(Strings::LiteralCharacter, length.into());
    let end = start.wrapping_add(u16::from(length) + u16::from(delimiter == b'"'));
    system.set(DELIMITER, delimiters[0]);
    system.set(LITERAL_END, end);
    let string = Descriptor { length, start };
    string.store(system, NEW_STRING_LENGTH.address);
    if matches!(start.to_le_bytes(), [_, 0 | LINE_BUFFER_PAGE]) {
        begin(system, length)?;
        append(system, string);
    }
    finish(system)?;
    Ok(end)
}

/// Takes a descriptor off the stack of temporaries, if it is the top one.
pub(super) fn pop_if_temporary(system: &mut System, place: u16) -> bool {
    let is_top = place == system.get(LAST_TEMPORARY);
    if is_top {
        system.charge(Strings::ReleaseTemporary);
        system.set(NEXT_TEMPORARY, place as u8);
        system.set(LAST_TEMPORARY.low(), (place as u8).wrapping_sub(Descriptor::SIZE as u8));
    }
    is_top
}

/// Uses a string up, leaving [`INDEX`] at its characters. A temporary at the bottom of the heap
/// gives its room back.
pub(super) fn take(system: &mut System, place: u16) -> Descriptor {
    system.charge(Strings::Release);
    // `POKE 22,35` puts temporaries on top of this, and so hides line numbers from `LIST`.
    system.set(INDEX, place);
    let string = Descriptor::at(system, place);
    if pop_if_temporary(system, place) && string.start == system.get(HEAP_BOTTOM) {
        system.charge(Strings::Reclaim);
        system.set(HEAP_BOTTOM, string.start.wrapping_add(string.length.into()));
    }
    system.set(INDEX, string.start);
    string
}

/// [`take`]s the value, which is known to be a string.
pub(super) fn take_value(system: &mut System) -> Descriptor {
    let place = system.get(STRING_VALUE);
    take(system, place)
}

/// [`take`]s the value, which must be a string.
pub(super) fn take_checked(system: &mut System) -> Step<Descriptor> {
    accumulator::require_string(system)?;
    Ok(take_value(system))
}

fn take_for_machine_code(system: &mut System) -> Step {
    take_checked(system)?.announce(system);
    Ok(())
}

/// Keeps the string value on the stack while another is read.
pub(super) fn push_value(system: &mut System) {
    let place = system.get(STRING_VALUE);
    system.push_word(place);
}

/// Adds the value to the string that was pushed.
pub(super) fn join(system: &mut System) -> Step {
    system.charge(Strings::Join);
    accumulator::require_string(system)?;
    let (left, right) = (system.pull_word(), system.get(STRING_VALUE));
    let length = system.read(left).checked_add(system.read(right));
    let length = length.ok_or(Error::StringTooLong).or_raise(system)?;
    begin(system, length)?;
    append_described(system, left);
    let tail = take(system, right);
    append(system, tail);
    take(system, left);
    finish(system)
}

/// How the left operand compares with the value. Both are used up.
pub(super) fn compare(system: &mut System) -> Ordering {
    system.charge(Strings::Compare);
    let right = take_value(system);
    let place = system.get(LEFT_STRING_VALUE);
    let left = take(system, place);
    for index in 0..left.length.min(right.length) {
        system.charge(Strings::CharacterCompared);
        let ordering = left.character(system, index).cmp(&right.character(system, index));
        if ordering.is_ne() {
            return ordering;
        }
    }
    left.length.cmp(&right.length)
}
