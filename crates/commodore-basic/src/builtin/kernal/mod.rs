//! The operating system: screen editor, keyboard, clock, interrupts and files.
//!
//! Its state is where the original keeps it, under the names in [`crate::sysvar`]. Each module
//! lists the addresses at which its routines can be entered.

mod channels;
mod clock;
mod cursor;
mod files;
mod interrupts;
mod io;
mod keyboard;
mod line_input;
mod messages;
mod printing;
mod reset;
mod rom;
mod rows;
mod rs232;
mod screen_calls;
mod serial;
mod settings;
mod tape;
mod transfer;

use super::system::{Step, System};
use super::traps::Trap;

pub(super) const TRAPS: &[&[Trap]] = &[
    channels::TRAPS,
    clock::TRAPS,
    files::TRAPS,
    interrupts::TRAPS,
    keyboard::TRAPS,
    line_input::TRAPS,
    messages::TRAPS,
    reset::TRAPS,
    screen_calls::TRAPS,
    serial::TRAPS,
    settings::TRAPS,
    tape::TRAPS,
    tape::DECK_TRAPS,
    tape::data_files::TRAPS,
    tape::programs::TRAPS,
    transfer::TRAPS,
];

/// The routines that stand in for a disk drive, under the original ROMs too.
pub(crate) const DRIVE_TRAPS: &[Trap] = serial::TRAPS;
/// The routines that stand in for a tape deck, under the original ROMs too.
pub(crate) const DECK_TRAPS: &[Trap] = tape::DECK_TRAPS;

pub(crate) use serial::LISTEN;
pub(crate) use tape::cue_tape;

/// Carry clear means that a routine has done what was asked.
fn succeed(system: &mut System) -> Step {
    system.cpu().p.set_carry(false);
    Ok(())
}

fn succeed_with(system: &mut System, result: u8) -> Step {
    system.load_a(result);
    succeed(system)
}
