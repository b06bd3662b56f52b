//! Tapes, disks and snapshots.

/// One machine's binary file formats.
pub trait Containers: Sync {
    /// The extension of a file that holds one tokenised program: `prg`.
    fn program_extension(&self) -> &'static str;
    /// Every extension that its formats go by, in lower case.
    fn extensions(&self) -> &'static [&'static str];
    /// Recognises a format by its content, even if the file is damaged further on.
    fn identify(&self, file: &[u8]) -> Option<Identity>;
    /// What a file holds.
    fn contents(&self, file: &[u8]) -> Result<Vec<Entry>, ContainerError>;
    /// The program of that name, or else the first, as a [`Containers::program_extension`] file.
    fn extract(&self, file: &[u8], program: Option<&str>) -> Result<Extracted, ContainerError>;
}

/// A recognised format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Identity {
    /// Its name: `TZX`.
    pub format: &'static str,
    /// What gave it away.
    pub certainty: Certainty,
}

/// How sure an [`Identity`] is, from the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    /// The size or the first bytes fit, as those of another file might.
    Plausible,
    /// A signature, a checksum or a whole structure fits.
    Certain,
}

/// One file or block in a container.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Its name, printable.
    pub name: String,
    /// What it is: `Program`, `Bytes`, `SEQ`.
    pub kind: &'static str,
    /// Its length in bytes.
    pub size: usize,
    /// Whether it can be started.
    pub is_program: bool,
}

/// A program taken out of a container.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Extracted {
    /// The program in a file of its own.
    pub file: Vec<u8>,
    /// What else the container holds.
    pub left_out: Vec<Entry>,
}

/// Why a container cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum ContainerError {
    #[error("it is in no format of this machine")]
    UnknownFormat,
    #[error("damaged {format} file: {cause}")]
    Damaged { format: &'static str, cause: String },
    #[error("{0}")]
    Unsupported(String),
    #[error("it holds no BASIC program")]
    NoProgram,
    #[error("it holds no program named {wanted:?}, only {found:?}")]
    NoSuchProgram { wanted: String, found: Vec<String> },
}
