//! The part of proof-reading that is the same in any BASIC.

use std::collections::{BTreeMap, BTreeSet};

use super::Line;
use super::look_alike::{advice, as_digits, misread_number, spelling_advice};
use crate::listing::{Diagnostic, Diagnostics, Severity, Span};

/// Expressions nested deeper than this overflow the machines' own stacks.
pub const MOST_NESTING: usize = 250;

/// The type of an expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Kind {
    Number,
    String,
}

impl Kind {
    /// A fault unless this is the kind wanted. `bytes` are the expression's.
    pub fn must_be(self, wanted: Kind, bytes: Span) -> Result<(), Fault> {
        match (self, wanted) {
            (Kind::String, Kind::Number) => {
                Err(Fault::new(bytes, "expected a number, not a string"))
            }
            (Kind::Number, Kind::String) => {
                Err(Fault::new(bytes, "expected a string, not a number"))
            }
            _ => Ok(()),
        }
    }
}

/// Why a statement cannot run.
#[derive(Clone, Debug)]
pub struct Fault {
    /// The bytes of the line that are at fault.
    pub bytes: Span,
    /// What is wrong.
    pub message: String,
    /// What might put it right.
    pub help: Option<String>,
}

impl Fault {
    /// A fault with no advice.
    pub fn new(bytes: Span, message: impl Into<String>) -> Self {
        Self { bytes, message: message.into(), help: None }
    }

    /// Makes an error of it. A look-alike or a misspelling in the statement, which begins at byte `statement`,
    /// explains it better than any other advice.
    pub fn diagnose(
        self,
        line: &Line,
        statement: usize,
        text: &str,
        keywords: &[&str],
    ) -> Diagnostic {
        let span = line.locate(self.bytes);
        let start = line.locate(statement..statement + 1).start;
        let rest = text.get(span.end..).unwrap_or_default();
        let end = span.end + rest.bytes().take_while(u8::is_ascii_alphanumeric).count();
        let statement = text.get(start..end).unwrap_or_default();
        let help = advice(statement, keywords).or_else(|| spelling_advice(statement, keywords));
        let message = format!("syntax error in line {}: {}", line.number, self.message);
        Diagnostic { help: help.or(self.help), ..Diagnostic::error(span, message) }
    }
}

/// What a program's lines refer to, which can be judged only when all have been seen.
#[derive(Debug, Default)]
pub struct Findings {
    /// The line numbers that are jumped to, and whether the jump can be reached.
    pub jumps: Vec<(u32, Span, bool)>,
    /// The names that are given a value, in capitals.
    pub assigned: BTreeSet<String>,
    /// The names that are read, in capitals, and where each first is.
    pub read: BTreeMap<String, Span>,
}

impl Findings {
    /// Reports the jumps to lines that do not exist.
    pub fn check_jumps(
        &self,
        lines: &[Line],
        severity: Severity,
        help: &str,
        out: &mut Diagnostics,
    ) {
        let numbers: BTreeSet<u32> = lines.iter().map(|line| line.number.into()).collect();
        for (target, span, is_reached) in &self.jumps {
            if !numbers.contains(target) {
                let message = format!("there is no line {target}");
                let severity = if *is_reached { severity } else { Severity::Doubt };
                let diagnostic = Diagnostic::error(span.clone(), message).with_help(help);
                out.push(Diagnostic { severity, ..diagnostic });
            }
        }
    }

    /// The names that are read but never given a value.
    pub fn unassigned(&self) -> impl Iterator<Item = (&String, &Span)> {
        self.read.iter().filter(|(name, _)| !self.assigned.contains(*name))
    }

    /// Doubts each unassigned name that looks like a number or like another name. Returns the rest.
    pub fn check_look_alikes(&self, text: &str, out: &mut Diagnostics) -> Vec<(&String, &Span)> {
        let twins: BTreeMap<String, &String> =
            self.assigned.iter().map(|name| (as_digits(name), name)).collect();
        let mut rest = Vec::new();
        for (name, span) in self.unassigned() {
            let written = text.get(span.clone()).unwrap_or(name);
            let lone_digit = matches!(name.as_str(), "O" | "L" | "I").then(|| as_digits(name));
            let twin = twins.get(&as_digits(name)).filter(|_| name.len() > 1).map(|&t| t.clone());
            match twin.or_else(|| misread_number(name)).or(lone_digit) {
                Some(meant) => out.push(
                    Diagnostic::doubt(span.clone(), format!("`{written}` is never given a value"))
                        .with_help(format!("it looks like {meant}: is that what was printed?")),
                ),
                None => rest.push((name, span)),
            }
        }
        rest
    }

    /// Doubts an unquoted `DATA` item such as `1O0`.
    pub fn check_datum(item: &str, span: Span, out: &mut Diagnostics) {
        if let Some(number) = misread_number(item.trim()) {
            let message = format!("`{}` has a letter among its digits", item.trim());
            out.push(Diagnostic::doubt(span, message).with_help(format!("did you mean {number}?")));
        }
    }
}
