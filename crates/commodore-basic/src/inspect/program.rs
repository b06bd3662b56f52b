//! The program's lines, and the places in them that the interpreter remembers.

use std::ops::Range;

use machine::{LineNumber, ListedLine, Place};

use super::Memory;
use crate::text::list_line;
use crate::token::Token;
use crate::workspace::{CONTINUE_TEXT, CURRENT_LINE, DATA_POINTER, PROGRAM_START, TEXT_POINTER};

/// A link and a line number.
const HEADER_SIZE: u16 = 4;
/// The high byte of the line number while a typed command runs.
const DIRECT_MODE: u8 = 0xFF;

pub(super) struct Line {
    pub(super) number: LineNumber,
    /// From its link to after its closing zero.
    pub(super) addresses: Range<u16>,
}

/// The lines in the order in which they run, which is by their closing zeros, not their links.
pub(super) fn lines(memory: Memory<'_>) -> impl Iterator<Item = Line> {
    let line_at = move |start: u16| {
        let body = start.checked_add(HEADER_SIZE).filter(|_| memory.byte(start + 1) != 0)?;
        let zero = (body..u16::MAX).find(|&at| memory.byte(at) == 0)?;
        Some(Line { number: LineNumber(memory.word(start + 2)), addresses: start..zero + 1 })
    };
    std::iter::successors(line_at(memory.get(PROGRAM_START)), move |line| {
        line_at(line.addresses.end)
    })
}

impl Line {
    fn body_start(&self) -> u16 {
        self.addresses.start + HEADER_SIZE
    }

    fn body(&self, memory: Memory) -> Vec<u8> {
        memory.bytes(self.body_start(), self.addresses.end - 1 - self.body_start())
    }

    pub(super) fn listed(&self, memory: Memory) -> ListedLine {
        // A listing would write the spaces at the ends of each piece as escapes.
        let shown = |statement: &[u8]| {
            let indent = statement.iter().take_while(|&&byte| byte == b' ').count();
            " ".repeat(indent) + &list_line(statement.trim_ascii())
        };
        let statements = statements(&self.body(memory)).into_iter().map(shown).collect();
        ListedLine { number: self.number, statements }
    }

    /// The index of the statement that an address is in, if it is in this line.
    fn statement_at(&self, address: u16, memory: Memory) -> Option<usize> {
        let offset =
            self.addresses.contains(&address).then(|| address.saturating_sub(self.body_start()))?;
        let body = self.body(memory);
        let statements = statements(&body);
        let ends = statements.iter().scan(0, |end, statement| {
            *end += statement.len();
            Some(*end)
        });
        Some(ends.take_while(|&end| end <= offset.into()).count().min(statements.len() - 1))
    }
}

/// Cuts a line where the interpreter starts a new statement.
fn statements(body: &[u8]) -> Vec<&[u8]> {
    let (mut statements, mut start, mut quoted) = (Vec::new(), 0, false);
    for (next, &byte) in (1..).zip(body) {
        let jumps = || body[next..].trim_ascii_start().first().is_some_and(u8::is_ascii_digit);
        match byte {
            b'"' => quoted = !quoted,
            _ if quoted => {}
            _ if byte == Token::Rem.byte() => break,
            _ if byte == b':' || byte == Token::Then.byte() && !jumps() => {
                statements.push(&body[start..next]);
                start = next;
            }
            _ => {}
        }
    }
    statements.push(&body[start..]);
    statements
}

/// The statement of a line at the first of some addresses that lies in it.
pub(super) fn place_in(line: u16, addresses: &[u16], memory: Memory) -> Option<Place> {
    if line.to_be_bytes()[0] == DIRECT_MODE {
        return None;
    }
    let text = lines(memory).find(|text| text.number.0 == line);
    let statement =
        text.and_then(|text| addresses.iter().find_map(|&at| text.statement_at(at, memory)));
    Some(Place { line: LineNumber(line), statement: statement.unwrap_or(0) })
}

pub(super) fn place(memory: Memory) -> Option<Place> {
    // The text pointer strays into `DATA`, functions and the input buffer; the other stays on the
    // colon before the statement.
    let addresses = [memory.get(TEXT_POINTER), memory.get(CONTINUE_TEXT).wrapping_add(1)];
    place_in(memory.get(CURRENT_LINE), &addresses, memory)
}

pub(super) fn data_line(memory: Memory) -> Option<LineNumber> {
    Some(lines(memory).find(|line| line.addresses.contains(&memory.get(DATA_POINTER)))?.number)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_number_after_then_is_part_of_the_if() {
        let pieces: [&[u8]; 4] = [b"\x8BA\xA7", b"\x99\":\":", b"\x8BB\xA7 10:", b"\x8F A:B"];
        assert_eq!(statements(&pieces.concat()), pieces);
    }
}
