//! What a driver is given.

use machine::Platform;
use sha2::{Digest, Sha256};

/// A file that may hold tests.
#[derive(Clone, Debug)]
pub struct File {
    /// What to call it.
    pub name: String,
    /// Its content.
    pub bytes: Vec<u8>,
}

/// Gives a platform's original ROM images if the user has asked for them, or says why it cannot.
pub type RomSource<'a> = &'a dyn Fn(&dyn Platform) -> Result<Option<Vec<Vec<u8>>>, String>;

/// Why a file cannot be run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Error {
    #[error("it is not a test program that typein knows; describe it with --cpu and --pass-at")]
    Unknown,
    #[error("it looks like {suite}, but {cause}")]
    Unusable { suite: &'static str, cause: String },
    #[error("{0} runs only on the original ROMs; give them with --rom")]
    NeedsOriginalRoms(&'static str),
    #[error("{0}")]
    Roms(String),
    #[error("{0}")]
    BadImage(&'static str),
}

pub(crate) struct Input<'a> {
    pub(crate) file: &'a File,
    /// Every file that was given, this one included.
    pub(crate) others: &'a [File],
    pub(crate) roms: RomSource<'a>,
}

impl Input<'_> {
    /// The original ROMs, if the user has given any.
    pub(crate) fn roms(&self, platform: &dyn Platform) -> Result<Option<Vec<Vec<u8>>>, Error> {
        (self.roms)(platform).map_err(Error::Roms)
    }
}

pub(crate) fn sha256(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}

pub(crate) fn contains(bytes: &[u8], text: &str) -> bool {
    bytes.windows(text.len()).any(|window| window == text.as_bytes())
}
