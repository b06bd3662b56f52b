//! Names, and the table of simple variables: seven bytes each, a name and a value.

use super::errors::Error;
use super::{arrays, heap, text};
use crate::builtin::system::{Step, System};
use crate::builtin::traps::Trap;
use crate::costs::basic::Lookup;
use crate::workspace::{
    ARRAYS_END, ARRAYS_START, DIMENSIONING, FOUND, INTEGER_FLAG, PLAIN_NAME_ONLY, STRING_FLAG,
    VARIABLE_NAME, VARIABLE_POINTER, VARIABLES_START, rom,
};

pub(super) const TRAPS: &[Trap] = &[
    Trap::new(0xB08B, "locate variable", locate),
    Trap::new(0xB092, "locate variable starting with A", |system| {
        let initial = system.cpu().a;
        locate_with_initial(system, initial)
    }),
    Trap::new(0xB0E7, "locate variable in VARNAM", |system| {
        let name = Name::last_read(system);
        locate_simple(system, name, IfMissing::Create)
    }),
];

pub(super) const ENTRY_SIZE: u16 = 7;

/// A name's first two characters. Bit 7 of the second marks a string, of the first a function, and
/// of both an integer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Name(pub(super) [u8; 2]);

impl Name {
    pub(super) const CLOCK: Self = Self(*b"TI");
    pub(super) const CLOCK_TEXT: Self = Self([b'T', b'I' | 0x80]);
    pub(super) const STATUS: Self = Self(*b"ST");

    #[inline]
    pub(super) fn at(system: &mut System, address: u16) -> Self {
        Self(system.bytes_at(address))
    }

    #[inline]
    pub(super) fn last_read(system: &mut System) -> Self {
        Self::at(system, VARIABLE_NAME.address)
    }

    pub(super) fn is_string(self) -> bool {
        self.0[0] < 0x80 && self.0[1] >= 0x80
    }

    /// The bytes in each element of an array of this name.
    pub(super) fn element_size(self) -> u16 {
        5 - u16::from(self.0[0] >> 7) - 2 * u16::from(self.0[1] >> 7)
    }
}

/// What to do about a simple variable that does not exist yet.
#[derive(Clone, Copy, PartialEq, Eq)]
enum IfMissing {
    Create,
    ReadAsNothing,
}

/// Reads a variable or array element, making it if need be. Its value's address is left in A and
/// Y, and its type in [`STRING_FLAG`] and [`INTEGER_FLAG`].
pub(super) fn locate(system: &mut System) -> Step {
    let initial = text::current(system)?;
    system.set(DIMENSIONING, 0);
    locate_with_initial(system, initial)
}

/// [`locate`], for reading: a simple variable is not made.
pub(super) fn locate_if_present(system: &mut System) -> Step {
    let initial = text::current(system)?;
    system.set(DIMENSIONING, 0);
    locate_as(system, initial, IfMissing::ReadAsNothing)
}

pub(super) fn locate_with_initial(system: &mut System, initial: u8) -> Step {
    locate_as(system, initial, IfMissing::Create)
}

fn locate_as(system: &mut System, initial: u8, if_missing: IfMissing) -> Step {
    let (name, following) = read_name(system, initial)?;
    system.set_bytes_at(VARIABLE_NAME.address, &name.0);
    if following == b'(' && system.get(PLAIN_NAME_ONLY) == 0 {
        arrays::locate(system)
    } else {
        locate_simple(system, name, if_missing)
    }
}

/// Gives the name and the character after it.
#[inline]
fn read_name(system: &mut System, initial: u8) -> Step<(Name, u8)> {
    system.charge(Lookup::Name);
    if !text::current(system)?.is_ascii_uppercase() {
        return Error::Syntax.raise(system);
    }
    let mut second = None;
    let mut character = text::advance(system)?;
    loop {
        match character {
            b'A'..=b'Z' => system.charge(Lookup::NameLetter),
            b'0'..=b'9' => system.charge(Lookup::NameDigit),
            _ => break,
        }
        second.get_or_insert(character);
        character = text::advance(system)?;
    }
    let second = second.unwrap_or(0);
    system.set(STRING_FLAG, if character == b'$' { 0xFF } else { 0 });
    system.set(INTEGER_FLAG, if character == b'%' { 0x80 } else { 0 });
    let name = match character {
        b'$' => Name([initial, second | 0x80]),
        b'%' if system.get(PLAIN_NAME_ONLY) != 0 => return Error::Syntax.raise(system),
        b'%' => Name([initial | 0x80, second | 0x80]),
        _ => return Ok((Name([initial, second]), character)),
    };
    system.charge(Lookup::NameSuffix);
    Ok((name, text::advance(system)?))
}

#[inline]
fn locate_simple(system: &mut System, name: Name, if_missing: IfMissing) -> Step {
    system.charge(Lookup::Simple);
    system.set(PLAIN_NAME_ONLY, 0);
    let entry = match find(system, name)? {
        Some(entry) => entry,
        None if if_missing == IfMissing::ReadAsNothing || name == Name::CLOCK_TEXT => {
            system.charge(Lookup::Missing);
            system.set_ay(rom::NOTHING);
            return Ok(());
        }
        None if name == Name::CLOCK || name == Name::STATUS => return Error::Syntax.raise(system),
        None => create(system, name)?,
    };
    system.set(FOUND, entry);
    announce(system, entry.wrapping_add(2));
    Ok(())
}

/// Hands over the address of a value that has been located.
#[inline]
pub(super) fn announce(system: &mut System, value: u16) {
    system.set(VARIABLE_POINTER, value);
    system.set_ay(value);
}

#[inline]
fn find(system: &mut System, Name([initial, second]): Name) -> Step<Option<u16>> {
    let (mut entry, end) = (system.get(VARIABLES_START), system.get(ARRAYS_START));
    let (mut passed, mut near_end, mut namesakes) = (0, 0, 0);
    while entry != end {
        near_end += u32::from(entry >> 8 == end >> 8);
        if system.read(entry) == initial {
            if system.read(entry.wrapping_add(1)) == second {
                break;
            }
            namesakes += 1;
        }
        passed += 1;
        let Some(next) = entry.checked_add(ENTRY_SIZE) else { return system.hang() };
        entry = next;
    }
    system.charge_times(Lookup::Passed, passed);
    system.charge_times(Lookup::NearEnd, near_end);
    system.charge_times(Lookup::NamesakePassed, namesakes);
    Ok((entry != end).then_some(entry))
}

/// Adds a variable to the table, moving the arrays up to make room.
#[cold]
fn create(system: &mut System, name: Name) -> Step<u16> {
    system.charge(Lookup::Created);
    let (entry, end) = (system.get(ARRAYS_START), system.get(ARRAYS_END));
    heap::open_gap(system, entry..end, ENTRY_SIZE)?;
    system.set(ARRAYS_START, entry.wrapping_add(ENTRY_SIZE));
    system.set_bytes_at(entry, &name.0);
    system.set_bytes_at(entry.wrapping_add(2), &[0; 5]);
    Ok(entry)
}
