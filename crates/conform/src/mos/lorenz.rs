//! Wolfgang Lorenz's C64 test suite 2.15. Each program runs alone, so that all cores can work.
//!
//! A program that passes prints `ok` and the next one's name, and goes to load it. One that fails
//! prints what it found and waits for a key.

use machine::{Stop, Watches};

use super::{BASIC_START, Launch, vice};
use crate::input::{Input, contains, sha256};
use crate::session::{Computer, Session};
use crate::{Error, Failure, Job, Suite};

const TITLE: &str = "Lorenz 2.15";
/// For each program: the start of its SHA-256, its name, and its length in millions of cycles.
/// The first and last programs of the chain test nothing, and have a length of 0.
const PUBLISHED: &str = include_str!("lorenz.txt");
const LONGEST: u64 = 1_000_000_000;

const CHROUT: u16 = 0xFFD2;
const GETIN: u16 = 0xFFE4;
const LOAD: u16 = 0xE16F;
const JMP_LOAD: [u8; 3] = [0x4C, LOAD as u8, (LOAD >> 8) as u8];
const HIRAM: u8 = 0x02;
/// The longest complaint is a few lines.
const MOST_PRINTED: usize = 1000;

pub(crate) fn recognise(input: &Input) -> Option<Result<Suite, Error>> {
    let bytes = &input.file.bytes;
    let stub = bytes.strip_prefix(&BASIC_START)?.get(..24)?;
    let hash = sha256(bytes);
    let published = PUBLISHED.lines().find_map(|line| {
        let (start, rest) = line.split_once(' ')?;
        let (name, millions) = rest.split_once(' ').filter(|_| hash.starts_with(start))?;
        Some((name, millions.parse::<u64>().ok()? * 1_000_000))
    });
    // VICE has its own builds, which report in its way.
    let resembles = contains(stub, ",0:")
        && bytes.windows(3).any(|code| code == JMP_LOAD)
        && !vice::reports(bytes);
    let suite = match published {
        Some((_, 0)) => return Some(Ok(Suite::new(TITLE, []))),
        Some((name, cycles)) => suite(input, name, cycles),
        None if resembles => suite(input, &input.file.name, LONGEST).map(|it| it.altered(hash)),
        None => return None,
    };
    Some(suite)
}

fn suite(input: &Input, name: &str, cycles: u64) -> Result<Suite, Error> {
    let (launch, name) = (Launch::new(input)?, name.to_owned());
    let job = Job::new(cycles, move |run| {
        let mut watches = Watches::default();
        watches.execute = [CHROUT, GETIN, LOAD].into_iter().collect();
        vec![launch.test(&name, watches, run, verdict)]
    });
    Ok(Suite::new(TITLE, [job]))
}

fn verdict(session: &mut Session<Computer>) -> Result<(), Failure> {
    let mut printed = String::new();
    loop {
        let stop = session.next_event()?;
        let hardware = session.subject().machine.hardware();
        match (stop, hardware.pc()) {
            (Stop::Fault(fault), _) => return Err(session.failure(fault.to_string())),
            // Some programs run code in the RAM under these addresses.
            (Stop::Breakpoint, _) if hardware.peek(1) & HIRAM == 0 => {}
            (Stop::Breakpoint, CHROUT) if printed.len() < MOST_PRINTED => {
                let a = hardware.registers().into_iter().find(|register| register.name == "a");
                let code = a.map_or(0, |a| a.value as u8 & 0x7F).max(b' ');
                printed.push(code.to_ascii_lowercase().into());
            }
            (Stop::Breakpoint, LOAD) if printed.split_whitespace().any(|word| word == "ok") => {
                return Ok(());
            }
            _ => {
                let words: Vec<_> = printed.split_whitespace().collect();
                return Err(session.failure(format!("it printed {:?}", words.join(" "))));
            }
        }
    }
}
