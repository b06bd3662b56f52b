//! The Z80 records of SingleStepTests: the registers, the memory, and the pins in each T-state.

use serde::Deserialize;
use z80::{Cpu, InterruptMode};

use super::describe;
use super::recorder::{Cycle, Recorder};
use crate::input::Input;
use crate::vectors::difference;
use crate::{Error, Failure, Suite, Test, vectors};

/// The address bus, the data bus, and the strobes `rwmi`.
type Pins<Strobes> = (Option<u16>, Option<u8>, Strobes);

#[derive(Deserialize)]
struct Record {
    name: String,
    initial: State,
    r#final: State,
    cycles: Vec<Pins<String>>,
    #[serde(default)]
    ports: Vec<(u16, u8, char)>,
}

#[derive(Deserialize)]
struct State {
    pc: u16,
    sp: u16,
    a: u8,
    f: u8,
    b: u8,
    c: u8,
    d: u8,
    e: u8,
    h: u8,
    l: u8,
    i: u8,
    r: u8,
    ix: u16,
    iy: u16,
    af_: u16,
    bc_: u16,
    de_: u16,
    hl_: u16,
    wz: u16,
    im: u8,
    iff1: u8,
    iff2: u8,
    q: u8,
    /// The last instruction copied IFF2.
    p: u8,
    /// The last instruction was `EI`.
    ei: u8,
    ram: Vec<(u16, u8)>,
}

impl State {
    fn cpu(&self) -> Cpu {
        let mut cpu = Cpu::default();
        (cpu.pc, cpu.sp, cpu.ix, cpu.iy, cpu.wz) = (self.pc, self.sp, self.ix, self.iy, self.wz);
        (cpu.a, cpu.f, cpu.b, cpu.c, cpu.q) = (self.a, self.f, self.b, self.c, self.q);
        (cpu.d, cpu.e, cpu.h, cpu.l, cpu.i) = (self.d, self.e, self.h, self.l, self.i);
        (cpu.af_alt, cpu.bc_alt, cpu.de_alt, cpu.hl_alt) = (self.af_, self.bc_, self.de_, self.hl_);
        (cpu.iff1, cpu.iff2) = (self.iff1 != 0, self.iff2 != 0);
        cpu.im = InterruptMode::from_number(self.im).unwrap_or_default();
        cpu.set_r(self.r);
        cpu
    }
}

pub(crate) fn recognise(input: &Input) -> Option<Result<Suite, Error>> {
    vectors::recognise(&input.file.bytes, "Z80 single-step vectors", "wz", check)
}

fn check(record: &Record) -> Test {
    let mut cpu = record.initial.cpu();
    let mut bus = Recorder::new(&record.initial.ram, [0; 4]);
    bus.port_value = record.ports.first().map(|port| port.1);
    let last_instructions = vec![bus.step(&mut cpu)];
    let fault = fault(record, &cpu, &bus);
    let failure =
        fault.map(|message| Failure { message, registers: describe(&cpu), last_instructions });
    Test::new(&record.name, bus.t_states, failure.map_or(Ok(()), Err))
}

fn fault(record: &Record, cpu: &Cpu, bus: &Recorder) -> Option<String> {
    let expected = &record.r#final;
    let registers = describe(&expected.cpu());
    if describe(cpu) != registers {
        return Some(format!("the registers should be {registers}"));
    }
    let (q, p) = (expected.q, expected.p);
    if (cpu.q, cpu.has_copied_iff2()) != (q, p != 0) || expected.ei != 0 && cpu.accepts_interrupt()
    {
        return Some(format!("the latches should be q={q:02X} p={p} ei={}", expected.ei));
    }
    let memory: Vec<_> =
        expected.ram.iter().map(|&(address, _)| (address, bus.peek(address))).collect();
    let found: Vec<_> = bus.cycles.iter().flat_map(|&cycle| pins(cycle)).collect();
    let wanted: Vec<_> = record
        .cycles
        .iter()
        .map(|(address, data, strobes)| (*address, *data, &**strobes))
        .collect();
    difference("memory entry", &memory, &expected.ram)
        .or_else(|| difference("T-state", &found, &wanted))
}

/// In these records a strobe shows for one T-state, and a byte that is read shows in the next.
fn pins(cycle: Cycle) -> Vec<Pins<&'static str>> {
    let quiet = |address| (Some(address), None, "----");
    let strobe = |address, data, strobes| (Some(address), data, strobes);
    let data = |address, value| (Some(address), Some(value), "----");
    match cycle {
        Cycle::Fetch { address, refresh, value } => {
            vec![
                quiet(address),
                strobe(address, None, "r-m-"),
                data(refresh, value),
                quiet(refresh),
            ]
        }
        Cycle::Read(address, value) => {
            vec![quiet(address), strobe(address, None, "r-m-"), data(address, value)]
        }
        Cycle::Write(address, value) => {
            vec![quiet(address), strobe(address, Some(value), "-wm-"), quiet(address)]
        }
        Cycle::Idle(address) => vec![quiet(address)],
        Cycle::Input(port, value) => {
            vec![quiet(port), quiet(port), strobe(port, None, "r--i"), data(port, value)]
        }
        Cycle::Output(port, value) => {
            vec![quiet(port), quiet(port), strobe(port, Some(value), "-w-i"), quiet(port)]
        }
    }
}
