//! The CPUs alone, on flat RAM. The result of a run is its memory, its PC and its cycle count.

use std::time::Duration;

use anyhow::Result;

use crate::peers;
use crate::race::{Lap, Table, timed};

pub const ZEX_START: u16 = 0x0100;
pub const ZEX_CYCLES: u64 = 2_000_000_000;
pub const DORMANN_START: u16 = 0x0400;
pub const DORMANN_SUCCESS: u16 = 0x3469;
/// More than a passing run takes, so that a failing one ends.
pub const DORMANN_CYCLES: u64 = 100_000_000;

/// Flat RAM, with a count of accesses for the 6502s.
#[derive(Clone)]
pub struct Ram {
    pub bytes: Box<[u8; 0x10000]>,
    pub cycles: u64,
}

impl Ram {
    fn new(origin: u16, image: &[u8]) -> Self {
        let mut bytes = Box::new([0; 0x10000]);
        bytes[origin.into()..][..image.len()].copy_from_slice(image);
        Self { bytes, cycles: 0 }
    }

    pub fn lap(&self, time: Duration, pc: u16) -> Lap {
        Lap {
            time,
            result: [&self.bytes[..], &pc.to_le_bytes(), &self.cycles.to_le_bytes()].concat(),
        }
    }
}

pub fn z80(table: &Table) -> Result<()> {
    let mut ram = Ram::new(ZEX_START, &crate::suites::read("iz80", "tests/res/zexdoc.com")?);
    // CP/M's entry is a RET, so nothing is printed; the word after it is the top of the stack.
    ram.bytes[5..8].copy_from_slice(&[0xC9, 0x00, 0xF0]);
    let ours = || {
        let mut bus = z80::FlatBus::new(0, &ram.bytes[..]);
        let mut cpu = z80::Cpu::default();
        (cpu.pc, bus.deadline) = (ZEX_START, ZEX_CYCLES);
        let time = timed(|| {
            while bus.cycles < ZEX_CYCLES {
                bus.run(&mut cpu);
            }
        });
        Ok(Ram { bytes: bus.memory, cycles: bus.cycles }.lap(time, cpu.pc))
    };
    table.race(
        "Z80, 2 billion T-states of ZEXDOC",
        &[
            ("typein", &ours),
            ("z80emu 0.11", &|| Ok(peers::cpus::z80emu(ram.clone()))),
            ("z80 2.0", &|| Ok(peers::cpus::z80(ram.clone()))),
        ],
    )
}

impl mos6502::Bus for Ram {
    fn read(&mut self, address: u16) -> u8 {
        self.cycles += 1;
        self.bytes[usize::from(address)]
    }

    fn write(&mut self, address: u16, value: u8) {
        self.cycles += 1;
        self.bytes[usize::from(address)] = value;
    }
}

/// Drives the CPU as the C64 does between interrupts, from a copy that stays in the host's registers.
fn dormann(mut ram: Ram) -> (Ram, u16) {
    let mut cpu = mos6502::Cpu::default();
    cpu.pc = DORMANN_START;
    while cpu.pc != DORMANN_SUCCESS && ram.cycles < DORMANN_CYCLES {
        cpu.execute(&mut ram);
    }
    (ram, cpu.pc)
}

pub fn mos6502(table: &Table) -> Result<()> {
    let ram = Ram::new(0, &crate::suites::read("robo6502", "tests/6502_functional_test.bin")?);
    let ours = || {
        let mut end = None;
        let time = timed(|| end = Some(dormann(ram.clone())));
        let (ram, pc) = end.expect("the work was done");
        Ok(ram.lap(time, pc))
    };
    table.race(
        "6502, Dormann's functional test",
        &[("typein", &ours), ("robo6502 0.3.2", &|| Ok(peers::cpus::robo6502(ram.clone())))],
    )
}
