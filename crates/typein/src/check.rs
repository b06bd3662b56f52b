//! `typein check`: the proof-reader.

use std::io::IsTerminal;
use std::process::ExitCode;

use anyhow::Result;
use machine::listing::Severity;

use crate::console::{self, Failure};
use crate::{list, open};

pub(crate) fn run(args: &list::Args) -> Result<ExitCode> {
    let mut opened = open::open_quietly(&args.file, args.machine, args.program.as_deref())?;
    opened.tell_guesses();
    let listing = opened.listing.take().map_or_else(|| opened.listed(), Ok)?;
    let is_coloured = std::io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    console::print(&listing.report(is_coloured)?)?;

    let errors = listing.count(|severity| severity == Severity::Error);
    let warnings = listing.count(|severity| severity < Severity::Error);
    let found: Vec<String> = [(errors, "error"), (warnings, "warning")]
        .into_iter()
        .filter(|&(count, _)| count > 0)
        .map(|(count, what)| counted(count, what))
        .collect();
    console::print_line(format_args!(
        "{}: {} for the {}: {}",
        opened.label,
        counted(listing.line_count(), "line"),
        opened.platform.title(),
        if found.is_empty() { "no faults found".to_owned() } else { found.join(", ") },
    ))?;
    Ok(if errors == 0 && !opened.is_foreign() {
        ExitCode::SUCCESS
    } else {
        Failure::WrongResult.into()
    })
}

fn counted(count: usize, what: &str) -> String {
    format!("{count} {what}{}", if count == 1 { "" } else { "s" })
}
