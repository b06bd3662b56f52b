//! What routines run on: traps, the machine's stack, and the time that they owe.

pub(crate) mod errors;
mod image;
mod routine;
mod scheduler;
mod system;
mod table;

pub(crate) use image::{WAIT_FOR_INTERRUPT, filler, hooks, rom_image};
pub(crate) use routine::{Flow, Routine, routines};
pub(crate) use scheduler::BuiltIn;
pub(crate) use system::{Frame, System};
pub(crate) use table::trap_name;
