//! Writing characters, strings and line numbers to the current channel.

use super::calls::Kernal;
use super::{accumulator, errors, strings};
use crate::builtin::system::{Step, System};
use crate::builtin::traps::Trap;
use crate::costs::basic::InOut;
use crate::number::Float;
use crate::variable::Var;
use crate::workspace::{CHANNEL, CURRENT_LINE, INDEX, NUMERAL_BUFFER, rom};

pub(super) const TRAPS: &[Trap] = &[
    Trap::new(0xAAD7, "write new line", newline),
    Trap::new(0xAB1E, "write text at AY", message_at_ay),
    Trap::new(0xBDDA, "write text at AY", message_at_ay),
    Trap::new(0xAB21, "write string", string),
    Trap::new(0xAB24, "write A bytes at INDEX", |system| {
        let length = system.cpu().a;
        characters(system, length)
    }),
    Trap::new(0xAB25, "write X bytes at INDEX", |system| {
        let length = system.cpu().x;
        characters(system, length)
    }),
    Trap::new(0xAB3B, "write gap", gap),
    Trap::new(0xAB3F, "write space", |system| stored_character(system, rom::FILE_GAP)),
    Trap::new(0xAB42, "write cursor right", |system| stored_character(system, rom::SCREEN_GAP)),
    Trap::new(0xAB45, "write question mark", question_mark),
    Trap::new(0xAB47, "write A", write_a),
    Trap::new(0xBDC2, "write IN and line", in_line),
    Trap::new(0xBDCD, "write number in AX", |system| {
        let number = u16::from_le_bytes([system.cpu().x, system.cpu().a]);
        line_number(system, number)
    }),
    Trap::new(0xBDD1, "write number in accumulator's top", |system| {
        let number = (accumulator::get(system).mantissa >> 16) as u16;
        line_number(system, number)
    }),
    Trap::new(0xBDD7, "write accumulator", unsigned_numeral),
    Trap::new(0xE10C, "write A, checked", |system| errors::checked(system, Kernal::WriteCharacter)),
    CHARACTER_WRITTEN,
    RETURN_WRITTEN,
    LINE_ENDED,
    NEXT_CHARACTER,
    STRING_CHARACTER_WRITTEN,
    IN_WRITTEN,
];

/// Keeps A, X and Y.
pub(super) fn character(system: &mut System, code: u8) -> Step {
    system.cpu().a = code;
    write_a(system)
}

fn write_a(system: &mut System) -> Step {
    system.charge(InOut::Character);
    Kernal::WriteCharacter.then(system, CHARACTER_WRITTEN)
}

const CHARACTER_WRITTEN: Trap = Trap::new(0xAB4A, "character written", |system| {
    errors::check_kernal_result(system)?;
    let code = system.cpu().a;
    system.test(code);
    Ok(())
});

fn stored_character(system: &mut System, place: Var<u8>) -> Step {
    let code = system.get(place);
    character(system, code)
}

pub(super) fn question_mark(system: &mut System) -> Step {
    stored_character(system, rom::QUESTION_MARK)
}

/// A space in a file; on the screen, a move that leaves what is there.
pub(super) fn gap(system: &mut System) -> Step {
    system.charge(InOut::Gap);
    let is_screen = system.get(CHANNEL) == 0;
    stored_character(system, if is_screen { rom::SCREEN_GAP } else { rom::FILE_GAP })
}

pub(super) fn newline(system: &mut System) -> Step {
    system.charge(InOut::Newline);
    system.then(|system| character(system, b'\r'), RETURN_WRITTEN)
}

/// Files numbered from 128 get a line feed too.
const RETURN_WRITTEN: Trap = Trap::new(0xAADC, "write line feed", |system| {
    if system.get(CHANNEL) >= 0x80 {
        return system.then(|system| character(system, b'\n'), LINE_ENDED);
    }
    system.go_on(LINE_ENDED)
});

const LINE_ENDED: Trap = Trap::new(0xAAE5, "new line written", |system| {
    let inverted = !system.cpu().a;
    system.load_a(inverted);
    Ok(())
});

/// Writes the text at an address, up to a 0 or a quote.
pub(super) fn message(system: &mut System, text: u16) -> Step {
    strings::literal(system, text, strings::QUOTED)?;
    string(system)
}

pub(super) fn message_at_ay(system: &mut System) -> Step {
    let text = system.ay();
    message(system, text)
}

/// Writes the string value, and always yields.
pub(super) fn string(system: &mut System) -> Step {
    let length = strings::take_value(system).length;
    characters(system, length)
}

/// X counts the characters that are left, and Y those that are done.
fn characters(system: &mut System, length: u8) -> Step {
    system.charge(InOut::String);
    (system.cpu().x, system.cpu().y) = (length, 0);
    system.later(NEXT_CHARACTER)
}

/// Each character is a step, so that text appears at the original's pace.
const NEXT_CHARACTER: Trap = Trap::new(0xAB28, "write next character", |system| {
    if system.cpu().x == 0 {
        system.test(0);
        return Ok(());
    }
    system.charge(InOut::StringCharacter);
    let index = system.cpu().y;
    let code = system.read_at(INDEX, index);
    system.then(|system| character(system, code), STRING_CHARACTER_WRITTEN)
});

const STRING_CHARACTER_WRITTEN: Trap = Trap::new(0xAB30, "count character", |system| {
    let cpu = system.cpu();
    (cpu.x, cpu.y) = (cpu.x.wrapping_sub(1), cpu.y.wrapping_add(1));
    cpu.p.set_carry(cpu.a >= b'\r');
    system.later(NEXT_CHARACTER)
});

/// Writes ` IN ` and the current line's number.
pub(super) fn in_line(system: &mut System) -> Step {
    system.then(|system| message(system, rom::IN), IN_WRITTEN)
}

const IN_WRITTEN: Trap = Trap::new(0xBDC9, "write current line", |system| {
    let line = system.get(CURRENT_LINE);
    line_number(system, line)
});

pub(super) fn line_number(system: &mut System, number: u16) -> Step {
    system.charge(InOut::LineNumber);
    let number = Float::from_u16(number, system);
    accumulator::set(system, number);
    unsigned_numeral(system)
}

fn unsigned_numeral(system: &mut System) -> Step {
    accumulator::write_numeral(system, NUMERAL_BUFFER - 1)?;
    message(system, NUMERAL_BUFFER)
}
