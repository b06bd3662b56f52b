//! From a tokenised program to text as zmakebas reads it.

use std::fmt::Write;

use machine::listing::Diagnostics;
use machine::listing::text::{Directive, Piece, SourceLine, spell, write_hex_directive};

use super::hidden;
use super::keys::{self, Keys};
use super::program::{NO_START, Program};
use super::scan::{decimal_length, scan};
use super::words::{Knowledge, Vocabulary};
use crate::token::{NUMBER_MARK, Token};

/// The whole of a program. Only a `verbatim` text is sure to read back the same.
pub(super) fn list(program: &Program, verbatim: bool) -> String {
    let mut text = format!("#program {}", list_name(&program.name)).trim_end().to_owned() + "\n";
    if program.start_line != NO_START {
        let _ = writeln!(text, "#autostart {}", program.start_line);
    }
    if verbatim {
        let _ = writeln!(text, "#typein {}", Directive::VERBATIM);
    }
    for &(number, body) in &program.lines {
        let _ = writeln!(text, "{}", format!("{number} {}", list_line(body)).trim_end());
    }
    write_hex_directive(&mut text, '#', "append", program.appended);
    write_hex_directive(&mut text, '#', "variables", program.variables);
    if let Some(offset) = program.odd_offset {
        let _ = writeln!(text, "#typein variables-at {offset}");
    }
    text
}

fn list_name(name: &[u8]) -> String {
    let end = name.iter().rposition(|&code| code != b' ').map_or(0, |last| last + 1);
    let spell = |(index, &code): (usize, &u8)| match (code, keys::write(code)) {
        (b' ', _) if index == 0 => keys::write_raw(code),
        (_, text) if index + 1 == end && text.ends_with(' ') => keys::write_raw(code),
        (_, text) => text,
    };
    name[..end].iter().enumerate().map(spell).collect()
}

/// The body of one line, without its `ENTER`, spaced as by `LIST`, with escapes for all that is
/// not plain ASCII.
pub(crate) fn list_line(body: &[u8]) -> String {
    let mut lister = Lister { rest: body, pieces: Vec::new(), is_in_heading: false };
    while let Some(&byte) = lister.rest.first() {
        lister.step(byte);
    }
    let vocabulary = Vocabulary { knowledge: Knowledge::Verbatim, ..Vocabulary::default() };
    let read = |text: &str| {
        let source = SourceLine::detached(text);
        let scanned = scan(&Keys::read(&source, false).keys, &vocabulary);
        hidden::store(&source, scanned, &mut Diagnostics::default()).bytes
    };
    spell(body, lister.pieces, keys::write_raw, read)
}

struct Lister<'a> {
    rest: &'a [u8],
    pieces: Vec<Piece>,
    /// Between `DEF FN` and the end of its parameters.
    is_in_heading: bool,
}

impl Lister<'_> {
    fn step(&mut self, byte: u8) {
        let at = |index: usize| self.rest.get(index).copied().unwrap_or(0);
        let digits = decimal_length(at);
        let parameter = 1 + usize::from(at(1) == b'$');
        if let Some(token) = Token::from_byte(byte) {
            self.keyword(token);
        } else if byte == b'"' {
            let length = self.rest[1..].iter().position(|&byte| byte == b'"');
            self.text(length.map_or(self.rest.len(), |length| length + 2));
        } else if digits > 0 {
            self.valued(digits, hidden::decimal(&self.rest[..digits]));
        } else if byte.is_ascii_alphabetic() && self.is_in_heading && at(parameter) == NUMBER_MARK {
            self.valued(parameter, Some(hidden::placeholder(typed(&self.rest[parameter - 1..]))));
        } else if byte.is_ascii_alphabetic() {
            self.plain(self.rest.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count());
        } else if byte == NUMBER_MARK {
            self.raw(6);
        } else if byte <= b' ' {
            self.raw(1 + keys::parameters(byte));
        } else {
            self.is_in_heading &= byte != b')';
            self.push(1, keys::write(byte));
        }
    }

    fn push(&mut self, length: usize, text: String) {
        self.pieces.push(Piece { length, text });
        self.rest = &self.rest[length..];
    }

    fn plain(&mut self, length: usize) {
        self.push(length, String::from_utf8_lossy(&self.rest[..length]).into_owned());
    }

    fn raw(&mut self, length: usize) {
        let length = length.min(self.rest.len());
        self.push(length, self.rest[..length].iter().map(|&byte| keys::write_raw(byte)).collect());
    }

    /// A string or a remark. Spaces that end the line would be lost.
    fn text(&mut self, length: usize) {
        let kept = self.rest.len() - length;
        let padding = self.rest[..length].iter().rev().take_while(|&&byte| byte == b' ').count();
        while self.rest.len() > kept {
            if kept == 0 && self.rest.len() <= padding {
                self.raw(1);
            } else {
                self.push(1, keys::write(self.rest[0]));
            }
        }
    }

    /// Characters and the hidden bytes after them, which are shown if they are not as `usual`.
    fn valued(&mut self, length: usize, usual: Option<[u8; 5]>) {
        let Some([NUMBER_MARK, value @ ..]) = self.rest.get(length..length + 6) else {
            return self.plain(length);
        };
        let mut text = String::from_utf8_lossy(&self.rest[..length]).into_owned();
        if usual.is_none_or(|usual| usual != value) {
            text += &keys::write_hidden(value);
        }
        self.push(length + 6, text);
    }

    fn keyword(&mut self, token: Token) {
        let last = self.pieces.last().and_then(|piece| piece.text.bytes().next_back());
        let is_word = token.spelling().starts_with(|c: char| c.is_ascii_alphabetic());
        let is_set_off = token.has_leading_space()
            || (is_word && last.is_some_and(|c| c.is_ascii_alphanumeric()));
        let before = if is_set_off && last != Some(b' ') { " " } else { "" };
        let after = if token.has_trailing_space() { " " } else { "" };
        self.push(1, format!("{before}{}{after}", token.spelling()));
        match token {
            Token::Rem => self.text(self.rest.len()),
            Token::DefFn => self.is_in_heading = true,
            Token::Bin => {
                let digits = self.rest.iter().take_while(|digit| b"01".contains(digit)).count();
                if self.rest.get(digits) == Some(&NUMBER_MARK) && self.rest.len() >= digits + 6 {
                    self.valued(digits, hidden::binary(&self.rest[..digits]));
                }
            }
            _ => {}
        }
    }
}

/// Stored bytes without the hidden ones.
fn typed(mut stored: &[u8]) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        while stored.first() == Some(&NUMBER_MARK) {
            stored = stored.get(6..)?;
        }
        stored.split_off_first().copied()
    })
}
