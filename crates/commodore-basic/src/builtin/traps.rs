//! The addresses at which the ROM images hand over to Rust.

use std::sync::LazyLock;

use c64::C64;
use machine::Hardware;

use super::system::{Step, System};
use super::{basic, kernal};

/// The `JAM` that stands at every bound address.
pub(super) const TRAP_OPCODE: u8 = 0x02;

/// A routine and the ROM address that runs it.
#[derive(Debug)]
pub(crate) struct Trap {
    /// Saved states hold it, in the program counter and on the stack, so it never changes.
    pub(crate) address: u16,
    /// For the debugger.
    pub(crate) name: &'static str,
    pub(super) routine: fn(&mut System) -> Step,
}

impl Trap {
    pub(crate) const fn new(
        address: u16,
        name: &'static str,
        routine: fn(&mut System) -> Step,
    ) -> Self {
        Self { address, name, routine }
    }
}

const FIRST_ROM_ADDRESS: u16 = 0xA000;

pub(super) fn all() -> impl Iterator<Item = &'static Trap> {
    basic::TRAPS.iter().chain(kernal::TRAPS).copied().flatten()
}

/// The trap that the CPU would find at an address, unless a patch or a bank switch has removed it.
#[inline]
pub(crate) fn standing_at(hardware: &C64, address: u16) -> Option<&'static Trap> {
    bound_to(address).filter(|_| hardware.peek(address) == TRAP_OPCODE)
}

#[inline]
fn bound_to(address: u16) -> Option<&'static Trap> {
    static BY_ADDRESS: LazyLock<Vec<Option<&Trap>>> = LazyLock::new(|| {
        let mut table = vec![None; (FIRST_ROM_ADDRESS..=u16::MAX).len()];
        for trap in all() {
            table[usize::from(trap.address - FIRST_ROM_ADDRESS)] = Some(trap);
        }
        table
    });
    BY_ADDRESS[usize::from(address.checked_sub(FIRST_ROM_ADDRESS)?)]
}
