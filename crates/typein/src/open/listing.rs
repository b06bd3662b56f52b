//! A program's text and what the proof-reader made of it, shown as a compiler would.

use anyhow::Result;
use codespan_reporting::diagnostic::{self as report, Label};
use codespan_reporting::files::{Files, SimpleFile};
use codespan_reporting::term::termcolor::Buffer;
use codespan_reporting::term::{self, Config, DisplayStyle};
use machine::LineNumber;
use machine::listing::{Diagnostic, Place, Severity, Span, Tokenised};

use crate::console;

/// Before a run, more warnings than this would scroll the first away.
const MOST_WARNINGS: usize = 10;
const MOST_REPORTED: usize = 200;
/// Text beyond this many bytes is pointed at, but not quoted.
const LONGEST_QUOTE: usize = 2000;

/// A text that has been tokenised.
pub(crate) struct Listing {
    file: SimpleFile<String, String>,
    lines: Vec<Place>,
    diagnostics: Vec<Diagnostic>,
}

impl Listing {
    pub(super) fn new(label: String, text: &str, read: Tokenised) -> Self {
        let file = SimpleFile::new(console::printable(&label), quotable(text));
        Self { file, lines: read.lines, diagnostics: read.diagnostics }
    }

    pub(super) fn is_mostly_sound(&self) -> bool {
        self.lines.iter().filter(|line| line.is_faulty).count() * 2 < self.lines.len()
    }

    pub(crate) fn line_count(&self) -> usize {
        self.lines.len()
    }

    pub(crate) fn count(&self, is_counted: impl Fn(Severity) -> bool) -> usize {
        self.diagnostics.iter().filter(|diagnostic| is_counted(diagnostic.severity)).count()
    }

    /// Prints a line for each error and warning, but not for mere doubts.
    pub(crate) fn warn(&self) {
        let is_serious = |severity| severity > Severity::Doubt;
        let serious = self.diagnostics.iter().filter(|diagnostic| is_serious(diagnostic.severity));
        for diagnostic in serious.take(MOST_WARNINGS) {
            console::warn(format_args!("{}: {}", self.place(&diagnostic.span), diagnostic.message));
        }
        if let more @ 1.. = self.count(is_serious).saturating_sub(MOST_WARNINGS) {
            console::warn(format_args!("and {more} more, which `typein check` shows"));
        }
    }

    /// Where a line of the program stands, and its text.
    pub(crate) fn quote(&self, LineNumber(number): LineNumber) -> Option<String> {
        let line = self.lines.iter().find(|line| line.number == number)?;
        let text = self.file.source().get(line.span.clone())?;
        let text: String = text.trim_end().chars().take(LONGEST_QUOTE).collect();
        let rows = text.replace('\t', " ").replace('\n', "\n   | ");
        Some(format!("  --> {}\n   | {rows}", self.place(&line.span)))
    }

    /// The diagnostics with their source, all the errors before any is passed over for a warning.
    pub(crate) fn report(&self, is_coloured: bool) -> Result<Vec<u8>> {
        let mut shown: Vec<&Diagnostic> = self.diagnostics.iter().collect();
        shown.sort_by_key(|diagnostic| std::cmp::Reverse(diagnostic.severity));
        shown.truncate(MOST_REPORTED);
        shown.sort_by_key(|diagnostic| diagnostic.span.start);

        let mut buffer = if is_coloured { Buffer::ansi() } else { Buffer::no_color() };
        for diagnostic in shown {
            let severity = match diagnostic.severity {
                Severity::Error => report::Severity::Error,
                Severity::Warning | Severity::Doubt => report::Severity::Warning,
            };
            let report = report::Diagnostic::new(severity)
                .with_message(console::printable(&diagnostic.message))
                .with_label(Label::primary((), diagnostic.span.clone()))
                .with_notes_iter(diagnostic.help.iter().map(|help| console::printable(help)));
            let is_quoted = self.quoted_length(&diagnostic.span)? <= LONGEST_QUOTE;
            let display_style = if is_quoted { DisplayStyle::Rich } else { DisplayStyle::Medium };
            let config = Config { display_style, ..Config::default() };
            term::emit_to_write_style(&mut buffer, &config, &self.file, &report)?;
        }
        Ok(buffer.into_inner())
    }

    fn quoted_length(&self, span: &Span) -> Result<usize> {
        let row = |at| self.file.line_range((), self.file.line_index((), at)?);
        Ok(row(span.start)?.len().max(row(span.end)?.len()).max(span.len() / 8))
    }

    /// `game.bas:12:5`.
    fn place(&self, span: &Span) -> String {
        let name = self.file.name();
        let location = self.file.location((), span.start);
        location
            .map_or(name.clone(), |at| format!("{name}:{}:{}", at.line_number, at.column_number))
    }
}

/// The text with every line ending in `\n`, and with a stand-in of the same length for each
/// character that could steer a terminal.
fn quotable(text: &str) -> String {
    let stand_in = |(at, character): (usize, char)| match character {
        '\r' if text[at..].starts_with("\r\n") => ' ',
        '\r' | '\n' => '\n',
        '\t' => '\t',
        '\0'..='\x1F' | '\x7F' => '?',
        '\u{80}'..='\u{9F}' => '¿',
        '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    text.char_indices().map(stand_in).collect()
}
