//! The parts of the built-in ZX Spectrum ROM that are not traps.

pub mod font;

use assembly::Program;

const CHARACTER_SHAPES: u16 = 0x3D00;

/// The real code, as addresses and their bytes.
pub fn code() -> Vec<(u16, u8)> {
    let parts = [include_str!("code.asm"), include_str!("edges.asm")].map(assemble);
    parts.iter().flat_map(Program::memory).collect()
}

/// What programs read but never run, in the same form.
pub fn data() -> Vec<(u16, u8)> {
    let data = assemble(include_str!("data.asm"));
    data.memory().chain((CHARACTER_SHAPES..).zip(font::shapes())).collect()
}

fn assemble(source: &str) -> Program {
    assembly::assemble(&z80::Z80, source).expect("the ROM's own source assembles")
}
