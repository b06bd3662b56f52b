//! The 6502 records of SingleStepTests: the registers, the memory, and the bus in each cycle.

use std::collections::BTreeMap;

use mos6502::{Bus, Cpu, Status};
use serde::Deserialize;

use super::{describe, instruction_at};
use crate::input::Input;
use crate::vectors::{self, difference};
use crate::{Error, Failure, Suite, Test};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Direction {
    Read,
    Write,
}

type Cycle = (u16, u8, Direction);

#[derive(Deserialize)]
struct Record {
    name: String,
    initial: State,
    r#final: State,
    cycles: Vec<Cycle>,
}

#[derive(Deserialize)]
struct State {
    pc: u16,
    s: u8,
    a: u8,
    x: u8,
    y: u8,
    p: u8,
    ram: Vec<(u16, u8)>,
}

impl State {
    fn cpu(&self) -> Cpu {
        let mut cpu = Cpu::default();
        (cpu.pc, cpu.s, cpu.a, cpu.x, cpu.y) = (self.pc, self.s, self.a, self.x, self.y);
        cpu.p = Status::from_bits(self.p);
        cpu
    }
}

struct Recorder {
    memory: BTreeMap<u16, u8>,
    cycles: Vec<Cycle>,
}

impl Recorder {
    fn peek(&self, address: u16) -> u8 {
        self.memory.get(&address).copied().unwrap_or(0)
    }
}

impl Bus for Recorder {
    #[inline(never)]
    fn read(&mut self, address: u16) -> u8 {
        self.cycles.push((address, self.peek(address), Direction::Read));
        self.peek(address)
    }

    #[inline(never)]
    fn write(&mut self, address: u16, value: u8) {
        self.cycles.push((address, value, Direction::Write));
        self.memory.insert(address, value);
    }
}

pub(crate) fn recognise(input: &Input) -> Option<Result<Suite, Error>> {
    vectors::recognise(&input.file.bytes, "6502 single-step vectors", "x", check)
}

fn check(record: &Record) -> Test {
    let mut cpu = record.initial.cpu();
    let mut bus = Recorder { memory: record.initial.ram.iter().copied().collect(), cycles: vec![] };
    let last_instructions = vec![instruction_at(cpu.pc, |address| bus.peek(address))];
    // A lock-up has no end, and its record shows some way into it.
    loop {
        cpu.step(&mut bus);
        if !cpu.is_jammed() || bus.cycles.len() >= record.cycles.len() {
            break;
        }
    }
    let fault = fault(record, &cpu, &bus);
    let failure =
        fault.map(|message| Failure { message, registers: describe(&cpu), last_instructions });
    Test::new(&record.name, bus.cycles.len() as u64, failure.map_or(Ok(()), Err))
}

fn fault(record: &Record, cpu: &Cpu, bus: &Recorder) -> Option<String> {
    let expected = &record.r#final;
    let registers = describe(&expected.cpu());
    if describe(cpu) != registers {
        return Some(format!("the registers should be {registers}"));
    }
    let memory: Vec<_> =
        expected.ram.iter().map(|&(address, _)| (address, bus.peek(address))).collect();
    difference("memory entry", &memory, &expected.ram)
        .or_else(|| difference("cycle", &bus.cycles, &record.cycles))
}
