//! A 6502 on bare RAM.

use mos6502::{Bus, Cpu};

use super::{describe, instruction_at, is_parked};
use crate::image::Bare;
use crate::session::Subject;

const IRQ: u8 = 0x01;
const NMI: u8 = 0x02;

/// Runs an instruction. Tests substitute a faulty CPU.
pub(crate) type Step = fn(&mut Cpu, &mut FlatBus);

#[derive(Clone)]
pub(crate) struct FlatBus {
    pub(crate) memory: Box<[u8; 0x10000]>,
    cycles: u64,
    /// The address of a latch whose two low bits assert IRQ and NMI.
    latch: Option<u16>,
    /// The latch's value before its last write, and the cycle of that write.
    earlier: (u8, u64),
    nmi_edge: Option<u64>,
}

impl Bus for FlatBus {
    fn read(&mut self, address: u16) -> u8 {
        self.cycles += 1;
        self.memory[usize::from(address)]
    }

    fn write(&mut self, address: u16, value: u8) {
        self.cycles += 1;
        let old = std::mem::replace(&mut self.memory[usize::from(address)], value);
        if self.latch == Some(address) {
            self.earlier = (old, self.cycles);
            if value & !old & NMI != 0 {
                self.nmi_edge.get_or_insert(self.cycles);
            }
        }
    }

    fn irq(&mut self, age: u64) -> bool {
        self.latch.is_some_and(|address| {
            let (old, written) = self.earlier;
            let present = self.memory[usize::from(address)];
            (if written + age <= self.cycles { present } else { old }) & IRQ != 0
        })
    }

    fn nmi(&mut self, age: u64) -> bool {
        self.nmi_edge.is_some_and(|edge| edge + age <= self.cycles)
    }

    fn acknowledge_nmi(&mut self) {
        self.nmi_edge = None;
    }
}

#[derive(Clone)]
pub(crate) struct Rig {
    cpu: Cpu,
    bus: FlatBus,
    pub(crate) step: Step,
}

impl Rig {
    pub(crate) fn new(load: u16, image: &[u8], start: u16) -> Self {
        let mut memory = Box::new([0; 0x10000]);
        memory[load.into()..].iter_mut().zip(image).for_each(|(place, &byte)| *place = byte);
        let bus = FlatBus { memory, cycles: 0, latch: None, earlier: (0, 0), nmi_edge: None };
        let mut cpu = Cpu::after_reset(|_| 0);
        cpu.pc = start;
        Self { cpu, bus, step: Cpu::step }
    }

    /// Fits a cleared latch through which the program interrupts itself.
    pub(super) fn fit_interrupt_latch(&mut self, address: u16) {
        self.bus.memory[usize::from(address)] = 0;
        self.bus.latch = Some(address);
    }
}

impl Subject for Rig {
    type Event = ();

    fn cycles(&self) -> u64 {
        self.bus.cycles
    }

    fn advance(&mut self, _deadline: u64) -> Option<()> {
        Bare::step(self).then_some(())
    }

    fn next_instruction(&self) -> String {
        instruction_at(self.cpu.pc, |address| self.peek(address))
    }

    fn registers(&self) -> String {
        describe(&self.cpu)
    }
}

impl Bare for Rig {
    fn pc(&self) -> u16 {
        self.cpu.pc
    }

    fn peek(&self, address: u16) -> u8 {
        self.bus.memory[usize::from(address)]
    }

    fn step(&mut self) -> bool {
        let from = self.cpu.pc;
        (self.step)(&mut self.cpu, &mut self.bus);
        is_parked(&self.cpu, from, |address| self.peek(address))
    }
}
