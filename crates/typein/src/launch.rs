//! The arguments that name a file and a machine to run it on.

use std::path::{Path, PathBuf};

use machine::Platform;

use crate::platforms;

/// What to run, and on what.
#[derive(Clone, Default, clap::Args)]
pub(crate) struct Launch {
    /// A listing, tape, disk, snapshot, zip or saved state, or the name of a bundled game
    pub(crate) file: Option<PathBuf>,
    /// The machine, if not the one that the file is for; with no file, start at its prompt
    #[arg(long, short, value_parser = platforms::parser(), ignore_case = true, help_heading = "Machine")]
    pub(crate) machine: Option<&'static dyn Platform>,
    /// The program to start, where the file holds several
    #[arg(long, value_name = "NAME", help_heading = "Machine")]
    pub(crate) program: Option<String>,
    /// Run the original ROMs, from this folder or from where `typein roms` finds them
    #[arg(long, value_name = "DIR", help_heading = "Machine")]
    pub(crate) rom: Option<Option<PathBuf>>,
    /// Replace the character shapes: 768 bytes on the Spectrum, 4096 on the C64
    #[arg(long, value_name = "FILE", help_heading = "Machine")]
    pub(crate) charset: Option<PathBuf>,
    /// Emulate the American C64
    #[arg(long, help_heading = "Machine")]
    pub(crate) ntsc: bool,
    /// Give the Spectrum a Kempston joystick interface
    #[arg(long, help_heading = "Machine")]
    pub(crate) kempston: bool,
    /// Enter Spectrum keywords by one key each, as on the original
    #[arg(long, help_heading = "Machine")]
    pub(crate) one_key: bool,
    /// Pin the moment of RUN, and so the random numbers that are seeded from the clock
    #[arg(long, value_name = "N", help_heading = "Machine")]
    pub(crate) seed: Option<u64>,
    /// The folder for the program's saves, and for states and captures made by hot key [default: the current one]
    #[arg(long, value_name = "DIR", help_heading = "Machine")]
    pub(crate) saves: Option<PathBuf>,
}

impl Launch {
    /// What the game's own files are named after.
    pub(crate) fn name(&self, platform: &dyn Platform) -> String {
        let stem = self.file.as_deref().and_then(Path::file_stem);
        stem.map_or(platform.name().into(), |stem| stem.to_string_lossy().into_owned())
    }

    pub(crate) fn own_file(&self, platform: &dyn Platform, suffix: &str) -> PathBuf {
        self.saves.clone().unwrap_or_default().join(format!("{}.{suffix}", self.name(platform)))
    }
}
