//! From whatever file a user has to a machine and a medium for it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use machine::{LineNumber, Platform};

use crate::{files, platforms};

/// A file, ready for [`Platform::start`].
pub(crate) struct Opened {
    pub(crate) platform: &'static dyn Platform,
    pub(crate) medium: Vec<u8>,
    /// The program to start, if the medium holds several.
    pub(crate) program: Option<String>,
    /// The file on the host; none for a bundled game.
    pub(crate) path: Option<PathBuf>,
}

impl Opened {
    /// Shows the user the source of a line that has gone wrong, on standard error.
    pub(crate) fn show_line(&self, _line: LineNumber) {}
}

/// Opens a file or bundled game, with any warnings on standard error.
pub(crate) fn open(
    file: &Path,
    platform: Option<&'static dyn Platform>,
    program: Option<&str>,
) -> Result<Opened> {
    let medium = files::read(file)?;
    let knows = |platform: &&dyn Platform| platform.containers().identify(&medium).is_some();
    let platform = platform
        .or_else(|| platforms::ALL.iter().copied().find(knows))
        .with_context(|| format!("{}: it is in no known format", file.display()))?;
    Ok(Opened { platform, medium, program: program.map(str::to_owned), path: Some(file.into()) })
}
