//! The `expect` commands.

use machine::{State, Value};

use super::Session;
use super::halt::report_text;
use crate::Error;
use crate::language::{Expectation, Expression};
use crate::variables::joined;

pub(super) fn state_name(state: State) -> &'static str {
    match state {
        State::Running => "running",
        State::Waiting => "waiting",
        State::Stopped => "stopped",
    }
}

impl Session {
    pub(super) fn expect(&self, expectation: &Expectation) -> Result<(), Error> {
        let status = self.machine().status();
        let report = self.machine().report();
        let error = report.as_ref().filter(|report| report.is_error);
        let outcome = || report.as_ref().map_or("no report".to_owned(), report_text);
        let (holds, expected, found) = match expectation {
            Expectation::Text { text, shown } => {
                let rows = self.machine().screen_text();
                // Joined, so that text is found across the end of a row.
                let holds = rows.concat().contains(text) == *shown;
                let screen = joined(rows.iter().map(|row| row.trim_end()), "\n");
                let expected =
                    format!("{}\"{text}\" on the screen", if *shown { "" } else { "no " });
                (holds, expected, format!("this:\n{}", screen.trim_end()))
            }
            Expectation::Line(line) => {
                (status.line == *line, format!("line {line}"), format!("line {}", status.line))
            }
            Expectation::State(state) => {
                let [expected, found] =
                    [*state, status.state].map(|state| state_name(state).into());
                (status.state == *state, expected, found)
            }
            Expectation::Error(text) => {
                let holds = error.is_some_and(|error| plain(&error.message).contains(&plain(text)));
                let with =
                    if text.is_empty() { String::new() } else { format!(" with \"{text}\"") };
                (holds, format!("an error{with}"), outcome())
            }
            Expectation::NoError => (error.is_none(), "no error".to_owned(), outcome()),
            Expectation::Holds(condition) => self.try_condition(condition)?,
        };
        if holds { Ok(()) } else { Err(Error::Expectation { expected, found }) }
    }

    fn try_condition(&self, condition: &Expression) -> Result<(bool, String, String), Error> {
        let scope = self.scope();
        let (holds, found) = match condition.holds(scope) {
            Ok(holds) => {
                let shown = |part: &Expression| -> Result<String, Error> {
                    let value: Value = part.value(scope)?;
                    Ok(format!("{part} = {value}"))
                };
                let parts = condition.unknowns().into_iter().filter_map(|part| shown(part).ok());
                (holds, Some(joined(parts, ", ")).filter(|parts| !parts.is_empty()))
            }
            Err(missing @ Error::UnknownVariable(_)) => (false, Some(format!("that {missing}"))),
            Err(error) => return Err(error),
        };
        Ok((holds, condition.to_string(), found.unwrap_or_else(|| "it false".to_owned())))
    }
}

/// Messages differ in case between machines, and the C64 doubles a space.
fn plain(message: &str) -> String {
    joined(message.split_whitespace(), " ").to_lowercase()
}
