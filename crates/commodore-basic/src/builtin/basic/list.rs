//! `LIST`.
//!
//! [`FOUND`] points to the line and Y into it, as hooks on the list vector expect.

use super::errors::Error;
use super::{flow, output, program, prompt, text};
use crate::builtin::system::{Step, System};
use crate::builtin::traps::Trap;
use crate::costs::basic::Editing;
use crate::token::{PI, Token};
use crate::variable::Var;
use crate::workspace::{FOUND, LIST_VECTOR, PROGRAM_START, QUOTE_FLAG, TARGET, WORD, rom};

pub(super) const TRAPS: &[Trap] = &[
    Trap::new(0xA69C, "LIST", list),
    Trap::new(0xA6BD, "list up to LINNUM", list_range),
    Trap::new(0xA6EF, "LIST: last letter", |system| {
        let letter = system.cpu().a;
        resume_line(system, letter)
    }),
    Trap::new(0xA717, "LIST: vector", |system| system.through(LIST_VECTOR, BYTE)),
    Trap::new(0xA724, "LIST: keyword", keyword),
    LINE,
    NOT_STOPPED,
    ON_NEW_ROW,
    NUMBER_WRITTEN,
    CHARACTER,
    CHARACTER_WRITTEN,
    NEXT_BYTE,
    BYTE,
    LETTER_WRITTEN,
    NEXT_LETTER,
];

/// Keeps Y while a number or keyword is written.
const PLACE_IN_LINE: Var<u8> = TARGET.low();

/// Anything that is not a range is left for the end of the statement to object to, but nothing
/// is looked at after an open end.
fn list(system: &mut System) -> Step {
    let dash = Token::Minus.byte();
    if !text::is_at_digit(system) && !text::is_at_end(system) && system.cpu().a != dash {
        return Ok(());
    }
    text::line_number(system)?;
    let start = system.get(PROGRAM_START);
    program::find_line(system, start)?;
    let mut is_open_ended = false;
    if text::current(system)? == dash {
        text::advance(system)?;
        is_open_ended = !text::is_at_digit(system);
        text::line_number(system)?;
    }
    if !is_open_ended && !text::is_at_end(system) {
        return Ok(());
    }
    system.pull_return();
    list_range(system)
}

fn list_range(system: &mut System) -> Step {
    system.update(WORD, |last| if last == 0 { u16::MAX } else { last });
    system.later(LINE)
}

const LINE: Trap = Trap::new(0xA6C9, "LIST: line", |system| {
    system.charge(Editing::ListLine);
    system.set(QUOTE_FLAG, 1);
    system.cpu().y = 1;
    if system.read_at(FOUND, 1) == 0 {
        return prompt::finish(system);
    }
    system.then(flow::test_stop_key, NOT_STOPPED)
});

const NOT_STOPPED: Trap =
    Trap::new(0xA6D4, "LIST: new row", |system| system.then(output::newline, ON_NEW_ROW));

/// Y is trusted to be as it was, which is how `POKE 808,234` scrambles listings.
const ON_NEW_ROW: Trap = Trap::new(0xA6D7, "LIST: number", |system| {
    let last = system.cpu().y.wrapping_add(2);
    let number = [last.wrapping_sub(1), last].map(|index| system.read_at(FOUND, index));
    let number = u16::from_le_bytes(number);
    if number > system.get(WORD) {
        return prompt::finish(system);
    }
    system.set(PLACE_IN_LINE, last);
    system.then(|system| output::line_number(system, number), NUMBER_WRITTEN)
});

const NUMBER_WRITTEN: Trap = Trap::new(0xA6ED, "LIST: space", |system| resume_line(system, b' '));

fn resume_line(system: &mut System, character: u8) -> Step {
    system.cpu().y = system.get(PLACE_IN_LINE);
    system.cpu().a = character & 0x7F;
    system.later(CHARACTER)
}

const CHARACTER: Trap = Trap::new(0xA6F3, "LIST: character", |system| {
    system.charge(Editing::ListCharacter);
    let character = system.cpu().a;
    system.then(|system| output::character(system, character), CHARACTER_WRITTEN)
});

const CHARACTER_WRITTEN: Trap = Trap::new(0xA6F6, "LIST: note quote", |system| {
    if system.cpu().a == b'"' {
        system.update(QUOTE_FLAG, |flag| !flag);
    }
    system.go_on(NEXT_BYTE)
});

const NEXT_BYTE: Trap = Trap::new(0xA700, "LIST: next byte", |system| {
    let Some(index) = system.cpu().y.checked_add(1) else { return prompt::finish(system) };
    system.cpu().y = index;
    let byte = system.read_at(FOUND, index);
    if byte != 0 {
        system.load_a(byte);
        return system.through(LIST_VECTOR, BYTE);
    }
    let line = system.get(FOUND);
    let next = system.word_at(line);
    system.set(FOUND, next);
    if next < 0x100 { prompt::finish(system) } else { system.later(LINE) }
});

const BYTE: Trap = Trap::new(0xA71A, "LIST: byte", |system| {
    let byte = system.cpu().a;
    if byte.is_ascii() || byte == PI || system.get(QUOTE_FLAG) >= 0x80 {
        system.later(CHARACTER)
    } else {
        keyword(system)
    }
});

/// Bytes past the last token count on round the table.
fn keyword(system: &mut System) -> Step {
    let place = system.cpu().y;
    system.set(PLACE_IN_LINE, place);
    let mut before = u8::MAX;
    for _ in Token::End.byte()..system.cpu().a {
        let length = (1..=u8::MAX)
            .find(|&length| system.get(rom::KEYWORDS.plus(before.wrapping_add(length))) >= 0x80);
        let Some(length) = length else { return system.hang() };
        system.charge_times(Editing::ListLetterPassed, length.into());
        before = before.wrapping_add(length);
    }
    system.cpu().y = before;
    system.later(NEXT_LETTER)
}

const NEXT_LETTER: Trap = Trap::new(0xA737, "LIST: next letter", |system| {
    let index = system.cpu().y.wrapping_add(1);
    system.cpu().y = index;
    match system.get(rom::KEYWORDS.plus(index)) {
        last @ 0x80.. => resume_line(system, last),
        letter => system.then(|system| output::character(system, letter), LETTER_WRITTEN),
    }
});

/// The 0 that ends the table, which a shifted L in a `REM` reaches, stops the listing.
const LETTER_WRITTEN: Trap = Trap::new(0xA740, "LIST: letter written", |system| {
    if system.cpu().a == 0 { Error::Syntax.raise(system) } else { system.later(NEXT_LETTER) }
});
