//! The `typein` command: everything that touches the host's files, window, sound and terminal.
//!
//! It knows the machines only through [`machine::Platform`]. It is a library so that the
//! end-to-end tests can build the same binary:
//!
//! ```no_run
//! fn main() -> std::process::ExitCode {
//!     typein::main()
//! }
//! ```

mod capture;
mod check;
mod cli;
mod compare;
mod conform;
mod console;
mod convert;
mod debug;
mod files;
mod game;
mod headless;
mod host;
mod launch;
mod list;
mod open;
mod platforms;
mod roms;
mod run;
mod saves;
mod state_file;
#[cfg(feature = "window")]
mod window;

use std::process::ExitCode;

use clap::Parser;

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    cli::Cli::parse().run().unwrap_or_else(|error| console::report_failure(&error))
}

/// Opens and proof-reads any bytes, and returns all that would be printed of them.
#[cfg(fuzzing)]
pub fn proof_read(bytes: &[u8]) -> anyhow::Result<Vec<u8>> {
    let opened = open::open_bytes(bytes.to_vec(), "fuzz".as_ref(), None, None)?;
    match &opened.listing {
        Some(listing) => listing.report(false),
        None => opened.listed()?.report(false),
    }
}
