//! One line of a listing, and where each of its characters came from.

use super::rows::{Row, is_blank, is_invisible};
use crate::listing::Span;

/// A numbered line, put together from its rows, with a word processor's punctuation made plain.
#[derive(Clone, Debug, Default)]
pub struct SourceLine {
    /// Its line number.
    pub number: u16,
    /// Where the number stands.
    pub number_span: Span,
    /// All that follows the number and the spaces after it.
    pub text: String,
    /// For each byte of `text`, the start and length of the character that it came from.
    origins: Vec<(u32, u8)>,
    pub(super) is_in_string: bool,
}

impl SourceLine {
    pub(super) fn numbered(number: u16, number_span: Span) -> Self {
        Self { number, number_span, ..Self::default() }
    }

    /// A line that stands in no file.
    pub fn detached(text: &str) -> Self {
        let mut line = Self::default();
        line.append(Row { text, start: 0, ordinal: 0, is_prose: false });
        line
    }

    /// Where a range of [`SourceLine::text`] stands in the file.
    pub fn locate(&self, range: Span) -> Span {
        match self.origins.get(range) {
            Some(found @ [(start, _), ..]) => {
                let (last, length) = found[found.len() - 1];
                *start as usize..last as usize + usize::from(length)
            }
            _ => self.span().end..self.span().end,
        }
    }

    /// Where all of it stands.
    pub fn span(&self) -> Span {
        let end = self.origins.last().map(|&(start, length)| start as usize + usize::from(length));
        self.number_span.start..end.unwrap_or(self.number_span.end)
    }

    pub(super) fn append(&mut self, row: Row) {
        for (offset, character) in row.text.char_indices() {
            let mut buffer = [0; 4];
            let plain = plain(character).unwrap_or_else(|| character.encode_utf8(&mut buffer));
            self.is_in_string ^= plain == "\"";
            self.push(plain, ((row.start + offset) as u32, character.len_utf8() as u8));
        }
    }

    fn push(&mut self, text: &str, origin: (u32, u8)) {
        self.text.push_str(text);
        self.origins.resize(self.text.len(), origin);
    }

    /// Adds text that the file only implies.
    pub(super) fn imply(&mut self, text: &str) {
        self.push(text, (self.span().end as u32, 0));
    }

    pub(super) fn truncate(&mut self, length: usize) {
        self.text.truncate(length);
        self.origins.truncate(length);
    }

    pub(super) fn trim_end(&mut self) {
        self.truncate(self.text.trim_end_matches(is_blank).len());
    }

    pub(super) fn ends_with_then(&self) -> bool {
        let text = self.text.trim_end().as_bytes();
        text[text.len().saturating_sub(4)..].eq_ignore_ascii_case(b"THEN")
    }
}

/// What was typed, for the characters that word processors and web pages put in its place.
fn plain(character: char) -> Option<&'static str> {
    Some(match character {
        '“' | '”' | '„' | '‟' | '″' => "\"",
        '‘' | '’' | '‚' | '′' | '´' => "'",
        '‹' => "<",
        '›' => ">",
        '≤' => "<=",
        '≥' => ">=",
        '≠' => "<>",
        '\u{2010}'..='\u{2015}' | '−' => "-",
        '…' => "...",
        '×' | '∗' => "*",
        'Ø' => "0",
        '\t' => return None,
        _ if is_invisible(character) => "",
        _ if character.is_whitespace() => " ",
        _ => return None,
    })
}
