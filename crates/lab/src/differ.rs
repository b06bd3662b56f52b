//! Differential testing: generated programs must do the same under both firmwares.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use debugger::compare::{Difference, Lockstep, Meeting};
use rayon::prelude::*;

use crate::Rig;
use crate::rig::Trial;

/// Comparing memory takes longer than most statements do, and a difference seldom heals.
const STATEMENTS_BETWEEN_LOOKS: u64 = 5;

/// Which programs to run, and what to show.
#[derive(clap::Args)]
pub struct Options {
    /// How many programs
    #[arg(long, default_value_t = 1000)]
    programs: u64,
    /// The seed of the first; each of the others takes the next
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How many differences to print
    #[arg(long, default_value_t = 10)]
    show: usize,
    /// Write the programs and scripts of those to this folder, for `typein compare`
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,
}

/// Prints the differences and a summary, and returns how many programs differed.
pub fn run(rig: &Rig, options: &Options) -> Result<usize> {
    let summaries: Vec<_> = (options.seed..options.seed + options.programs)
        .into_par_iter()
        .map(|seed| {
            let ending = |lockstep: Lockstep| {
                let report = lockstep.machines.original.report();
                (lockstep.status().statement.0, report.map(|report| report.message))
            };
            (seed, compare(rig, seed, STATEMENTS_BETWEEN_LOOKS).outcome.ok().map(ending))
        })
        .collect();

    let (mut statements, mut reports, mut failures) = (0, BTreeMap::new(), Vec::new());
    for (seed, summary) in summaries {
        match summary {
            Some((count, report)) => {
                statements += count;
                *reports.entry(report.unwrap_or("none".into())).or_insert(0) += 1;
            }
            None => failures.push(seed),
        }
    }
    for &seed in failures.iter().take(options.show) {
        show(seed, &compare(rig, seed, 1), options)?;
    }
    println!("last reports: {reports:?}");
    println!(
        "{} programs, {statements} statements alike; {} programs differ",
        options.programs,
        failures.len()
    );
    Ok(failures.len())
}

fn compare(rig: &Rig, seed: u64, stride: u64) -> Trial {
    rig.run_generated(seed, &mut |lockstep, meeting| match meeting {
        Meeting::Statement if !lockstep.status().statement.0.is_multiple_of(stride) => Ok(()),
        Meeting::Statement | Meeting::Wait => lockstep.compare_memory(),
        Meeting::Nowhere => Ok(()),
    })
}

fn show(seed: u64, trial: &Trial, options: &Options) -> Result<()> {
    let Err(error) = &trial.outcome else { return Ok(()) };
    println!("seed {seed}: {error:#}");
    if let Some(difference) = error.downcast_ref::<Difference>() {
        let number = format!("{} ", difference.after.line);
        trial
            .listing
            .lines()
            .filter(|line| line.starts_with(&number))
            .for_each(|line| println!("  {line}"));
        trial
            .script
            .lines()
            .rfind(|line| line.starts_with("type"))
            .inspect(|line| println!("  last: {line}"));
    }
    if let Some(folder) = &options.keep {
        fs::create_dir_all(folder)?;
        fs::write(folder.join(format!("{seed}.bas")), &trial.listing)?;
        fs::write(folder.join(format!("{seed}.script")), &trial.script)?;
    }
    Ok(())
}
