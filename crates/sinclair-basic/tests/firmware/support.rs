//! Starting and running machines.

use machine::{Cycles, Limits, Machine, Setup, Stop};
use proptest::test_runner::{Config, RngSeed};
use typein_sinclair_basic::SPECTRUM48;

pub(crate) const FRAME: Cycles = Cycles(69_888);

/// The same cases in every run.
pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub(crate) fn tape(listing: &str) -> Vec<u8> {
    SPECTRUM48.dialect().tokenise(listing, "test").unwrap().file
}

/// A machine that is about to run a listing.
pub(crate) fn start(listing: &str) -> Box<dyn Machine> {
    SPECTRUM48.start(&Setup { medium: Some(&tape(listing)), ..Setup::default() }).unwrap()
}

pub(crate) fn after_frames(machine: &dyn Machine, frames: u64) -> Limits<'static> {
    Limits::until(machine.hardware().now() + FRAME * frames)
}

/// Runs until a key is wanted, for ten emulated minutes at the most.
pub(crate) fn run_to_wait(machine: &mut dyn Machine) -> Stop {
    machine.run(&Limits { key_wait: true, ..after_frames(machine, 30_000) })
}

/// The rows of the screen that are not blank.
pub(crate) fn rows(machine: &dyn Machine) -> Vec<String> {
    let trimmed = machine.screen_text().into_iter().map(|row| row.trim_end().to_owned());
    trimmed.filter(|row| !row.is_empty()).collect()
}
