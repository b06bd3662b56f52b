//! What a machine tells its host of the program on it.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::{Fault, LineNumber, Report, State, Status, Warning};

/// A program that warns in a loop must not fill the host's memory.
const MOST_WARNINGS: usize = 16;

/// The statement count, the waits, the last report, and the keys that a host has typed ahead.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Progress {
    status: Status,
    report: Option<Report>,
    fault: Option<Fault>,
    typed: VecDeque<u8>,
    #[serde(skip)]
    warnings: Vec<Warning>,
    #[serde(skip)]
    warnings_taken: usize,
}

impl Progress {
    /// For [`Machine::status`](crate::Machine::status).
    #[inline]
    pub fn status(&self) -> Status {
        if self.typed.is_empty() {
            self.status
        } else {
            Status { state: State::Running, ..self.status }
        }
    }

    /// Counts a program statement that is about to start.
    #[inline]
    pub fn count_statement(&mut self, line: LineNumber) -> Status {
        self.status.state = State::Running;
        self.status.statement.0 = self.status.statement.0.wrapping_add(1);
        self.status.line = line;
        self.report = None;
        self.status
    }

    /// Notes that a wait for a key has begun or ended, and says whether that is news.
    #[inline]
    pub fn set_state(&mut self, state: State) -> bool {
        std::mem::replace(&mut self.status.state, state) != state
    }

    /// For [`Machine::report`](crate::Machine::report).
    pub fn report(&self) -> Option<&Report> {
        self.report.as_ref()
    }

    /// Notes how a program or command has ended.
    pub fn set_report(&mut self, report: Report) {
        self.report = Some(report);
    }

    /// What has stopped the machine for good.
    #[inline]
    pub fn fault(&self) -> Option<&Fault> {
        self.fault.as_ref()
    }

    /// Stops the machine for good.
    pub fn set_fault(&mut self, fault: Fault) {
        self.fault = Some(fault);
    }

    /// For [`Machine::type_codes`](crate::Machine::type_codes).
    pub fn type_codes(&mut self, codes: &[u8]) {
        self.typed.extend(codes);
    }

    /// Whether a typed code is queued.
    #[inline]
    pub fn has_typed(&self) -> bool {
        !self.typed.is_empty()
    }

    /// Takes a typed code for the firmware's key buffer, which ends any wait.
    pub fn take_typed(&mut self) -> Option<u8> {
        let code = self.typed.pop_front()?;
        self.status.state = State::Running;
        Some(code)
    }

    /// Tells the user something, once.
    pub fn warn(&mut self, warning: Warning) {
        if self.warnings.len() < MOST_WARNINGS && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// For [`Machine::take_warnings`](crate::Machine::take_warnings).
    pub fn take_warnings(&mut self) -> Vec<Warning> {
        let taken = std::mem::replace(&mut self.warnings_taken, self.warnings.len());
        self.warnings[taken..].to_vec()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wait_with_a_key_queued_is_running() {
        let mut progress = Progress::default();
        assert!(progress.set_state(State::Waiting));
        assert!(!progress.set_state(State::Waiting));
        progress.type_codes(b"a");
        assert_eq!(progress.status().state, State::Running);
        assert_eq!(progress.take_typed(), Some(b'a'));
        assert!(progress.set_state(State::Waiting));
    }

    #[test]
    fn a_warning_is_given_once() {
        let mut progress = Progress::default();
        progress.warn(Warning::TapeFull);
        assert_eq!(progress.take_warnings(), [Warning::TapeFull]);
        progress.warn(Warning::TapeFull);
        assert!(progress.take_warnings().is_empty());
    }
}
