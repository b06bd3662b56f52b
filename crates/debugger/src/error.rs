//! Why a command was refused or failed.

use std::io;

use machine::{AssignmentError, Fault, RegisterError};

/// Why a command was refused or failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Error {
    #[error("there is no command {word:?}; {}", match .nearest {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None => "`help` lists them".to_owned(),
    })]
    UnknownCommand { word: String, nearest: Option<&'static str> },
    #[error("expected {wanted} but found {found}")]
    Syntax { wanted: &'static str, found: String },
    #[error("{problem}; write {usage}")]
    Usage { problem: Box<Error>, usage: String },
    #[error("{what} must be a whole number from {least} to {most}, not {found}")]
    Range { what: &'static str, least: u64, most: u64, found: String },
    #[error("this machine has no key {key:?}; it has {known}")]
    UnknownKey { key: String, known: String },
    #[error("this machine has no key that types {0:?}; give its code as \\xNN")]
    Untypable(char),
    #[error("{0:?} is not a register or a label; hex numbers start with $")]
    UnknownName(String),
    #[error("there is no variable {0}")]
    UnknownVariable(String),
    #[error("{name} has the subscripts ({bounds})")]
    Subscripts { name: String, bounds: String },
    #[error("the program has no line {0}")]
    UnknownLine(u16),
    #[error("there is no breakpoint {0}")]
    UnknownBreakpoint(u64),
    #[error("{0}")]
    Impossible(&'static str),
    #[error(transparent)]
    Register(#[from] RegisterError),
    #[error(transparent)]
    Assignment(#[from] AssignmentError),
    #[error("cannot assemble {text:?}: {cause}")]
    Assembly { text: String, cause: String },
    #[error("{path:?}: {cause}")]
    File { path: String, cause: io::Error },
    #[error("line {line} of {path:?} is not a label in the style of VICE, sjasmplus or pasmo")]
    LabelFile { path: String, line: usize },
    #[error("expected {expected}, found {found}")]
    Expectation { expected: String, found: String },
    #[error(transparent)]
    Fault(#[from] Fault),
    #[error(
        "still running, in line {line}, after {seconds} seconds of the machine's time; \
         `limit SECONDS` allows more"
    )]
    TimeLimit { seconds: u64, line: u16 },
}

impl Error {
    /// The status with which this ends a script: 1 for a failed `expect`, 3 when the machine could
    /// not get where it was sent, and 2 for the rest.
    pub fn exit_status(&self) -> u8 {
        match self {
            Self::Expectation { .. } => 1,
            Self::Fault(_) | Self::TimeLimit { .. } => 3,
            _ => 2,
        }
    }
}

/// An [`Error`] and its place in a script.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {error}")]
pub struct ScriptError {
    /// Counted from 1.
    pub line: usize,
    /// What is wrong there.
    pub error: Error,
}
