//! Other CPU cores.

use robo6502::Cpu as _;
use z80emu::Cpu as _;
use z80emu::host::TsCounter;

use crate::cpus::{DORMANN_CYCLES, DORMANN_START, DORMANN_SUCCESS, Ram, ZEX_CYCLES, ZEX_START};
use crate::race::{Lap, timed};

impl z80emu::Io for Ram {
    type Timestamp = u64;
    type WrIoBreak = ();
    type RetiBreak = ();
}

impl z80emu::Memory for Ram {
    type Timestamp = u64;

    fn read_debug(&self, address: u16) -> u8 {
        self.bytes[usize::from(address)]
    }

    fn write_mem(&mut self, address: u16, value: u8, _: u64) {
        self.bytes[usize::from(address)] = value;
    }
}

pub fn z80emu(mut ram: Ram) -> Lap {
    let (mut cpu, mut clock) = (z80emu::Z80NMOS::default(), TsCounter::<u64>::default());
    cpu.reset();
    cpu.set_pc(ZEX_START);
    let time = timed(|| while cpu.execute_with_limit(&mut ram, &mut clock, ZEX_CYCLES).is_err() {});
    ram.cycles = clock.0.0;
    ram.lap(time, cpu.get_pc())
}

impl peer_z80::Z80_io for Ram {
    fn read_byte(&self, address: u16) -> u8 {
        self.bytes[usize::from(address)]
    }

    fn write_byte(&mut self, address: u16, value: u8) {
        self.bytes[usize::from(address)] = value;
    }
}

pub fn z80(mut ram: Ram) -> Lap {
    let mut cpu = peer_z80::Z80::new();
    cpu.init();
    cpu.pc = ZEX_START;
    let mut cycles = 0;
    let time = timed(|| {
        while cycles < ZEX_CYCLES {
            cycles += u64::from(cpu.step(&mut ram));
        }
    });
    ram.cycles = cycles;
    ram.lap(time, cpu.pc)
}

impl robo6502::Sys for Ram {
    fn read(&mut self, address: u16) -> Option<u8> {
        Some(mos6502::Bus::read(self, address))
    }

    fn write(&mut self, address: u16, value: u8) -> Option<()> {
        mos6502::Bus::write(self, address, value);
        Some(())
    }
}

pub fn robo6502(mut ram: Ram) -> Lap {
    let mut cpu = robo6502::Nmos::standard();
    cpu.set_pc(DORMANN_START);
    let time = timed(|| {
        while cpu.pc() != DORMANN_SUCCESS && ram.cycles < DORMANN_CYCLES {
            cpu.run_instruction(&mut ram);
        }
    });
    ram.lap(time, cpu.pc())
}
