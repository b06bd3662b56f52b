//! Files on tape, a block at a time. The deck's keys are always down, so nothing asks for them.

use super::files::{self, Condition, SECONDARY};
use super::messages::{self, IoError, fail};
use super::{succeed, transfer};
use crate::builtin::system::{Step, System};
use crate::builtin::traps::Trap;
use crate::costs::kernal::Tape;
use crate::storage::tape::{BLOCK_SIZE, BlockType, Header, Wanted};
use crate::sysvar::{BUFPT, EAL, MEMUSS, SA, SAL, STAL, STATUS, TAPE1, VERCK};

const OPEN_SEARCH: u16 = 0xF3A1;
const OPEN_FOUND: u16 = 0xF3A8;
const LOAD_SEARCH: u16 = 0xF549;
const LOAD_FOUND: u16 = 0xF550;
const LOAD_BODY: u16 = 0xF5A5;
const SAVE_ANNOUNCED: u16 = 0xF66C;
const HEADER_ANNOUNCED: u16 = 0xF767;

pub(super) const TRAPS: &[Trap] = &[
    Trap::new(OPEN_SEARCH, "find_data_file", find_data_file),
    Trap::new(OPEN_FOUND, "start_reading_data", start_reading_data),
    Trap::new(LOAD_SEARCH, "find_program", find_program),
    Trap::new(LOAD_FOUND, "place_program", place_program),
    Trap::new(LOAD_BODY, "load_program", load_program),
    Trap::new(SAVE_ANNOUNCED, "save_program", save_program),
    Trap::new(0xF72C, "read_header", read_header),
    Trap::new(HEADER_ANNOUNCED, "accept_header", accept_header),
    Trap::new(0xF76A, "write_header", |system| {
        let block_type = system.cpu().a;
        write_header(system, block_type);
        succeed(system)
    }),
    Trap::new(0xF7D0, "find_tape_buffer", |system| {
        let buffer = system.get(TAPE1);
        system.set_xy(buffer);
        let usable = has_buffer(system);
        system.cpu().p.set_carry(usable);
        Ok(())
    }),
    Trap::new(0xF7D7, "select_tape_buffer", |system| {
        select_buffer(system);
        Ok(())
    }),
    Trap::new(0xF7EA, "find_header", |system| {
        cue_tape(system, Wanted::Anything);
        read_header(system)
    }),
    Trap::new(0xF841, "read_tape_buffer", |system| {
        read_buffer(system);
        succeed(system)
    }),
    Trap::new(0xF864, "write_tape_buffer", |system| {
        write_buffer(system);
        succeed(system)
    }),
    Trap::new(0xF867, "write_block", write_block_call),
];

pub(super) const DECK_TRAPS: &[Trap] = &[
    Trap::new(0xE4E0, "pause_after_found", |_| Ok(())),
    Trap::new(0xF817, "await_play", succeed),
    Trap::new(0xF82E, "sense_keys", |system| {
        system.test(0);
        succeed(system)
    }),
    Trap::new(0xF838, "await_record", succeed),
    Trap::new(0xF84A, "read_block", |system| {
        read_block(system);
        succeed(system)
    }),
    Trap::new(0xF86B, "write_block_after_leader", write_block_call),
];

/// The deck moves a block in next to no time, the same under either firmware.
const CYCLES_PER_BYTE: u32 = 20;

/// Bits of the secondary address.
const KEEP_ADDRESS: u8 = 0x01;
const CHANNEL: u8 = 0x0F;

const LAST_IN_BUFFER: u8 = BLOCK_SIZE - 1;

/// Winds the tape to the file that is about to be searched for.
pub(crate) fn cue_tape(system: &mut System, wanted: Wanted) {
    let name = files::name(system);
    system.storage.cue_tape(wanted, &name);
}

/// The buffer may be moved, but not into the zero page or the stack.
fn has_buffer(system: &mut System) -> bool {
    system.get(TAPE1) >= 0x0200
}

fn select_buffer(system: &mut System) {
    let buffer = system.get(TAPE1);
    system.set(STAL, buffer);
    system.set(EAL, buffer.wrapping_add(BLOCK_SIZE.into()));
}

/// Reads or verifies from [`STAL`] up to [`EAL`].
fn read_block(system: &mut System) {
    let (block, span) = (system.storage.read_tape(), system.get(STAL)..system.get(EAL));
    system.set(SAL, span.start);
    system.wait(CYCLES_PER_BYTE * span.len() as u32);
    match block.len().cmp(&span.len()) {
        std::cmp::Ordering::Less => Condition::ShortBlock.raise(system),
        std::cmp::Ordering::Greater => Condition::LongBlock.raise(system),
        std::cmp::Ordering::Equal => {}
    }
    for (address, byte) in span.zip(block) {
        transfer::store_or_compare(system, address, byte);
    }
    system.cpu().p.set_interrupt_disable(false);
}

