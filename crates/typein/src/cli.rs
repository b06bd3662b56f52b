//! The command line.

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use crate::{check, compare, conform, console, convert, debug, list, roms, run};

const EXAMPLES: &str = "\
Examples:
  typein                                choose a bundled game in a window
  typein run crimbo                     play a bundled game
  typein run game.bas --watch           play a listing, again whenever it is saved
  typein run game.prg --headless        print the screen that a program ends with
  typein check game.bas                 proof-read a listing
  typein convert game.tap game.bas      turn a tape into text
  typein debug game.bas                 step through it, forwards or backwards";

/// A ZX Spectrum and Commodore 64 emulator for BASIC listings that needs no ROMs
#[derive(Parser)]
#[command(name = "typein", bin_name = "typein", version, after_help = EXAMPLES)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play a listing, tape, disk, snapshot, saved state or bundled game
    Run(Box<run::Args>),
    /// Step through a program, in BASIC or machine code, forwards or backwards
    Debug(Box<debug::Args>),
    /// Proof-read a listing; exits with 1 if it has errors
    Check(list::Args),
    /// Print a program as text, or what a tape, disk or zip holds
    List(list::Args),
    /// Turn text into a .tap or .prg, or any program into text, without loss
    Convert(convert::Args),
    /// Run a program on the built-in firmware and the original ROMs, and show where they differ
    Compare(compare::Args),
    /// Run CPU and hardware test programs, and report each test
    Conform(conform::Args),
    /// Say which original ROMs can be found, and which are missing
    Roms(roms::Args),
    /// Print the completion script for a shell
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
    /// Print the manual page, in roff
    Man,
}

impl Cli {
    pub(crate) fn run(self) -> Result<ExitCode> {
        match self.command {
            None => Self::parse_from(["typein", "run"]).run(),
            Some(Command::Run(args)) => run::run(&args),
            Some(Command::Debug(args)) => debug::run(&args),
            Some(Command::Check(args)) => check::run(&args),
            Some(Command::List(args)) => list::run(&args),
            Some(Command::Convert(args)) => convert::run(&args),
            Some(Command::Compare(args)) => compare::run(&args),
            Some(Command::Conform(args)) => conform::run(&args),
            Some(Command::Roms(args)) => roms::run(&args),
            Some(Command::Completions { shell }) => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "typein", &mut script);
                console::print(&script)?;
                Ok(ExitCode::SUCCESS)
            }
            Some(Command::Man) => {
                console::print(&manual()?)?;
                Ok(ExitCode::SUCCESS)
            }
        }
    }
}

/// One page for the command and all its subcommands.
fn manual() -> Result<Vec<u8>> {
    let mut command = Cli::command().disable_help_subcommand(true);
    command.build();
    let mut page = Vec::new();
    let top = clap_mangen::Man::new(command.clone());
    top.render_title(&mut page)?;
    top.render_name_section(&mut page)?;
    top.render_synopsis_section(&mut page)?;
    let examples = EXAMPLES.trim_start_matches("Examples:").replace('-', "\\-");
    page.extend(format!(".SH EXAMPLES\n.nf{examples}\n.fi\n").bytes());
    for subcommand in command.get_subcommands() {
        let man = clap_mangen::Man::new(subcommand.clone());
        let mut section = Vec::new();
        man.render_synopsis_section(&mut section)?;
        man.render_description_section(&mut section)?;
        man.render_options_section(&mut section)?;
        let title = subcommand.get_name().to_uppercase();
        let subsections = String::from_utf8(section)?.replace(".SH ", ".SS ");
        page.extend(format!(".SH \"TYPEIN {title}\"\n{subsections}").bytes());
    }
    Ok(page)
}
