//! Where the time went, found by replaying the past.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use machine::{Cycles, Limits, LineNumber, State, Stop};
use serde_json::json;

use crate::Reply;
use crate::breakpoints::Moment;
use crate::history::{Cursor, Timeline};

#[derive(Clone, Copy, Default)]
struct Spent {
    cycles: Cycles,
    statements: u64,
}

/// A profile being counted on a copy of the machine.
pub(crate) struct Profile {
    cursor: Cursor,
    end: Cycles,
    lines: BTreeMap<LineNumber, Spent>,
    /// Whether the cursor is at the start of a statement that has not been counted.
    at_statement: bool,
}

impl Profile {
    pub(crate) fn new(from: Cycles, timeline: &Timeline) -> Self {
        let cursor = timeline.copy_at(from.min(timeline.now()));
        let statement = cursor.machine.status().statement;
        let at_statement = timeline.statement_start(statement) == Some(cursor.now());
        Self { cursor, end: timeline.now(), lines: BTreeMap::new(), at_statement }
    }

    /// Replays `span` more, and gives the table once that reaches the present.
    pub(crate) fn advance(&mut self, span: Cycles, timeline: &Timeline) -> Option<Reply> {
        let slice_end = self.end.min(self.cursor.now() + span);
        while self.cursor.now() < slice_end {
            let (from, started) = (Moment::of(self.cursor.machine.as_ref()), self.cursor.now());
            let in_program = from.status.statement.0 > 0 && self.cursor.machine.report().is_none();
            let statement = Some(from.next_statement());
            let limits = Limits { statement, key_wait: true, ..Limits::until(slice_end) };
            let stop = self.cursor.run(&limits, timeline.recording());
            if in_program && from.status.state == State::Running {
                let spent = self.lines.entry(from.status.line).or_default();
                spent.cycles += self.cursor.now() - started;
                spent.statements += u64::from(self.at_statement);
            }
            self.at_statement = from.reached_statement(self.cursor.machine.as_ref());
            if matches!(stop, Stop::Fault(_)) {
                return Some(self.reply());
            }
        }
        (self.cursor.now() >= self.end).then(|| self.reply())
    }

    fn reply(&self) -> Reply {
        const LINES_SHOWN: usize = 15;
        let mut lines: Vec<_> = self.lines.iter().collect();
        lines.sort_by_key(|(_, spent)| Reverse(spent.cycles));
        let total: u64 = lines.iter().map(|(_, spent)| spent.cycles.0).sum();
        let entries = lines.iter().map(|(line, Spent { cycles, statements })| {
            json!({ "line": line, "cycles": cycles, "statements": statements })
        });
        let rows = lines.iter().take(LINES_SHOWN).map(|(line, Spent { cycles, statements })| {
            let share = 100.0 * cycles.0 as f64 / total.max(1) as f64;
            format!("{line:>5} {share:5.1}% {:>12} {statements:>11}", cycles.0)
        });
        let heading = " line  share       cycles  statements".to_owned();
        let json = json!({ "profile": entries.collect::<Vec<_>>() });
        Reply::table(json, [heading].into_iter().chain(rows))
    }
}