/// Writes from [`STAL`] up to [`EAL`].
fn write_block(system: &mut System) {
    let span = system.get(STAL)..system.get(EAL);
    system.set(SAL, span.start);
    system.wait(CYCLES_PER_BYTE * span.len() as u32);
    let block: Vec<u8> = span.map(|address| system.read(address)).collect();
    let filled = system.get(BUFPT);
    system.storage.write_tape(&block, filled);
    system.cpu().p.set_interrupt_disable(false);
}

fn write_block_call(system: &mut System) -> Step {
    write_block(system);
    succeed(system)
}

fn read_buffer(system: &mut System) {
    system.charge(Tape::BufferMoved);
    system.set(STATUS, 0);
    system.set(VERCK, 0);
    select_buffer(system);
    read_block(system);
}

fn write_buffer(system: &mut System) {
    system.charge(Tape::BufferMoved);
    select_buffer(system);
    write_block(system);
}

fn header_in_buffer(system: &mut System) -> Header {
    let bytes: Vec<u8> = (0..BLOCK_SIZE).map(|index| system.read_at(TAPE1, index)).collect();
    Header::parse(&bytes)
}

/// Reads the next header, and fails at the end of the tape with that block's type for a number.
fn read_header(system: &mut System) -> Step {
    let verifying = system.get(VERCK);
    read_buffer(system);
    system.set(VERCK, verifying);
    match BlockType::from_byte(system.read_at(TAPE1, 0)) {
        Some(BlockType::EndOfTape) => {
            system.cpu().a = BlockType::EndOfTape as u8;
            system.test(0);
            system.cpu().p.set_carry(true);
            Ok(())
        }
        Some(BlockType::Data) | None => system.jump(0xF72C),
        Some(_) => {
            system.nested(HEADER_ANNOUNCED, messages::found)?;
            accept_header(system)
        }
    }
}

fn accept_header(system: &mut System) -> Step {
    system.charge(Tape::HeaderFound);
    let block_type = system.read_at(TAPE1, 0);
    system.cpu().x = block_type;
    super::succeed_with(system, block_type)
}

fn write_header(system: &mut System, block_type: u8) {
    system.charge(Tape::HeaderWritten);
    let (start, end) = (system.get(STAL), system.get(EAL));
    let header = Header { block_type, start, end, name: files::name(system) };
    for (index, byte) in (0..BLOCK_SIZE).zip(header.to_block()) {
        system.write_at(TAPE1, index, byte);
    }
    write_buffer(system);
    system.set(STAL, start);
    system.set(EAL, end);
}

pub(super) fn open(system: &mut System) -> Step {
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
pub(super) fn read_data(system: &mut System) -> u8 {
    system.charge(Tape::ByteRead);
    let byte = next_data_byte(system);
    if next_data_byte(system) == 0 {
        Condition::EndOfFile.raise(system);
    }
    system.update(BUFPT, |index| index.wrapping_sub(1));
    byte
}

pub(super) fn write_data(system: &mut System, byte: u8) {
    system.charge(Tape::ByteWritten);
    let index = next_in_buffer(system).unwrap_or_else(|| {
        write_buffer(system);
        start_data_block(system);
        system.set(BUFPT, 1);
        1
    });
    system.write_at(TAPE1, index, byte);
}

pub(super) fn close(system: &mut System) {
    if system.get(SA) != SECONDARY {
        write_data(system, 0);
        write_buffer(system);
    }
}

pub(super) fn load(system: &mut System) -> Step {
    if !has_buffer(system) {
        return fail(system, IoError::IllegalDevice);
    }
    cue_tape(system, Wanted::Program);
    system.nested(LOAD_SEARCH, messages::searching)?;
    find_program(system)
}

fn find_program(system: &mut System) -> Step {
    system.nested(LOAD_FOUND, read_header)?;
    place_program(system)
}

fn place_program(system: &mut System) -> Step {
    if system.cpu().p.carry() {
        return Ok(());
    }
    system.charge(Tape::ProgramPlaced);
    let header = header_in_buffer(system);
    if header.block_type == BlockType::FixedProgram as u8 || system.get(SA) != 0 {
        system.set(MEMUSS, header.start);
    }
    let start = system.get(MEMUSS);
    system.set(STAL, start);
    system.set(EAL, start.wrapping_add(header.end.wrapping_sub(header.start)));
    system.nested(LOAD_BODY, messages::loading)?;
    load_program(system)
}

fn load_program(system: &mut System) -> Step {
    read_block(system);
    transfer::finish_load(system)
}

pub(super) fn save(system: &mut System) -> Step {
    if !has_buffer(system) {
        return fail(system, IoError::IllegalDevice);
    }
    system.nested(SAVE_ANNOUNCED, messages::saving)?;
    save_program(system)
}

fn save_program(system: &mut System) -> Step {
    let is_fixed = system.get(SA) & KEEP_ADDRESS != 0;
    let block_type = if is_fixed { BlockType::FixedProgram } else { BlockType::Program };
    write_header(system, block_type as u8);
    write_block_call(system)
}
