//! Whole machines running BASIC.
//!
//! Each runs from just before a program's first statement to just before a later one. The result is
//! the screen, the program and its variables. Switching on and loading are not timed.

use std::fs;
use std::hint::black_box;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use machine::{Cycles, Firmware, Limits, Machine, Platform, Setup, StatementCount, Watches};

use crate::peers;
use crate::race::{Lap, Table, timed};

/// A game that never waits for a key is run for this many statements.
const GAME_STATEMENTS: StatementCount = StatementCount(3000);
/// Emulated time beyond any program's length. A game may sit in `WAIT`, which is not a key wait.
const LONGEST_SECONDS: u64 = 200;
/// An address in RAM that none of the programs executes.
const UNREACHED: u16 = 0xCFFF;

pub type Peek<'a> = &'a dyn Fn(u16) -> u8;

/// A tokenised program, and the statement before which its run ends.
pub struct Work {
    pub file: Vec<u8>,
    pub last_statement: StatementCount,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Frames {
    Drawn,
    Skipped,
}

pub struct Computer {
    pub platform: &'static dyn Platform,
    peer_name: &'static str,
    peer: fn(&[Vec<u8>], &Work, Frames) -> Result<Lap>,
    result: fn(Peek) -> Vec<u8>,
    /// The original's shapes, where they show in the result.
    charset: fn(&[Vec<u8>]) -> Option<&[u8]>,
    /// How the games seed their random numbers from the clock, and the same with a fixed seed.
    seedings: &'static [(&'static str, &'static str)],
}

pub const SPECTRUM: Computer = Computer {
    platform: sinclair_basic::SPECTRUM48,
    peer_name: "rustzx-core 0.16",
    peer: peers::rustzx::run,
    result: spectrum_result,
    charset: |roms| Some(&roms[0][0x3D00..]),
    seedings: &[("RANDOMIZE :", "RANDOMIZE 1:"), ("RANDOMIZE\n", "RANDOMIZE 1\n")],
};

pub const C64: Computer = Computer {
    platform: &commodore_basic::C64,
    peer_name: "zinc64-emu 0.8",
    peer: peers::zinc64::run,
    result: c64_result,
    charset: |_| None,
    seedings: &[("(-ti)", "(-1)")],
};

pub fn word(peek: Peek, address: u16) -> u16 {
    u16::from_le_bytes([peek(address), peek(address + 1)])
}

pub fn spectrum_result(peek: Peek) -> Vec<u8> {
    const PROG: u16 = 23635;
    const E_LINE: u16 = 23641;
    (0x4000..0x5B00).chain(word(peek, PROG)..word(peek, E_LINE)).map(peek).collect()
}

pub fn c64_result(peek: Peek) -> Vec<u8> {
    const STREND: u16 = 49;
    (0x0400..0x07E8).chain(0x0801..word(peek, STREND)).map(peek).collect()
}

pub fn rows(table: &Table, computer: &Computer, rom_folder: Option<&Path>) -> Result<()> {
    let title = |work: &str| format!("{}, {work}", computer.platform.title());
    let rugg_feldman =
        (1..=8).map(|number| computer.rugg_feldman(number)).collect::<Result<Vec<_>>>()?;
    let seventh = &rugg_feldman[6..7];
    let start = || computer.start_up(&seventh[0]);
    table.race(&title("built-in, power-on to first statement"), &[("typein", &start)])?;

    let built_in = Setup::default();
    let breakpoint_row = |firmware: &str, setup: &Setup| {
        let run = |armed| move || computer.run(setup, seventh, Frames::Skipped, armed);
        let title = title(&format!("{firmware}, Rugg/Feldman 7"));
        table.race(&title, &[("typein", &run(false)), ("typein with a breakpoint", &run(true))])
    };
    breakpoint_row("built-in", &built_in)?;

    let Some(folder) = rom_folder else {
        table.note(&title("beside original ROMs"), "skipped: no --rom");
        return Ok(());
    };
    let roms = test_support::read_roms(computer.platform, folder)?;
    let original = Setup { firmware: Firmware::Original(&roms), ..built_in };
    let built_in = Setup { charset: (computer.charset)(&roms), ..built_in };
    let peer = |works: &[Work], frames| total(works, |work| (computer.peer)(&roms, work, frames));
    breakpoint_row("original ROMs", &original)?;
    table.race(
        &title("original ROMs, Rugg/Feldman 7, every frame drawn"),
        &[
            ("typein", &|| computer.run(&original, seventh, Frames::Drawn, false)),
            (computer.peer_name, &|| peer(seventh, Frames::Drawn)),
        ],
    )?;
    for (name, works) in
        [("Rugg/Feldman 1-8", &rugg_feldman), ("the bundled games", &computer.games()?)]
    {
        table.race(
            &title(&format!("built-in, {name}, headless")),
            &[
                ("typein", &|| computer.run(&built_in, works, Frames::Skipped, false)),
                (computer.peer_name, &|| peer(works, Frames::Skipped)),
                ("typein on original ROMs", &|| {
                    computer.run(&original, works, Frames::Skipped, false)
                }),
            ],
        )?;
    }
    Ok(())
}

fn total(works: &[Work], run: impl Fn(&Work) -> Result<Lap>) -> Result<Lap> {
    let laps = works.iter().map(run).collect::<Result<Vec<_>>>()?;
    Ok(Lap {
        time: laps.iter().map(|lap| lap.time).sum(),
        result: laps.into_iter().flat_map(|lap| lap.result).collect(),
    })
}

impl Computer {
    fn rugg_feldman(&self, number: u8) -> Result<Work> {
        let folder =
            Path::new(env!("CARGO_MANIFEST_DIR")).join("programs").join(self.platform.name());
        self.work(&fs::read_to_string(folder.join(format!("rugg-feldman-{number}.bas")))?, None)
    }

