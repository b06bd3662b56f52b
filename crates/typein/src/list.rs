//! `typein list`: a program as text, or what a container holds.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use machine::Platform;
use machine::listing::Entry;

use crate::open::{self, Opened};
use crate::{console, platforms};

/// A program, for the commands that read one without running it.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// A listing, tape, disk, snapshot or zip, or the name of a bundled game
    pub(crate) file: PathBuf,
    /// The machine, if not the one that the file is for
    #[arg(long, short, value_parser = platforms::parser(), ignore_case = true)]
    pub(crate) machine: Option<&'static dyn Platform>,
    /// The program to take, where the file holds several
    #[arg(long, value_name = "NAME")]
    pub(crate) program: Option<String>,
}

pub(crate) fn run(args: &Args) -> Result<ExitCode> {
    let opened = open::open_quietly(&args.file, args.machine, args.program.as_deref())?;
    let is_chosen = args.program.is_some();
    if opened.members.len() > 1 && !is_chosen {
        opened.members.iter().try_for_each(console::print_line)?;
        console::note("note: --program NAME lists one of these");
        return Ok(ExitCode::SUCCESS);
    }
    opened.warn();
    if opened.listing.is_some() || opened.program.is_some() {
        print_program(&opened, &[])?;
        return Ok(ExitCode::SUCCESS);
    }

    let entries = opened.platform.containers().contents(&opened.medium);
    let entries = entries.with_context(|| opened.label.clone())?;
    let programs = entries.iter().filter(|entry| entry.is_program).count();
    if programs == 1 && opened.extract().is_ok() {
        print_program(&opened, &entries)?;
    } else {
        entries.iter().map(describe).try_for_each(console::print_line)?;
        if programs > 1 {
            console::note("note: --program NAME lists one of these");
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// The program, under the container's contents as comments if there is more to it than that.
fn print_program(opened: &Opened, entries: &[Entry]) -> Result<()> {
    let file = opened.extract()?.file;
    for entry in entries.iter().filter(|_| file != opened.medium) {
        console::print_line(format_args!("# {}", describe(entry)))?;
    }
    Ok(console::print(console::printable(&opened.text_of(&file)?).as_bytes())?)
}

fn describe(entry: &Entry) -> String {
    format!("{:<18} {:<15} {:>6} bytes", format!("\"{}\"", entry.name), entry.kind, entry.size)
}
