//! From a text as people save it to its numbered lines.

use super::directive::is_verbatim_directive;
use super::look_alike::misread_number;
use super::rows::{Numbered, Row, is_blank, refuse_hex_dump, rows};
use super::source_line::SourceLine;
use super::wrap::{Wrap, starts_line};
use crate::listing::{Diagnostic, Diagnostics, Span, TextError};

/// A shorter row was not broken for want of room.
const NARROWEST_PAGE: usize = 24;
/// Each try at joining reads the whole line again, so there is an end to trying.
const LONGEST_WRAPPED_LINE: usize = 400;

/// What [`Source::read`] must know of a dialect.
pub trait Layout {
    /// Whether a trimmed row is a comment or a header.
    fn is_aside(&self, row: &str) -> bool;
    /// Whether a final backslash joins the next row.
    fn joins_at_backslash(&self) -> bool;
    /// Whether the text begins as a statement does.
    fn begins_statement(&self, text: &str) -> bool;
    /// Whether the text is statements without a fault.
    fn is_statement(&self, text: &str) -> bool;
    /// The highest line number that memory can hold.
    fn highest_number(&self) -> u16;
}

/// A listing's lines, in the order of the text.
#[derive(Debug, Default)]
pub struct Source<'a> {
    /// The numbered lines.
    pub lines: Vec<SourceLine>,
    /// The comments and headers.
    pub asides: Vec<Aside<'a>>,
}

/// A comment or a header.
#[derive(Clone, Debug)]
pub struct Aside<'a> {
    /// The row, trimmed.
    pub text: &'a str,
    /// Where it stands.
    pub span: Span,
    /// The index in [`Source::lines`] of the line that follows it.
    pub next_line: usize,
}

impl<'a> Source<'a> {
    /// Finds the lines, and warns of all that it leaves out.
    pub fn read(
        text: &'a str,
        layout: &dyn Layout,
        diagnostics: &mut Diagnostics,
    ) -> Result<Self, TextError> {
        if u32::try_from(text.len()).is_err() {
            return Err(TextError::TooLarge);
        }
        let mut rows = rows(text)?;
        let is_verbatim = rows.iter().any(|row| is_verbatim_directive(row.trim().text));
        if !is_verbatim {
            refuse_hex_dump(&rows)?;
            mark_titles(&mut rows, layout);
        }
        let mut reader = Reader {
            layout,
            diagnostics,
            wrap: if is_verbatim { None } else { Wrap::detect(&rows, layout) },
            source: Source::default(),
            open_row: None,
            notes: None,
            stray_statements: Vec::new(),
            label: None,
        };
        rows.iter().for_each(|&row| reader.take(row));
        reader.end_notes();

        let lines = reader.source.lines.len();
        let strays = reader.stray_statements.len();
        let is_unnumbered = strays > lines && strays * 3 > rows.len() - reader.source.asides.len();
        match (reader.label, reader.stray_statements.first()) {
            (Some(line), Some(_)) => Err(TextError::Preprocessor { line }),
            (None, Some(&line)) if is_unnumbered => Err(TextError::Preprocessor { line }),
            _ if lines == 0 && !is_verbatim => Err(TextError::NoLines),
            _ => Ok(reader.source),
        }
    }
}

/// Marks as prose the rows above the program that merely begin with a digit: `3D MAZE`, `1. Type`.
fn mark_titles(rows: &mut [Row], layout: &dyn Layout) {
    let is_code = |row: &Row| {
        let is_sound = |body: &str| layout.begins_statement(body) && layout.is_statement(body);
        !row.is_prose && row.numbered().is_some_and(|row| is_sound(row.body.text))
    };
    // Notes are short; beyond them a faulty line is only a faulty line.
    let Some(first) = rows.iter().take(200).position(is_code) else { return };
    let (mut next_number, mut next_ordinal) =
        (rows[first].numbered().map_or(0, |row| row.number), rows[first].ordinal);
    let is_statement_like = |row: &Numbered| {
        row.body.text.contains(['"', '=']) || layout.begins_statement(row.body.text)
    };
    let start = rows[..first].iter().position(|row| {
        row.numbered().is_some_and(|row| row.number < next_number && is_statement_like(&row))
    });
    if let Some(start) = start {
        next_number = rows[start].numbered().map_or(0, |row| row.number);
        next_ordinal = rows[start].ordinal;
    }
    for row in rows[..start.unwrap_or(first)].iter_mut().rev() {
        let Some(numbered) = row.numbered() else { continue };
        let follows_on = numbered.number < next_number && row.ordinal + 1 == next_ordinal;
        if follows_on && numbered.is_spaced {
            (next_number, next_ordinal) = (numbered.number, row.ordinal);
        } else if numbered.number < next_number || !numbered.body.text.contains(['"', '=', ':']) {
            row.is_prose = true;
        }
    }
}

struct Reader<'a, 'b> {
    layout: &'b dyn Layout,
    diagnostics: &'b mut Diagnostics,
    wrap: Option<Wrap>,
    source: Source<'a>,
    /// The row before this one, if it is part of the last line.
    open_row: Option<Row<'a>>,
    /// The run of rows that is being left out.
    notes: Option<Span>,
    stray_statements: Vec<usize>,
    label: Option<usize>,
}

