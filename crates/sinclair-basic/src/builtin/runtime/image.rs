//! The 16K that programs see: real code, tables, a trap opcode for each routine, and filler.

use std::sync::LazyLock;

use machine::AddressSet;

use super::table;
use crate::address::Address;
use crate::builtin::{keyboard, message, reset};
use crate::report::Report;
use crate::token::Token;

/// Real code: halts until an interrupt has been handled, and returns.
pub(crate) const WAIT_FOR_INTERRUPT: Address = Address(0x1A48);
/// Real code: the `RET` at which a step's time passes on its way to other real code.
pub(super) const RESUME_CODE: Address = Address(0x1A4A);

const SIZE: usize = Address::RAM.0 as usize;
/// An opcode that the Z80 does not use, and that can overlap itself where traps are neighbours.
const TRAP: [u8; 2] = [0xED, 0xED];
const KEYWORDS: u16 = 0x0095;
const KEYS: u16 = 0x0205;
const REPORTS: u16 = 0x1391;
const CHANNELS: u16 = 0x15AF;
const STREAMS: u16 = 0x15C6;

struct Image {
    bytes: [u8; SIZE],
    code: AddressSet,
    filler: AddressSet,
}

static IMAGE: LazyLock<Image> = LazyLock::new(|| {
    let mut bytes = noise();
    for routine in table::routines() {
        bytes[routine.address.0.into()..][..TRAP.len()].copy_from_slice(&TRAP);
    }
    let keywords = Token::ALL.iter().map(|token| token.spelling().to_owned());
    let reports =
        Report::ALL.iter().map(Report::to_string).chain([", ", reset::GREETING].map(String::from));
    let code = roms::spectrum::code();
    let tables = (KEYWORDS..)
        .zip(message::table(keywords))
        .chain((KEYS..).zip(keyboard::main_codes()))
        .chain((REPORTS..).zip(message::table(reports)))
        .chain((CHANNELS..).zip(reset::first_channels()))
        .chain((STREAMS..).zip(reset::first_streams()));
    let mut content = AddressSet::default();
    for (address, byte) in tables.chain(roms::spectrum::data()).chain(code.iter().copied()) {
        bytes[usize::from(address)] = byte;
        content.insert(address);
    }
    let filler = (0..Address::RAM.0).filter(|&address| !content.contains(address)).collect();
    Image { bytes, code: code.iter().map(|&(address, _)| address).collect(), filler }
});

/// The addresses that hold only a stand-in for the original's code.
pub(crate) fn filler() -> &'static AddressSet {
    &IMAGE.filler
}

/// The built-in ROM.
pub(crate) fn rom_image() -> &'static [u8; SIZE] {
    &IMAGE.bytes
}

/// The addresses at which the CPU hands over: the traps, and all that is not provided.
pub(crate) fn hooks() -> impl Iterator<Item = u16> {
    (0..Address::RAM.0).filter(|&address| !IMAGE.code.contains(address) || address == RESUME_CODE.0)
}

/// Games read the ROM for random numbers, white noise and explosions.
fn noise() -> [u8; SIZE] {
    let mut state: u32 = 1;
    std::array::from_fn(|_| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        state.to_be_bytes()[0]
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_routine_has_its_trap_and_is_hooked() {
        let hooked: AddressSet = hooks().collect();
        for routine in table::routines() {
            assert!(hooked.contains(routine.address.0), "{} is on real code", routine.name);
            assert_eq!(rom_image()[usize::from(routine.address.0)], TRAP[0], "{}", routine.name);
        }
    }

    #[test]
    fn real_code_is_where_routines_expect_it() {
        let code = |at: Address, length| &rom_image()[usize::from(at.0)..][..length];
        assert_eq!(code(WAIT_FOR_INTERRUPT, 2), [0x76, 0xC9]);
        assert_eq!(code(RESUME_CODE, 1), [0xC9]);
    }

    #[test]
    fn interrupt_tables_in_the_rom_give_the_published_vectors() {
        let vector =
            |i: usize| u16::from_le_bytes([rom_image()[i * 256 + 255], rom_image()[i * 256 + 256]]);
        assert_eq!(
            [vector(0x39), vector(0x3B), vector(9), vector(40)],
            [65535, 65535, 65129, 32348]
        );
    }
}
