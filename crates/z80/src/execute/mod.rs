//! Fetching and executing instructions.
//!
//! An opcode's bits are `xxyyyzzz`. The fields select registers, conditions and operations in the
//! order of the Zilog manual, and the helpers here take them as they stand in the opcode.

mod alu;
mod bits;
mod block;
mod cycles;
mod extended;
mod indexed;
mod interrupts;
mod operands;
mod unprefixed;

use crate::cpu::Aftermath;
use crate::{Bus, Cpu};

/// What follows an opcode.
#[derive(Clone, Copy)]
enum Next {
    /// Another instruction.
    Instruction,
    /// A return to the machine, because the CPU's attitude to interrupts has changed.
    Pause,
    /// This opcode, which has been fetched after a prefix that does not affect it.
    Opcode(u8),
}

/// Gives every opcode code of its own, in which its fields are constants.
macro_rules! dispatch {
    ($cpu:ident, $bus:ident, $opcode:ident, $($row:literal)*) => {
        dispatch!(@rows $cpu, $bus, $opcode, $([$row: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15])*)
    };
    (@rows $cpu:ident, $bus:ident, $opcode:ident, $([$row:literal: $($column:literal)*])*) => {
        match $opcode {
            $($(Opcode::<{ $row + $column }>::VALUE => {
                $cpu.unprefixed::<{ $row + $column }>($bus)
            })*)*
        }
    };
}

/// Lets a computed opcode be a pattern.
struct Opcode<const VALUE: u8>;

impl<const VALUE: u8> Opcode<VALUE> {
    const VALUE: u8 = VALUE;
}

impl Cpu {
    /// Executes one instruction, and then more for as long as [`Bus::proceeds`].
    ///
    /// It takes no interrupts: the machine ends the run when it raises one, and calls
    /// [`Cpu::interrupt`]. The run also ends of itself after `HALT`, and after any instruction that
    /// changes how an interrupt would be taken. A halted CPU makes one idle fetch.
    #[inline(never)]
    pub fn run(&mut self, bus: &mut impl Bus) {
        let mut next = match std::mem::take(&mut self.aftermath) {
            _ if self.halted => return self.fetch_while_halted(bus),
            Aftermath::Prefix(index) => self.indexed(bus, index),
            _ => Next::Opcode(self.fetch(bus)),
        };
        loop {
            let opcode = match next {
                Next::Instruction if bus.proceeds(self.pc) => self.fetch(bus),
                Next::Instruction | Next::Pause => return,
                Next::Opcode(opcode) => opcode,
            };
            next = dispatch!(self, bus, opcode,
                0x00 0x10 0x20 0x30 0x40 0x50 0x60 0x70 0x80 0x90 0xA0 0xB0 0xC0 0xD0 0xE0 0xF0);
        }
    }

    /// Executes one instruction, or one round of a repeating one. In a chain of index prefixes,
    /// each that overrides another ends a step, so that a step always ends.
    pub fn step(&mut self, bus: &mut dyn Bus) {
        self.run(&mut SingleStep(bus));
    }

    fn fetch_while_halted(&mut self, bus: &mut impl Bus) {
        self.refresh(1);
        self.q = 0;
        bus.fetch(self.pc, self.last_refresh());
    }
}

/// A bus that lets no second instruction start.
struct SingleStep<'a>(&'a mut dyn Bus);

impl Bus for SingleStep<'_> {
    fn fetch(&mut self, address: u16, refresh: u16) -> u8 {
        self.0.fetch(address, refresh)
    }

    fn read(&mut self, address: u16) -> u8 {
        self.0.read(address)
    }

    fn write(&mut self, address: u16, value: u8) {
        self.0.write(address, value);
    }

    fn idle(&mut self, address: u16, t_states: u8) {
        self.0.idle(address, t_states);
    }

    fn input(&mut self, port: u16) -> u8 {
        self.0.input(port)
    }

    fn output(&mut self, port: u16, value: u8) {
        self.0.output(port, value);
    }

    fn acknowledge(&mut self) -> u8 {
        self.0.acknowledge()
    }

    fn proceeds(&mut self, _pc: u16) -> bool {
        false
    }
}