impl<'a> Reader<'a, '_> {
    fn take(&mut self, row: Row<'a>) {
        let previous = self.open_row.take();
        let trimmed = row.trim();
        if row.is_prose {
            self.leave_out(trimmed);
        } else if previous.is_some_and(|previous| self.join_broken(previous, row)) {
            self.open_row = Some(row);
        } else if trimmed.text.starts_with("#include \"") {
            let message = "this is for a preprocessor; the file that it names is not read";
            self.diagnostics.push(Diagnostic::error(trimmed.span(), message));
        } else if self.layout.is_aside(trimmed.text) {
            self.end_notes();
            let next_line = self.source.lines.len();
            self.source.asides.push(Aside { text: trimmed.text, span: trimmed.span(), next_line });
        } else if let Some(numbered) = row.numbered() {
            self.end_notes();
            self.open_row = self.start_line(numbered).then_some(row);
        } else if let Some(diagnostic) = self.misread_line_number(trimmed) {
            self.end_notes();
            self.diagnostics.push(diagnostic);
        } else if previous.is_some_and(|previous| self.join_retyped(previous, row)) {
            self.open_row = Some(row);
        } else {
            if trimmed.text.starts_with("{:") || is_label(trimmed.text) {
                self.label.get_or_insert(row.ordinal);
            } else if self.layout.is_statement(trimmed.text) {
                self.stray_statements.push(row.ordinal);
            }
            self.leave_out(trimmed);
        }
    }

    fn start_line(&mut self, row: Numbered) -> bool {
        let highest = self.layout.highest_number();
        let Some(number) = u16::try_from(row.number).ok().filter(|&number| number <= highest)
        else {
            let message = "this line is left out, because its number is too high";
            self.diagnostics.push(Diagnostic::error(row.digits, message));
            return false;
        };
        let mut line = SourceLine::numbered(number, row.digits);
        line.append(row.body);
        self.source.lines.push(line);
        true
    }

    fn misread_line_number(&self, row: Row) -> Option<Diagnostic> {
        let (word, body) = row.text.split_once(is_blank)?;
        let number = misread_number(word).filter(|_| self.layout.begins_statement(body.trim()))?;
        let message = "this line is left out, because its number holds a letter";
        let span = row.start..row.start + word.len();
        Some(Diagnostic::error(span, message).with_help(format!("did you mean {number}?")))
    }

    /// Joins a row that a printer or a backslash broke off.
    fn join_broken(&mut self, previous: Row, row: Row) -> bool {
        let Some(line) = self.source.lines.last_mut() else { return false };
        let is_new_line = || starts_line(row, line.number.into(), self.layout);
        let width = previous.width();
        let backslashes =
            previous.trim_end().text.bytes().rev().take_while(|&b| b == b'\\').count();
        if let Some(wrap) = self.wrap
            && (wrap.is_reached_by(width) || (line.is_in_string && row.numbered().is_none()))
            && !is_new_line()
        {
            line.imply(&" ".repeat(wrap.width.saturating_sub(width)));
            line.append(row);
            return true;
        }
        if self.layout.joins_at_backslash() && backslashes % 2 == 1 && !is_new_line() {
            line.trim_end();
            line.truncate(line.text.len() - 1);
            line.append(if line.is_in_string { row } else { row.trim_start() });
            return true;
        }
        false
    }

    /// Joins an unnumbered row that reads as the rest of the line above.
    fn join_retyped(&mut self, previous: Row, row: Row) -> bool {
        let Some(line) = self.source.lines.last_mut() else { return false };
        let rest = SourceLine::detached(row.trim().text);
        let is_code = rest.text.contains(['"', '=', '(', ')', '$', ';'])
            || (rest.text.contains(|c: char| c.is_ascii_digit()) && !rest.text.contains(' '));
        let is_statement = self.layout.is_statement(&rest.text);
        let ending = line.text.trim_end().chars().next_back().unwrap_or(':');
        let awaits_statement = ending == ':' || line.ends_with_then();
        let awaits_operand = ",+-*/(=<>".contains(ending);
        let starts_with_operator = rest.text.starts_with([':', ';', ',', '+', '-', '*', '/']);

        // An editor or a mail program breaks a long line between words.
        let is_word_wrapped = || {
            previous.width() >= NARROWEST_PAGE
                && line.text.len() < LONGEST_WRAPPED_LINE
                && !line.is_in_string
                && (is_code || !self.layout.is_statement(&line.text))
                && self.layout.is_statement(&format!("{} {}", line.text, rest.text))
        };
        let is_next_statement = is_statement && row.is_indented() && !awaits_operand;

        let joint = match () {
            () if line.is_in_string && rest.is_in_string => "",
            () if is_statement && (awaits_statement || rest.text.starts_with(':')) => "",
            () if is_next_statement && line.is_in_string => "\":",
            () if is_next_statement => ":",
            () if is_code && (row.is_indented() || awaits_operand || starts_with_operator) => "",
            () if is_word_wrapped() => "",
            () => return false,
        };
        if !line.is_in_string {
            line.trim_end();
        }
        line.imply(joint);
        line.is_in_string &= joint.is_empty();
        let ends_in_word = line.text.ends_with(|c: char| c.is_ascii_alphanumeric());
        if ends_in_word && !line.is_in_string && !starts_with_operator {
            line.imply(" ");
        }
        line.append(row.trim_start());
        let message = format!("this has no number, and is read as part of line {}", line.number);
        self.diagnostics.push(Diagnostic::doubt(row.trim().span(), message));
        true
    }

    fn leave_out(&mut self, row: Row) {
        let start = self.notes.as_ref().map_or(row.start, |notes| notes.start);
        self.notes = Some(start..row.span().end);
    }

    fn end_notes(&mut self) {
        if let Some(span) = self.notes.take() {
            let message = "this text is not a numbered line, and is left out";
            self.diagnostics.push(Diagnostic::warning(span, message));
        }
    }
}

/// `@name:`, as zmakebas has them.
fn is_label(row: &str) -> bool {
    let name = row.strip_prefix('@').and_then(|rest| rest.split_once(':'));
    name.is_some_and(|(name, _)| !name.is_empty() && !name.contains(' '))
}
