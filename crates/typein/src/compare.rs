//! `typein compare`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use debugger::Cue;
use debugger::compare::{Lockstep, Meeting, Pace, Pair};
use machine::{Firmware, StatementCount};

use crate::console::{self, Failure};
use crate::game::{Game, Player};
use crate::host;
use crate::launch::Launch;

#[derive(clap::Args)]
#[command(mut_arg("file", |file| file.required(true)))]
pub(crate) struct Args {
    #[command(flatten)]
    launch: Launch,
    /// Give both machines the keys, pokes, `until`, `continue` and `wait` of a script; its other commands are passed over
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// With no script, stop after this many statements
    #[arg(long, value_name = "N", default_value_t = 20_000, conflicts_with = "script")]
    statements: u64,
}

pub(crate) fn run(args: &Args) -> Result<ExitCode> {
    let mut launch = args.launch.clone();
    launch.rom.get_or_insert(None);
    // A key at the prompt must mean the same to both.
    launch.one_key = true;
    let game = Game::open(&launch, Player::Script)?;
    let machines = Pair {
        built_in: game.start_comparable(Firmware::BuiltIn)?,
        original: game.start_comparable(game.firmware())?,
    };
    let cues = match &args.script {
        Some(path) => {
            let script = host::read_script(path, machines.original.as_ref())?;
            script.commands().filter_map(|(_, command)| command.cue()).collect()
        }
        None => vec![Cue::UntilStatement(StatementCount(args.statements))],
    };

    let mut lockstep = Lockstep::new(machines);
    let outcome = cues.iter().try_for_each(|cue| {
        lockstep.follow(cue, &mut |lockstep, meeting| match meeting {
            Meeting::Statement | Meeting::Wait => {
                lockstep.level_clocks();
                lockstep.compare_memory()
            }
            Meeting::Nowhere => Ok(()),
        })
    });
    ensure!(
        outcome.is_err() || lockstep.status().statement > StatementCount(0),
        "no statement ran, so nothing was compared; a script needs `until`, `continue` or `wait`"
    );
    print_pace(&lockstep)?;
    lockstep.machines.built_in.take_warnings().into_iter().for_each(console::warn);
    match outcome {
        Ok(()) => {
            console::print_line(format_args!(
                "No difference in {} statements.",
                lockstep.status().statement.0
            ))?;
            Ok(ExitCode::SUCCESS)
        }
        Err(difference) => {
            console::print_line(format_args!("First difference: {difference}"))?;
            Ok(Failure::WrongResult.into())
        }
    }
}

fn print_pace(lockstep: &Lockstep) -> Result<()> {
    let print = |name: &str, Pace { statements, cycles }: Pace| {
        let Pair { built_in, original } = cycles.map(|cycles| cycles.0);
        let error = 100.0 * (built_in as f64 / original.max(1) as f64 - 1.0);
        console::print_line(format_args!(
            "{name:>5} {statements:>10} {original:>16} {built_in:>16} {error:>+7.1}%"
        ))
    };
    if lockstep.pace().is_empty() {
        return Ok(());
    }
    console::print_line(" line statements  original cycles  built-in cycles    error")?;
    let mut total = Pace::default();
    for (line, &pace) in lockstep.pace() {
        print(&line.to_string(), pace)?;
        total += pace;
    }
    Ok(print("all", total)?)
}
