//! The drivers for the Z80 and the Spectrum.

pub(crate) mod fuse;
mod recorder;
mod rig;
pub(crate) mod single_step;
pub(crate) mod timing;
pub(crate) mod ula;
pub(crate) mod z80test;
pub(crate) mod zex;

pub(crate) use rig::Rig;

use z80::Cpu;

fn describe(cpu: &Cpu) -> String {
    let words = [
        ("pc", cpu.pc),
        ("sp", cpu.sp),
        ("af", cpu.af()),
        ("bc", cpu.bc()),
        ("de", cpu.de()),
        ("hl", cpu.hl()),
        ("ix", cpu.ix),
        ("iy", cpu.iy),
        ("af'", cpu.af_alt),
        ("bc'", cpu.bc_alt),
        ("de'", cpu.de_alt),
        ("hl'", cpu.hl_alt),
        ("ir", u16::from_be_bytes([cpu.i, cpu.r()])),
        ("wz", cpu.wz),
    ];
    let words = words.map(|(name, value)| format!("{name}={value:04X}")).join(" ");
    format!("{words} im={} iff1={} iff2={}", cpu.im as u8, u8::from(cpu.iff1), u8::from(cpu.iff2))
}

fn instruction_at(address: u16, peek: &dyn Fn(u16) -> u8) -> String {
    format!("{address:04X}  {}", z80::disassemble(address, peek).text)
}

/// Whether the instruction just run from `from` has left the CPU where only an interrupt can help.
fn is_parked(cpu: &Cpu, from: u16, peek: &dyn Fn(u16) -> u8) -> bool {
    cpu.halted || cpu.pc == from && z80::disassemble(from, peek).text.starts_with('j')
}
