//! The blocks and headers on tape. The deck's keys are always down, so nothing asks for them.

pub(super) mod data_files;
pub(super) mod programs;

use super::files::{self, Condition};
use super::{messages, succeed, transfer};
use crate::builtin::system::{Step, System};
use crate::builtin::traps::Trap;
use crate::costs::kernal::Tape;
use crate::storage::tape::{BLOCK_SIZE, BlockType, Header, Wanted};
use crate::sysvar::{BUFPT, EAL, SAL, STAL, STATUS, TAPE1, VERCK};

const HEADER_ANNOUNCED: u16 = 0xF767;

pub(super) const TRAPS: &[Trap] = &[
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
