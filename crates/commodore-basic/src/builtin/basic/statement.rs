//! The way from one statement to the next, and the choice of a statement's routine.

use super::errors::Error;
use super::{assignment, flow, prompt, text};
use crate::builtin::system::{Step, System};
use crate::builtin::traps::Trap;
use crate::costs::basic::Flow;
use crate::sysvar::{ISTOP, STKEY};
use crate::token::Token;
use crate::workspace::{
    CONTINUE_TEXT, CURRENT_LINE, LINE_BUFFER_PAGE, STATEMENT_VECTOR, TEXT_POINTER, rom,
};

pub(super) const TRAPS: &[Trap] = &[
    Trap::new(0xA7AE, "next statement", next),
    Trap::new(0xA7E1, "start statement", start),
    Trap::new(0xA7EF, "obey A", |system| {
        let first = system.cpu().a;
        obey(system, first)
    }),
    Trap::new(0xA7F3, "obey command number A", |system| {
        let token = system.cpu().a | 0x80;
        obey(system, token)
    }),
    NOT_STOPPED,
    FETCH,
    FETCHED,
    FINISHED,
    EXECUTE,
];

/// Goes on with the statement after the text pointer, unless STOP is held.
pub(super) fn next(system: &mut System) -> Step {
    const KERNAL_STOP_TEST: u16 = 0xF6ED;
    const STOP_HELD: u8 = 0x7F;
    if system.get(ISTOP) != KERNAL_STOP_TEST || system.get(STKEY) == STOP_HELD {
        return system.then(flow::test_stop_key, NOT_STOPPED);
    }
    system.charge(Flow::StopTestSkipped);
    cross_separator(system)
}

const NOT_STOPPED: Trap = Trap::new(0xA7B1, "cross to statement", cross_separator);

fn cross_separator(system: &mut System) -> Step {
    let pointer = system.get(TEXT_POINTER);
    if pointer.to_le_bytes()[1] != LINE_BUFFER_PAGE {
        system.set(CONTINUE_TEXT, pointer);
    }
    match system.read(pointer) {
        b':' => {}
        0 => {
            let [_, link_high] = system.bytes_at(pointer.wrapping_add(1));
            if link_high == 0 {
                return prompt::finish(system);
            }
            system.charge(Flow::Line);
            let line = system.word_at(pointer.wrapping_add(3));
            system.set(CURRENT_LINE, line);
            system.set(TEXT_POINTER, pointer.wrapping_add(4));
        }
        _ => return Error::Syntax.raise(system),
    }
    start(system)
}

/// Starts the statement that follows the text pointer.
pub(super) fn start(system: &mut System) -> Step {
    system.through(STATEMENT_VECTOR, FETCH)
}

const FETCH: Trap =
    Trap::new(0xA7E4, "fetch statement", |system| text::advance_then(system, FETCHED));

const FETCHED: Trap = Trap::new(0xA7E7, "call statement", |system| {
    if text::is_at_end(system) {
        system.charge(Flow::EmptyStatement);
        return system.later(FINISHED);
    }
    system.charge(Flow::Statement);
    system.call(EXECUTE.address, FINISHED.address)
});

const FINISHED: Trap = Trap::new(0xA7EA, "statement finished", next);

/// A step always ends before this, which is where statements are counted.
pub(super) const EXECUTE: Trap = Trap::new(0xA7ED, "execute statement", |system| {
    if !text::is_at_end(system) {
        let first = system.cpu().a;
        obey(system, first)?;
    }
    system.return_into(FINISHED)
});

/// Runs the statement that begins with a character or token.
pub(super) fn obey(system: &mut System, first: u8) -> Step {
    match Token::from_byte(first) {
        Some(Token::Go) => {
            text::advance(system)?;
            text::expect(system, Token::To.byte())?;
            system.enter(flow::GOTO.address)
        }
        Some(token) if token.is_command() => {
            system.charge(Flow::Keyword);
            let entry = rom::COMMANDS + 2 * u16::from(first - Token::End.byte());
            let routine = system.word_at(entry).wrapping_add(1);
            text::advance_resumably(system, routine)?;
            system.enter(routine)
        }
        _ if first.is_ascii() => {
            system.charge(Flow::ImpliedLet);
            system.enter(assignment::LET.address)
        }
        _ => Error::Syntax.raise(system),
    }
}
