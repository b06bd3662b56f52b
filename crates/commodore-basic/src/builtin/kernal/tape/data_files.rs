//! Data files, which pass through the tape buffer a byte at a time.

use super::{cue_tape, has_buffer, read_buffer, read_header, write_buffer, write_header};
use crate::builtin::kernal::files::{Condition, SECONDARY};
use crate::builtin::kernal::messages::{self, IoError, fail};
use crate::builtin::kernal::succeed;
use crate::builtin::system::{Step, System};
use crate::builtin::traps::Trap;
use crate::costs::kernal::Tape;
use crate::storage::tape::{BLOCK_SIZE, BlockType, Wanted};
use crate::sysvar::{BUFPT, SA, TAPE1};

const OPEN_SEARCH: u16 = 0xF3A1;
const OPEN_FOUND: u16 = 0xF3A8;

pub(crate) const TRAPS: &[Trap] = &[
    Trap::new(OPEN_SEARCH, "find_data_file", find_data_file),
    Trap::new(OPEN_FOUND, "start_reading_data", start_reading_data),
];

/// The part of the secondary address that says whether to write.
const CHANNEL: u8 = 0x0F;
const LAST_IN_BUFFER: u8 = BLOCK_SIZE - 1;

pub(crate) fn open(system: &mut System) -> Step {
    if !has_buffer(system) {
        return fail(system, IoError::IllegalDevice);
    }
    if system.get(SA) & CHANNEL != 0 {
        write_header(system, BlockType::DataHeader as u8);
        start_data_block(system);
        return succeed(system);
    }
    cue_tape(system, Wanted::Data);
    system.nested(OPEN_SEARCH, messages::searching)?;
    find_data_file(system)
}

fn find_data_file(system: &mut System) -> Step {
    system.nested(OPEN_FOUND, read_header)?;
    start_reading_data(system)
}

fn start_reading_data(system: &mut System) -> Step {
    if !system.cpu().p.carry() {
        system.set(BUFPT, LAST_IN_BUFFER);
    }
    Ok(())
}

fn start_data_block(system: &mut System) {
    system.write_at(TAPE1, 0, BlockType::Data as u8);
    system.set(BUFPT, 0);
}

/// Moves on in the buffer, unless it is used up.
fn next_in_buffer(system: &mut System) -> Option<u8> {
    Some(system.update(BUFPT, |index| index.wrapping_add(1))).filter(|&index| index != BLOCK_SIZE)
}

fn next_data_byte(system: &mut System) -> u8 {
    let index = next_in_buffer(system).unwrap_or_else(|| {
        read_buffer(system);
        system.set(BUFPT, 1);
        1
    });
    system.read_at(TAPE1, index)
}

/// A zero ends the file, and is seen a byte ahead.
pub(crate) fn read_data(system: &mut System) -> u8 {
    system.charge(Tape::ByteRead);
    let byte = next_data_byte(system);
    if next_data_byte(system) == 0 {
        Condition::EndOfFile.raise(system);
    }
    let ahead = system.get(BUFPT);
    system.set(BUFPT, ahead.wrapping_sub(1));
    system.cpu().y = ahead;
    byte
}

pub(crate) fn write_data(system: &mut System, byte: u8) {
    system.charge(Tape::ByteWritten);
    let index = next_in_buffer(system).unwrap_or_else(|| {
        write_buffer(system);
        start_data_block(system);
        system.set(BUFPT, 1);
        1
    });
    system.write_at(TAPE1, index, byte);
}

pub(crate) fn close(system: &mut System) {
    if system.get(SA) != SECONDARY {
        write_data(system, 0);
        write_buffer(system);
    }
}
