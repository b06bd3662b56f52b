//! The ROM images with their traps, and copies of them in RAM.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use c64::C64;
use machine::AddressSet;
use roms::c64::{SystemRoms, system_roms};

use super::traps::{self, TRAP_OPCODE};

pub(crate) static IMAGE: LazyLock<SystemRoms> =
    LazyLock::new(|| system_roms(TRAP_OPCODE, traps::all().map(|trap| trap.address)));

const ROMS: [RangeInclusive<u16>; 2] = [0xA000..=0xBFFF, 0xE000..=0xFFFF];

/// RAM with more changes than this holds something else than a copy of the ROM.
const MOST_PATCHED_BYTES: usize = 512;

/// The addresses of real code and data.
static ASSEMBLED: LazyLock<AddressSet> = LazyLock::new(|| {
    let programs = roms::c64::system_programs();
    programs.iter().flat_map(|program| program.memory()).map(|(address, _)| address).collect()
});

/// Whether the CPU would read at an address only a stand-in for the original's code.
pub(super) fn is_stand_in(hardware: &C64, address: u16) -> bool {
    ROMS.iter().any(|rom| rom.contains(&address))
        && hardware.rom_is_visible(address)
        && !ASSEMBLED.contains(address)
}

/// Where a copy of a ROM that is in use has been changed in vain.
///
/// A patch works if it starts on a trap or on real code or data; the rest is never looked at.
pub(crate) fn useless_patch(hardware: &C64) -> Option<u16> {
    let original = |address| hardware.roms().byte(address);
    let is_patched = |address: u16| hardware.ram()[usize::from(address)] != original(address);
    let copies =
        ROMS.into_iter().filter(|rom| !hardware.rom_is_visible(*rom.start())).filter(|rom| {
            rom.clone().filter(|&address| is_patched(address)).nth(MOST_PATCHED_BYTES).is_none()
        });
    let is_used = |address| ASSEMBLED.contains(address) || original(address) == TRAP_OPCODE;
    (copies.flatten())
        .find(|&address| is_patched(address) && !is_patched(address - 1) && !is_used(address))
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    #[test]
    fn no_address_has_two_uses_or_lies_outside_the_roms() {
        let programs = roms::c64::system_programs();
        let assembled = programs.iter().flat_map(|program| program.memory());
        let uses = assembled
            .map(|(address, _)| (address, "real code or data"))
            .chain(traps::all().map(|trap| (trap.address, trap.name)));
        let mut taken = HashMap::new();
        for (address, name) in uses {
            assert!(ROMS.iter().any(|rom| rom.contains(&address)), "{name} at ${address:04X}");
            assert_eq!(taken.insert(address, name), None, "{name} at ${address:04X}");
        }
    }
}
