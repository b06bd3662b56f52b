//! Loading and saving programs, each a header and one block.

use super::{
    cue_tape, has_buffer, header_in_buffer, read_block, read_header, write_block_call, write_header,
};
use crate::builtin::kernal::messages::{self, IoError, fail};
use crate::builtin::kernal::transfer;
use crate::builtin::system::{Step, System};
use crate::builtin::traps::Trap;
use crate::costs::kernal::Tape;
use crate::storage::tape::{BlockType, Wanted};
use crate::sysvar::{EAL, MEMUSS, SA, STAL};

const LOAD_SEARCH: u16 = 0xF549;
const LOAD_FOUND: u16 = 0xF550;
const LOAD_BODY: u16 = 0xF5A5;
const SAVE_ANNOUNCED: u16 = 0xF66C;

pub(crate) const TRAPS: &[Trap] = &[
    Trap::new(LOAD_SEARCH, "find_program", find_program),
    Trap::new(LOAD_FOUND, "place_program", place_program),
    Trap::new(LOAD_BODY, "load_program", load_program),
    Trap::new(SAVE_ANNOUNCED, "save_program", save_program),
];

/// In the secondary address.
const KEEP_ADDRESS: u8 = 0x01;

pub(crate) fn load(system: &mut System) -> Step {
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

pub(crate) fn save(system: &mut System) -> Step {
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
