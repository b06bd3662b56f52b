//! A bus that writes down every machine cycle.

use std::collections::BTreeMap;

use z80::{Bus, Cpu};

use super::instruction_at;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cycle {
    Fetch {
        address: u16,
        refresh: u16,
        value: u8,
    },
    Read(u16, u8),
    Write(u16, u8),
    /// One T-state.
    Idle(u16),
    Input(u16, u8),
    Output(u16, u8),
}

pub(super) struct Recorder {
    pub(super) memory: BTreeMap<u16, u8>,
    /// What the rest of memory holds, over and over.
    background: [u8; 4],
    /// What a port reads as, if not its own high byte.
    pub(super) port_value: Option<u8>,
    pub(super) cycles: Vec<Cycle>,
    pub(super) t_states: u64,
}

impl Recorder {
    pub(super) fn new(memory: &[(u16, u8)], background: [u8; 4]) -> Self {
        let memory = memory.iter().copied().collect();
        Self { memory, background, port_value: None, cycles: Vec::new(), t_states: 0 }
    }

    pub(super) fn peek(&self, address: u16) -> u8 {
        *self.memory.get(&address).unwrap_or(&self.background[usize::from(address % 4)])
    }

    /// Executes an instruction, and returns its text.
    pub(super) fn step(&mut self, cpu: &mut Cpu) -> String {
        let instruction = instruction_at(cpu.pc, &|address| self.peek(address));
        cpu.step(self);
        instruction
    }

    fn record(&mut self, cycle: Cycle, t_states: u64) {
        self.cycles.push(cycle);
        self.t_states += t_states;
    }
}

impl Bus for Recorder {
    fn fetch(&mut self, address: u16, refresh: u16) -> u8 {
        let value = self.peek(address);
        self.record(Cycle::Fetch { address, refresh, value }, 4);
        value
    }

    fn read(&mut self, address: u16) -> u8 {
        let value = self.peek(address);
        self.record(Cycle::Read(address, value), 3);
        value
    }

    fn write(&mut self, address: u16, value: u8) {
        self.memory.insert(address, value);
        self.record(Cycle::Write(address, value), 3);
    }

    fn idle(&mut self, address: u16, t_states: u8) {
        (0..t_states).for_each(|_| self.record(Cycle::Idle(address), 1));
    }

    fn input(&mut self, port: u16) -> u8 {
        let value = self.port_value.unwrap_or((port >> 8) as u8);
        self.record(Cycle::Input(port, value), 4);
        value
    }

    fn output(&mut self, port: u16, value: u8) {
        self.record(Cycle::Output(port, value), 4);
    }

    fn acknowledge(&mut self) -> u8 {
        self.t_states += 6;
        0xFF
    }

    fn proceeds(&mut self, _pc: u16) -> bool {
        false
    }
}
