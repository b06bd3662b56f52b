//! The program's lines, and the places in them that the interpreter remembers.

use machine::{LineNumber, ListedLine, Place};

use super::Memory;
use crate::address::Address;
use crate::sysvar::{DATADD, ERR_SP, PPC, PROG, RAMTOP, SUBPPC, VARS};
use crate::text::list_line;
use crate::token::{ENTER, NUMBER_MARK, Token};

/// The first byte of a variable is at least this, and that of a line is less.
const END_OF_PROGRAM: u8 = 0x40;
/// The high byte of the entry at the bottom of the `GO SUB` stack.
const END_OF_CALLS: u8 = 0x3E;

pub(super) struct Line {
    pub(super) number: LineNumber,
    pub(super) start: Address,
    pub(super) end: Address,
}

pub(super) fn lines(memory: Memory<'_>) -> impl Iterator<Item = Line> {
    let limit = memory.pointer(VARS);
    let line_at = move |start: Address| {
        (start < limit && memory.byte(start) < END_OF_PROGRAM).then(|| Line {
            number: LineNumber(memory.word(start).swap_bytes()),
            start,
            end: Address(start.0.saturating_add(4).saturating_add(memory.word(start + 2)))
                .min(limit),
        })
    };
    std::iter::successors(line_at(memory.pointer(PROG)), move |line| line_at(line.end))
}

impl Line {
    pub(super) fn listed(&self, memory: Memory) -> ListedLine {
        let body = memory.bytes(self.start + 4, (self.end - self.start).saturating_sub(4));
        let body = body.strip_suffix(&[ENTER]).unwrap_or(&body);
        let shown = |statement: &[u8]| {
            let indent = statement.iter().take_while(|&&byte| byte == b' ').count();
            list_line(&statement[indent..]).trim().to_owned() + " "
        };
        let mut statements: Vec<String> = statements(body).into_iter().map(shown).collect();
        statements.last_mut().map(String::pop);
        ListedLine { number: self.number, statements }
    }
}

/// Cuts a line where the interpreter counts a new statement.
fn statements(body: &[u8]) -> Vec<&[u8]> {
    let (mut statements, mut start, mut index, mut quoted) = (Vec::new(), 0, 0, false);
    while let Some(&byte) = body.get(index) {
        index += 1;
        match byte {
            b'"' => quoted = !quoted,
            _ if quoted => {}
            NUMBER_MARK => index += 5,
            _ if byte == Token::Rem.byte() => break,
            _ if byte == b':' || byte == Token::Then.byte() => {
                statements.push(&body[start..index]);
                start = index;
            }
            _ => {}
        }
    }
    statements.push(&body[start..]);
    statements
}

/// None for a command typed at the prompt.
fn place_of(line: u16, statement: u8) -> Option<Place> {
    let in_program = line.to_be_bytes()[0] < END_OF_PROGRAM;
    in_program
        .then(|| Place { line: LineNumber(line), statement: statement.saturating_sub(1).into() })
}

pub(super) fn place(memory: Memory) -> Option<Place> {
    place_of(memory.word(PPC.address()), memory.byte(SUBPPC.address()))
}

pub(super) fn data_line(memory: Memory) -> Option<LineNumber> {
    let pointer = memory.pointer(DATADD);
    let line = lines(memory).find(|line| (line.start..line.end).contains(&pointer))?;
    // `RESTORE` leaves the pointer at the end of whatever line comes before.
    let passed = memory.bytes(line.start + 4, (pointer - line.start).saturating_sub(4));
    let is_data =
        |statement: &&[u8]| statement.trim_ascii_start().starts_with(&[Token::Data.byte()]);
    statements(&passed).iter().any(is_data).then_some(line.number)
}

pub(super) fn calls(memory: Memory) -> Vec<Place> {
    let top = memory.pointer(RAMTOP);
    // `INPUT` and the editor each stack a handler of their own, under the previous `ERR SP`.
    let outer = |&handler: &Address| {
        Some(Address(memory.word(handler + 2))).filter(|&outer| outer > handler && outer <= top)
    };
    let handler = std::iter::successors(Some(memory.pointer(ERR_SP)), outer).last();
    ((handler.unwrap_or(top) + 2).0..top.0)
        .step_by(3)
        .map(Address)
        .take_while(|&entry| memory.byte(entry + 1) != END_OF_CALLS)
        // An entry holds the statement to return to, which is the one after the call.
        .filter_map(|entry| place_of(memory.word(entry), memory.byte(entry + 2).wrapping_sub(1)))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colons_in_strings_numbers_and_remarks_do_not_end_a_statement() {
        let pieces: [&[u8]; 3] = [b"\xFA58\x0E\0\0:\0\0\xCB", b"\xF5\":\":", b"\xEA a: \"b"];
        assert_eq!(statements(&pieces.concat()), pieces);
    }
}
