//! The C64's three ROMs.

mod characters;

pub use characters::characters;

/// The size of the BASIC ROM, and of the KERNAL.
const ROM_SIZE: usize = 0x2000;
const BASIC_START: usize = 0xA000;
const KERNAL_START: usize = 0xE000;

/// The `JAM` opcodes but `$02`, which is kept for traps.
const FILLERS: [u8; 11] = [0x12, 0x22, 0x32, 0x42, 0x52, 0x62, 0x72, 0x92, 0xB2, 0xD2, 0xF2];

/// The BASIC and KERNAL ROMs. BASIC runs on into the KERNAL's, so they are built together.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct SystemRoms {
    pub basic: [u8; ROM_SIZE],
    pub kernal: [u8; ROM_SIZE],
}

/// The real code and data of both ROMs.
pub fn system_programs() -> [assembly::Program; 2] {
    [include_str!("basic.s"), include_str!("kernal.s")].map(|source| {
        assembly::assemble(&mos6502::Mos6502, source).expect("the ROM's source is tested")
    })
}

/// What stands at an address that is not provided: an opcode that stops the CPU. It varies, for the
/// programs that read the ROM as a source of noise.
fn filler(address: u16) -> u8 {
    let mixed = u32::from(address).wrapping_mul(0x9E37_79B1);
    FILLERS[((mixed ^ mixed >> 15).wrapping_mul(0x85EB_CA6B) >> 16) as usize % FILLERS.len()]
}

/// Builds both ROMs, with `opcode` at each of the addresses in `traps`.
pub fn system_roms(opcode: u8, traps: impl Iterator<Item = u16>) -> SystemRoms {
    let mut memory: Vec<u8> = (0..=u16::MAX).map(filler).collect();
    let programs = system_programs();
    let assembled = programs.iter().flat_map(assembly::Program::memory);
    for (address, byte) in assembled.chain(traps.map(|address| (address, opcode))) {
        memory[usize::from(address)] = byte;
    }
    let rom_at = |start: usize| std::array::from_fn(|offset| memory[start + offset]);
    SystemRoms { basic: rom_at(BASIC_START), kernal: rom_at(KERNAL_START) }
}
