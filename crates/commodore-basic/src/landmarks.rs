//! ROM addresses that mean the same under either firmware, and so tell what BASIC is doing.

use c64::C64;
use machine::Hardware;

/// An error is raised; its number is in X.
pub(crate) const ERROR: u16 = 0xA43A;
/// `ERROR` or `BREAK` is about to be printed, with the line.
pub(crate) const REPORT: u16 = 0xA469;
/// `READY.` is about to be printed.
pub(crate) const READY: u16 = 0xA474;
/// A command or a program line is about to be read.
pub(crate) const PROMPT: u16 = 0xA480;
/// A statement is about to start, unless Z says that it is empty.
pub(crate) const STATEMENT: u16 = 0xA7ED;
/// The screen editor looks at the key queue.
pub(crate) const KEY_AWAITED: u16 = 0xE5CD;
/// It has found a key there.
pub(crate) const KEY_ARRIVED: u16 = 0xE5D6;
/// The machine starts.
pub(crate) const RESET: u16 = 0xFCE2;

pub(crate) const ALL: [u16; 8] =
    [ERROR, REPORT, READY, PROMPT, STATEMENT, KEY_AWAITED, KEY_ARRIVED, RESET];

/// Whether the CPU finds the firmware at an address, in ROM or in a copy, and not a program's code.
#[inline]
pub(crate) fn is_firmware(hardware: &C64, address: u16) -> bool {
    let is_copied = |address| hardware.peek(address) == hardware.roms().byte(address);
    hardware.rom_is_visible(address) || is_copied(address) && is_copied(address.wrapping_sub(1))
}
