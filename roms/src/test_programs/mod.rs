//! Programs that test the emulated hardware against its documentation.

use assembly::{Program, assemble};

/// A 16K ROM that tests the Spectrum's contention, floating bus and interrupt length.
pub fn spectrum_ula() -> Program {
    assemble(&z80::Z80, include_str!("spectrum_ula.asm")).expect("the test ROM assembles")
}

/// A program at $0801 that tests the C64's banking, timers, stolen cycles and collisions.
pub fn c64_chips() -> Program {
    assemble(&mos6502::Mos6502, include_str!("c64_chips.asm")).expect("the test program assembles")
}
