//! `typein run`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use debugger::Session;

use crate::headless;
use crate::launch::Launch;
use crate::state_file::StateFile;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    pub(crate) launch: Launch,
    /// Open no window and no sound device, and run as fast as possible
    #[arg(long, help_heading = "Automation")]
    headless: bool,
    /// Drive the machine by a script; - is standard input
    #[arg(long, value_name = "FILE", requires = "headless", help_heading = "Automation")]
    pub(crate) script: Option<PathBuf>,
    /// Stop after this many video frames
    #[arg(long, value_name = "N", conflicts_with = "script", help_heading = "Automation")]
    pub(crate) frames: Option<u64>,
    /// Record the picture to a .gif or the sound to a .wav; may be given twice
    #[arg(long, value_name = "FILE", help_heading = "Automation")]
    pub(crate) record: Vec<PathBuf>,
    /// At the end, save the machine, for `typein run FILE` to go on from
    #[arg(long, value_name = "FILE", help_heading = "Automation")]
    save_state: Option<PathBuf>,
    #[cfg(feature = "window")]
    #[command(flatten)]
    pub(crate) window: crate::window::Options,
}

impl Args {
    /// Writes what was asked for at the end of a run.
    pub(crate) fn keep_ending(&self, session: &Session) -> Result<()> {
        self.save_state.as_ref().map_or(Ok(()), |path| StateFile::write(path, session.machine()))
    }
}

pub(crate) fn run(args: &Args) -> Result<ExitCode> {
    if args.headless {
        return headless::run(args);
    }
    #[cfg(feature = "window")]
    return crate::window::play(args).map(|()| ExitCode::SUCCESS);
    #[cfg(not(feature = "window"))]
    anyhow::bail!("this typein was built without a window; use `typein run FILE --headless`")
}
