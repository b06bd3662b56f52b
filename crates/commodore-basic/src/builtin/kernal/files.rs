//! The table of open files, and opening and closing them.

use super::messages::{IoError, fail};
use super::{channels, rs232, serial, tape};
use crate::builtin::system::{Step, System};
use crate::builtin::traps::Trap;
use crate::costs::kernal::Files;
use crate::sysvar::{FA, FAT, FNADR, FNLEN, LA, LAT, LDTND, SA, SAT, STATUS};

pub(super) const TRAPS: &[Trap] = &[
    Trap::new(0xF291, "CLOSE", close),
    Trap::new(0xF30F, "find_file", |system| {
        system.set(STATUS, 0);
        system.cpu().a = system.cpu().x;
        find_into_x(system);
        Ok(())
    }),
    Trap::new(0xF314, "find_file_in_a", |system| {
        find_into_x(system);
        Ok(())
    }),
    Trap::new(0xF31F, "select_file", |system| {
        Slot(system.cpu().x).select(system);
        Ok(())
    }),
    Trap::new(0xF32F, "CLALL", |system| {
        system.charge(Files::AllForgotten);
        system.set(LDTND, 0);
        channels::reset(system)
    }),
    Trap::new(0xF34A, "OPEN", open),
];

const MOST_FILES: u8 = 10;
/// Secondary addresses are kept as the serial bus sends them, with these bits added.
pub(super) const SECONDARY: u8 = 0x60;

/// What a device number stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Device {
    Keyboard,
    Tape,
    Rs232,
    Screen,
    Serial(u8),
}

impl Device {
    pub(super) const KEYBOARD_NUMBER: u8 = 0;
    pub(super) const SCREEN_NUMBER: u8 = 3;

    pub(super) fn numbered(number: u8) -> Self {
        match number {
            Self::KEYBOARD_NUMBER => Self::Keyboard,
            1 => Self::Tape,
            2 => Self::Rs232,
            Self::SCREEN_NUMBER => Self::Screen,
            _ => Self::Serial(number),
        }
    }

    /// The device of the file last named or selected.
    pub(super) fn current(system: &mut System) -> Self {
        Self::numbered(system.get(FA))
    }
}

/// The bits of [`STATUS`].
#[derive(Clone, Copy, Debug)]
pub(super) enum Condition {
    ReadTimedOut = 0x02,
    ShortBlock = 0x04,
    LongBlock = 0x08,
    Mismatch = 0x10,
    EndOfFile = 0x40,
    NotPresent = 0x80,
}

impl Condition {
    pub(super) fn raise(self, system: &mut System) {
        system.update(STATUS, |status| status | self as u8);
    }

    pub(super) fn is_raised(self, system: &mut System) -> bool {
        system.get(STATUS) & self as u8 != 0
    }
}

/// A place in the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Slot(u8);

impl Slot {
    pub(super) fn find(system: &mut System, file: u8) -> Option<Self> {
        system.charge(Files::TableSearched);
        (0..system.get(LDTND)).rev().map(Self).find(|slot| {
            system.charge(Files::SlotCompared);
            system.get(LAT.plus(slot.0)) == file
        })
    }

    /// Makes its file the current one.
    pub(super) fn select(self, system: &mut System) {
        for (table, current) in [(LAT, LA), (FAT, FA), (SAT, SA)] {
            let value = system.get(table.plus(self.0));
            system.set(current, value);
        }
        system.cpu().x = self.0;
    }

    fn fill_with_current(self, system: &mut System) {
        for (table, current) in [(LAT, LA), (FAT, FA), (SAT, SA)] {
            let value = system.get(current);
            system.set(table.plus(self.0), value);
        }
        system.cpu().x = self.0;
    }

    /// The last file moves into the gap, from the slot that is returned.
    fn free(self, system: &mut System) -> Self {
        let last = system.update(LDTND, |count| count.wrapping_sub(1));
        for table in [LAT, FAT, SAT] {
            let value = system.get(table.plus(last));
            system.set(table.plus(self.0), value);
        }
        Self(last)
    }
}

/// The name that `SETNAM` was given.
pub(super) fn name(system: &mut System) -> Vec<u8> {
    (0..system.get(FNLEN)).map(|index| system.read_at(FNADR, index)).collect()
}

/// Looks for the file numbered A, and sets Z if it is open.
fn find_into_x(system: &mut System) -> Option<Slot> {
    let file = system.cpu().a;
    let slot = Slot::find(system, file);
    system.cpu().x = slot.map_or(0xFF, |slot| slot.0);
    system.test(if slot.is_some() { 0 } else { 0xFF });
    slot
}

fn open(system: &mut System) -> Step {
    let file = system.get(LA);
    if file == 0 {
        return fail(system, IoError::NotInputFile);
    }
    system.set(STATUS, 0);
    if Slot::find(system, file).is_some() {
        return fail(system, IoError::FileOpen);
    }
    let count = system.get(LDTND);
    if count >= MOST_FILES {
        return fail(system, IoError::TooManyFiles);
    }
    system.charge(Files::Opened);
    system.set(LDTND, count + 1);
    system.update(SA, |secondary| secondary | SECONDARY);
    Slot(count).fill_with_current(system);
    let number = system.get(FA);
    match Device::numbered(number) {
        Device::Keyboard | Device::Screen => super::succeed_with(system, number),
        Device::Tape => tape::data_files::open(system),
        Device::Rs232 => rs232::open(system),
        Device::Serial(_) => match serial::open(system) {
            Ok(()) => super::succeed(system),
            Err(error) => fail(system, error),
        },
    }
}

/// Closing a file that is not open is no error.
fn close(system: &mut System) -> Step {
    let Some(slot) = find_into_x(system) else { return super::succeed(system) };
    system.charge(Files::Closed);
    slot.select(system);
    let last = slot.free(system);
    match Device::current(system) {
        Device::Keyboard | Device::Screen => {}
        Device::Tape => tape::data_files::close(system),
        Device::Rs232 => return rs232::close(system),
        Device::Serial(_) => serial::close(system),
    }
    if last == slot {
        system.cpu().a = slot.0;
        system.test(0);
        return super::succeed(system);
    }
    system.cpu().y = last.0;
    let secondary = system.get(SAT.plus(slot.0));
    super::succeed_with(system, secondary)
}
