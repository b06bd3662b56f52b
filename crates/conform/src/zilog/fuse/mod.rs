//! The Z80 core tests of Fuse, which also give each point at which the ULA could delay the CPU.

mod cases;

use z80::Cpu;

use super::describe;
use super::recorder::{Cycle, Recorder};
use crate::input::Input;
use crate::vectors::difference;
use crate::{Error, Failure, File, Job, Suite, Test};
use cases::Case;

const TITLE: &str = "Fuse core tests";
const BACKGROUND: [u8; 4] = [0xDE, 0xAD, 0xBE, 0xEF];
/// The emulated cycles that take the host as long as checking one case.
const CYCLES_PER_CASE: u64 = 10_000;

pub(crate) fn recognise(input: &Input) -> Option<Result<Suite, Error>> {
    let is_expected = holds_results(input.file)?;
    let partner = input.others.iter().find(|file| holds_results(file) == Some(!is_expected));
    let suite = match partner {
        None => Err("it needs both tests.in and tests.expected".to_owned()),
        Some(_) if is_expected => Ok(Suite::new(TITLE, [])),
        Some(expected) => suite(input.file, expected),
    };
    Some(suite.map_err(|cause| Error::Unusable { suite: TITLE, cause }))
}

/// Which of the two files this is, if either.
fn holds_results(file: &File) -> Option<bool> {
    let first = cases::parse(str::from_utf8(&file.bytes).ok()?).next()?.ok()?;
    Some(!first.events.is_empty())
}

fn suite(before: &File, after: &File) -> Result<Suite, String> {
    let read = |file: &File| {
        let cases: Result<Vec<_>, _> =
            cases::parse(&String::from_utf8_lossy(&file.bytes)).collect();
        cases.map_err(|name| format!("case {name} of {} cannot be read", file.name))
    };
    let (before, after) = (read(before)?, read(after)?);
    if !before.iter().map(|case| &case.name).eq(after.iter().map(|case| &case.name)) {
        return Err("its two files do not hold the same cases".to_owned());
    }
    let job = Job::new(before.len() as u64 * CYCLES_PER_CASE, move |_| {
        before.iter().zip(&after).map(|(before, after)| check(before, after)).collect()
    });
    Ok(Suite::new(TITLE, [job]))
}

fn check(before: &Case, after: &Case) -> Test {
    let mut cpu = before.cpu.clone();
    let mut bus = Recorder::new(&before.memory, BACKGROUND);
    let mut last_instructions = Vec::new();
    while bus.t_states < before.t_states || !cpu.starts_instruction() && !cpu.halted {
        last_instructions.push(bus.step(&mut cpu));
        if bus.t_states > after.t_states {
            break;
        }
    }

    let mut compared = cpu.clone();
    let conflict = excuse_conflict(&before.name, &mut compared, &after.cpu);
    let wanted = Recorder::new(&[&before.memory[..], &after.memory].concat(), BACKGROUND);
    let image = |of: &Recorder| -> Vec<_> {
        bus.memory
            .keys()
            .chain(wanted.memory.keys())
            .map(|&address| (address, of.peek(address)))
            .collect()
    };
    let state =
        |cpu: &Cpu, time| format!("{} halted={} at T-state {time}", describe(cpu), cpu.halted);
    let expected = state(&after.cpu, after.t_states);
    let fault = (state(&compared, bus.t_states) != expected)
        .then(|| format!("it should end with {expected}"))
        .or_else(|| difference("memory entry", &image(&bus), &image(&wanted)))
        .or_else(|| difference("event", &events(&bus.cycles), &after.events));
    match (fault, conflict) {
        (Some(message), _) => {
            let failure = Failure { message, registers: describe(&cpu), last_instructions };
            Test::new(&before.name, bus.t_states, Err(failure))
        }
        (None, Some(reason)) => Test::skipped(&before.name, bus.t_states, reason),
        (None, None) => Test::new(&before.name, bus.t_states, Ok(())),
    }
}

/// Six cases contradict the single-step vectors. All but the disputed registers is still compared.
fn excuse_conflict(name: &str, cpu: &mut Cpu, expected: &Cpu) -> Option<&'static str> {
    match name {
        "76" => {
            cpu.pc = expected.pc;
            Some("Fuse leaves PC on a HALT, and the chip moves it on")
        }
        "edb2_1" | "edb3_1" | "edb9_2" | "edba_1" | "edbb_1" => {
            (cpu.f, cpu.wz) = (expected.f, expected.wz);
            Some("Fuse lacks what a block instruction's repeat does to F and MEMPTR")
        }
        _ => None,
    }
}

/// The cycles as Fuse would log them.
fn events(cycles: &[Cycle]) -> Vec<String> {
    let mut log = Log::default();
    let mut last_refresh = None;
    for (index, &cycle) in cycles.iter().enumerate() {
        match cycle {
            Cycle::Fetch { address, value, .. } => log.memory("MR", address, value, 4),
            // Fuse spends the time, but does not read the displacement of a jump that is not taken.
            Cycle::Read(address, _) if is_unused_displacement(cycles, index) => {
                log.point("MC", address, 3)
            }
            Cycle::Read(address, value) => log.memory("MR", address, value, 3),
            Cycle::Write(address, value) => log.memory("MW", address, value, 3),
            // Fuse counts R before it goes on the bus, not after.
            Cycle::Idle(address) if last_refresh == Some(address) => {
                log.point("MC", address & 0xFF80 | address.wrapping_add(1) & 0x7F, 1);
            }
            Cycle::Idle(address) => log.point("MC", address, 1),
            Cycle::Input(port, value) => log.port("PR", port, value),
            Cycle::Output(port, value) => log.port("PW", port, value),
        }
        last_refresh = match cycle {
            Cycle::Fetch { refresh, .. } => Some(refresh),
            Cycle::Idle(_) => last_refresh,
            _ => None,
        };
    }
    log.events
}

fn is_unused_displacement(cycles: &[Cycle], index: usize) -> bool {
    const RELATIVE_JUMPS: [u8; 5] = [0x10, 0x20, 0x28, 0x30, 0x38];
    let mut earlier = cycles[..index].iter().rev().filter(|cycle| !matches!(cycle, Cycle::Idle(_)));
    matches!(earlier.next(), Some(Cycle::Fetch { value, .. }) if RELATIVE_JUMPS.contains(value))
        && !matches!(cycles.get(index + 1), Some(Cycle::Idle(_)))
}

#[derive(Default)]
struct Log {
    time: u64,
    events: Vec<String>,
}

impl Log {
    /// A point at which the ULA could delay the next T-states.
    fn point(&mut self, kind: &str, address: u16, t_states: u64) {
        self.events.push(format!("{} {kind} {address:04x}", self.time));
        self.time += t_states;
    }

    fn transfer(&mut self, kind: &str, address: u16, value: u8) {
        self.events.push(format!("{} {kind} {address:04x} {value:02x}", self.time));
    }

    fn memory(&mut self, kind: &str, address: u16, value: u8, t_states: u64) {
        self.point("MC", address, t_states);
        self.transfer(kind, address, value);
    }

    fn port(&mut self, kind: &str, port: u16, value: u8) {
        let looks_like_screen = port >> 14 == 1;
        if looks_like_screen {
            self.point("PC", port, 0);
        }
        self.time += 1;
        self.transfer(kind, port, value);
        match (port & 1 == 0, looks_like_screen) {
            (true, _) => self.point("PC", port, 3),
            (false, true) => (0..3).for_each(|_| self.point("PC", port, 1)),
            (false, false) => self.time += 3,
        }
    }
}
