//! Timing, and the table of results.

use std::cell::Cell;
use std::time::Duration;

use anyhow::{Result, ensure};
use cpu_time::ProcessTime;

/// One run: the processor time that its work took, and what that work left behind.
pub struct Lap {
    pub time: Duration,
    pub result: Vec<u8>,
}

/// A name, and a way to do a row's work once.
pub type Runner<'a> = (&'a str, &'a dyn Fn() -> Result<Lap>);

/// Processor time, unlike the wall clock, leaves out whatever else the host is doing.
pub fn timed(work: impl FnOnce()) -> Duration {
    let start = ProcessTime::now();
    work();
    start.elapsed()
}

pub struct Table {
    filter: String,
    runs: u16,
    has_mismatch: Cell<bool>,
}

impl Table {
    pub fn begin(filter: String, runs: u16) -> Self {
        println!("| work | typein | beside | its time | ratio |\n|---|--:|---|--:|--:|");
        Self { filter, runs, has_mismatch: Cell::new(false) }
    }

    pub fn finish(self) -> Result<()> {
        ensure!(!self.has_mismatch.get(), "some runs did not reach the same result");
        Ok(())
    }

    pub fn wants(&self, title: &str) -> bool {
        title.to_lowercase().contains(&self.filter.to_lowercase())
    }

    /// A row that is no race.
    pub fn note(&self, title: &str, text: &str) {
        if self.wants(title) {
            println!("| {title} | {text} | | | |");
        }
    }

    /// Runs each in turn, so that all meet the same conditions, and compares the rest with the first.
    pub fn race(&self, title: &str, runners: &[Runner]) -> Result<()> {
        if !self.wants(title) {
            return Ok(());
        }
        let mut times = vec![Vec::new(); runners.len()];
        let mut first_result = None;
        for _ in 0..self.runs {
            for ((name, run), times) in runners.iter().zip(&mut times) {
                let Lap { time, result } = run()?;
                let ours: &Vec<u8> = first_result.get_or_insert_with(|| result.clone());
                if *ours != result {
                    let place = ours.iter().zip(&result).take_while(|(a, b)| a == b).count();
                    self.note(title, &format!("the result of {name} differs at byte {place}"));
                    self.has_mismatch.set(true);
                    return Ok(());
                }
                times.push(time);
            }
        }
        let medians: Vec<f64> = times.into_iter().map(median_milliseconds).collect();
        let ours = medians[0];
        if runners.len() == 1 {
            println!("| {title} | {ours:.2} ms | | | |");
        }
        for ((name, _), theirs) in runners.iter().zip(medians).skip(1) {
            println!(
                "| {title} | {ours:.2} ms | {name} | {theirs:.2} ms | {:.2}x |",
                theirs / ours
            );
        }
        Ok(())
    }
}

fn median_milliseconds(mut times: Vec<Duration>) -> f64 {
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1000.0
}