    pub fn games(&self) -> Result<Vec<Work>> {
        let games = listings::GAMES.iter().filter(|game| game.machine == self.platform.name());
        let pinned = |source: &str| {
            self.seedings
                .iter()
                .fold(source.to_owned(), |source, (clock, fixed)| source.replace(clock, fixed))
        };
        games.map(|game| self.work(&pinned(game.source), Some(GAME_STATEMENTS))).collect()
    }

    /// A program, as far as the statement in which it first waits for a key or ends.
    fn work(&self, source: &str, most: Option<StatementCount>) -> Result<Work> {
        let file = self.platform.dialect().tokenise(source, "benchmark")?.file;
        let mut machine =
            self.platform.start(&Setup { medium: Some(&file), ..Setup::default() })?;
        let deadline = machine.hardware().timing().second * LONGEST_SECONDS;
        machine.run(&Limits { statement: most, key_wait: true, ..Limits::until(deadline) });
        Ok(Work { file, last_statement: machine.status().statement })
    }

    fn start_up(&self, work: &Work) -> Result<Lap> {
        let mut started = Ok(());
        let time = timed(|| {
            let machine =
                self.platform.start(&Setup { medium: Some(&work.file), ..Setup::default() });
            started = machine
                .map(|mut machine| run_to(&mut *machine, StatementCount(1), Frames::Skipped));
        });
        Ok(started.map(|()| Lap { time, result: Vec::new() })?)
    }

    fn run(&self, setup: &Setup, works: &[Work], frames: Frames, breakpoint: bool) -> Result<Lap> {
        total(works, |work| {
            let mut machine = self.platform.start(&Setup { medium: Some(&work.file), ..*setup })?;
            if breakpoint {
                let mut watches = Watches::default();
                watches.execute.insert(UNREACHED);
                machine.hardware_mut().set_watches(Some(Arc::new(watches)));
            }
            let time = timed(|| run_to(&mut *machine, work.last_statement, frames));
            Ok(Lap { time, result: (self.result)(&|address| machine.hardware().peek(address)) })
        })
    }
}

fn run_to(machine: &mut dyn Machine, statement: StatementCount, frames: Frames) {
    machine.hardware_mut().set_drawing(frames == Frames::Drawn);
    while machine.status().statement < statement {
        let deadline = match frames {
            Frames::Drawn => machine.hardware().frame_end(),
            Frames::Skipped => Cycles::NEVER,
        };
        let limits =
            Limits { statement: Some(statement), key_wait: true, ..Limits::until(deadline) };
        if machine.run(&limits) != machine::Stop::Deadline {
            return;
        }
        black_box(machine.hardware().frame().pixels);
    }
}
