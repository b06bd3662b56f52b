//! BASIC as text.

use super::{ContainerError, Diagnostic, Span};

/// The longest line of text that is read, in bytes. A `REM` that fills the memory with machine
/// code is shorter.
pub(crate) const LONGEST_TEXT_LINE: usize = 1 << 19;

/// One machine's BASIC as people write it down.
pub trait Dialect: Sync {
    /// Tokenises and proof-reads a listing in any convention. A faulty line is kept, as nearly as
    /// it can be. `name` is the program's, on a machine that stores one, unless the text gives it.
    fn tokenise(&self, text: &str, name: &str) -> Result<Tokenised, TextError>;

    /// A program file as printable text, from which [`Dialect::tokenise`] makes the same bytes.
    fn list(&self, file: &[u8]) -> Result<String, ContainerError>;
}

/// A listing, read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tokenised {
    /// The program as a [`Containers::program_extension`](super::Containers::program_extension) file.
    pub file: Vec<u8>,
    /// Where each of its lines stands in the text.
    pub lines: Vec<Place>,
    /// What is wrong or doubtful, in the order of the text.
    pub diagnostics: Vec<Diagnostic>,
    /// How well the text fits this machine.
    pub evidence: Evidence,
}

/// Where a line of the program stands in its text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// Its line number.
    pub number: u16,
    /// All of it, number included.
    pub span: Span,
    /// Whether this BASIC would refuse it.
    pub is_faulty: bool,
}

/// What speaks for a machine, besides the want of faulty lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Evidence {
    /// Addresses, escapes and headers that belong to this machine alone.
    pub marks: usize,
    /// Habits of its programmers that others share less often.
    pub habits: usize,
}

/// Why a text is not a listing at all.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum TextError {
    #[error("it has no numbered BASIC lines")]
    NoLines,
    #[error(
        "it uses labels or has no line numbers (text line {line}), so it is input for a \
         preprocessor such as zmakebas -l, VS64 or C64List; open what that tool makes of it"
    )]
    Preprocessor { line: usize },
    #[error("it is a hex dump for an entry program such as MLX (text line {line}), not BASIC")]
    HexDump { line: usize },
    #[error("text line {line} is longer than the limit of {LONGEST_TEXT_LINE} bytes")]
    LineTooLong { line: usize },
    #[error("the program is larger than the machine's memory")]
    TooLarge,
}
