//! The built-in firmware.

mod basic;
mod bill;
mod image;
pub(crate) mod kernal;
mod system;
mod traps;

pub(crate) use bill::Bill;
pub(crate) use image::{IMAGE, useless_patch};
pub(crate) use system::System;
pub(crate) use traps::{Trap, standing_at};
