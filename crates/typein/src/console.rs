//! What goes to the terminal, and the exit statuses.

use std::cell::RefCell;
use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

/// How a command that ran can fail.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Failure {
    /// The program, test or comparison gave the wrong result.
    WrongResult = 1,
    /// A file, script or argument cannot be used.
    BadInput = 2,
    /// The machine could not get as far as it was asked to.
    Stuck = 3,
}

impl From<Failure> for ExitCode {
    fn from(failure: Failure) -> Self {
        Self::from(failure as u8)
    }
}

/// Text that cannot steer a terminal, whatever file it came from.
pub(crate) fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() && character != '\n' {
            safe.extend(character.escape_default());
        } else {
            safe.push(character);
        }
    }
    safe
}

/// Writes to standard output. Unlike `print!`, it does not panic at a closed pipe.
pub(crate) fn print(bytes: &[u8]) -> io::Result<()> {
    let mut output = io::stdout().lock();
    output.write_all(bytes)?;
    output.flush()
}

/// Writes a line of text to standard output.
pub(crate) fn print_line(line: impl Display) -> io::Result<()> {
    print(printable(&format!("{line}\n")).as_bytes())
}

thread_local! {
    /// Notes that are held back while the debugger has the terminal.
    static DIVERTED: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Keeps notes for [`take_diverted`], until [`end_diversion`].
pub(crate) fn divert() {
    DIVERTED.set(Some(String::new()));
}

pub(crate) fn take_diverted() -> String {
    DIVERTED.with_borrow_mut(|notes| notes.as_mut().map(std::mem::take).unwrap_or_default())
}

pub(crate) fn end_diversion() {
    DIVERTED.take().unwrap_or_default().lines().for_each(note);
}

/// Tells the user something, on standard error.
pub(crate) fn note(message: impl Display) {
    let text = printable(&format!("{message}\n"));
    DIVERTED.with_borrow_mut(|notes| match notes {
        Some(notes) => notes.push_str(&text),
        // There is nowhere left to complain of a closed standard error.
        None => drop(io::stderr().write_all(text.as_bytes())),
    });
}

pub(crate) fn warn(message: impl Display) {
    note(format_args!("warning: {message}"));
}

pub(crate) fn error(message: impl Display) {
    note(format_args!("error: {message:#}"));
}

/// Prints the error that ended a command, and gives its exit status.
pub(crate) fn report_failure(failure: &anyhow::Error) -> ExitCode {
    let kind = failure.downcast_ref::<io::Error>().map(io::Error::kind);
    if kind == Some(io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    error(failure);
    if let Some(error) = failure.downcast_ref::<debugger::Error>() {
        ExitCode::from(error.exit_status())
    } else if failure.is::<machine::Fault>() {
        Failure::Stuck.into()
    } else {
        Failure::BadInput.into()
    }
}
