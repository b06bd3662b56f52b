//! A Z80 on bare RAM, with the few system calls that test programs print through.

use z80::{Cpu, FlatBus};

use super::{describe, instruction_at, is_parked};
use crate::image::Bare;
use crate::session::Subject;

const EXIT: u16 = 0x0000;
const BDOS: u16 = 0x0005;
const CPM_PROGRAM: u16 = 0x0100;
const CPM_STACK: u16 = 0xF000;
const PRINT_A: u16 = 0x0010;
const CHAN_OPEN: u16 = 0x1601;
const SPECTRUM_RAM: u16 = 0x4000;
const SPECTRUM_STACK: u16 = 0x7FE0;
/// No key down, and nothing at the EAR socket.
const IDLE_KEYBOARD: u8 = 0xBF;
const SPECTRUM_TAB: u8 = 23;
const RET: u8 = 0xC9;
/// A program that prints without end must not fill the host's memory.
const MOST_PRINTED: usize = 1 << 20;

/// Runs instructions as [`FlatBus::run`] does. Tests substitute a faulty CPU.
pub(crate) type Execute = fn(&mut FlatBus, &mut Cpu);

#[derive(Clone, Copy, PartialEq, Eq)]
enum System {
    None,
    Cpm,
    SpectrumRom,
}

pub(crate) enum Event {
    /// A line has been completed in [`Bare::printed`].
    Line,
    Exit,
}

#[derive(Clone)]
pub(crate) struct Rig {
    cpu: Cpu,
    pub(super) bus: FlatBus,
    pub(super) execute: Execute,
    system: System,
    printed: String,
    /// The bytes still to come of a control code's arguments.
    arguments: u8,
}

impl Rig {
    pub(crate) fn bare(load: u16, image: &[u8], start: u16) -> Self {
        let mut cpu = Cpu::default();
        cpu.pc = start;
        let bus = FlatBus::new(load, image);
        Self {
            cpu,
            bus,
            execute: FlatBus::run,
            system: System::None,
            printed: String::new(),
            arguments: 0,
        }
    }

    pub(crate) fn cpm(load: u16, image: &[u8], start: u16) -> Self {
        let mut rig = Self { system: System::Cpm, ..Self::bare(load, image, start) };
        let [low, high] = CPM_STACK.to_le_bytes();
        rig.bus.memory[BDOS.into()..][..3].copy_from_slice(&[RET, low, high]);
        (rig.bus.floor, rig.cpu.sp) = (CPM_PROGRAM, CPM_STACK);
        rig
    }

    /// As if called by `USR`; it returns to the 0 on its stack.
    pub(super) fn spectrum_code(load: u16, image: &[u8]) -> Self {
        let mut rig = Self { system: System::SpectrumRom, ..Self::bare(load, image, load) };
        for routine in [PRINT_A, CHAN_OPEN] {
            rig.bus.memory[usize::from(routine)] = RET;
        }
        (rig.bus.floor, rig.bus.port_value) = (SPECTRUM_RAM, IDLE_KEYBOARD);
        rig.cpu.sp = SPECTRUM_STACK;
        rig
    }

    fn call_bdos(&mut self) {
        match self.cpu.c {
            2 => self.print(self.cpu.e),
            9 => {
                let text = self.bus.memory[self.cpu.de().into()..].iter().copied();
                let text: Vec<u8> = text.take_while(|&code| code != b'$').collect();
                text.into_iter().filter(|&code| code != b'\r').for_each(|code| self.print(code));
            }
            _ => {}
        }
    }

    fn print_a(&mut self) {
        match self.cpu.a {
            _ if self.arguments > 0 => self.arguments -= 1,
            SPECTRUM_TAB => {
                self.arguments = 2;
                self.print(b' ');
            }
            b'\r' => self.print(b'\n'),
            code => self.print(code),
        }
    }

    fn print(&mut self, code: u8) {
        if self.printed.len() < MOST_PRINTED {
            self.printed.push(code.into());
        }
    }
}

impl Subject for Rig {
    type Event = Event;

    fn cycles(&self) -> u64 {
        self.bus.cycles
    }

    fn advance(&mut self, deadline: u64) -> Option<Event> {
        self.bus.deadline = deadline;
        (self.execute)(&mut self.bus, &mut self.cpu);
        let printed = self.printed.len();
        match (self.system, self.cpu.pc) {
            _ if self.cpu.halted => return Some(Event::Exit),
            (System::Cpm | System::SpectrumRom, EXIT) => return Some(Event::Exit),
            (System::Cpm, BDOS) => self.call_bdos(),
            (System::SpectrumRom, PRINT_A) => self.print_a(),
            _ => return None,
        }
        self.printed[printed..].contains('\n').then_some(Event::Line)
    }

    fn next_instruction(&self) -> String {
        instruction_at(self.cpu.pc, &|address| self.peek(address))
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
        matches!(self.advance(0), Some(Event::Exit))
            || is_parked(&self.cpu, from, &|address| self.peek(address))
    }

    fn printed(&self) -> &str {
        &self.printed
    }
}
