//! Jumps, subroutines, conditions, and starting and stopping a program.

use super::calls::Kernal;
use super::errors::{self, Error};
use super::{expression, loops, parameters, program, prompt, statement, text};
use crate::builtin::system::{Step, System};
use crate::builtin::traps::Trap;
use crate::costs::basic::Flow;
use crate::sysvar::MSGFLG;
use crate::token::Token;
use crate::workspace::{
    ACCUMULATOR, BYTE_VALUE, CONTINUE_LINE, CONTINUE_TEXT, CURRENT_LINE, FOUND, PROGRAM_START,
    TEXT_POINTER, WORD, rom,
};

pub(super) const TRAPS: &[Trap] = &[
    Trap::new(0xA82C, "test STOP key", test_stop_key),
    Trap::new(0xA831, "END", |system| halt(system, false)),
    Trap::new(0xA857, "CONT", cont),
    Trap::new(0xA871, "RUN", run),
    Trap::new(0xA883, "GOSUB", gosub),
    Trap::new(0xA897, "run from line", go_on_at_line),
    Trap::new(0xA8A3, "go to line in LINNUM", go_to_word),
    Trap::new(0xA8BC, "go to line in LINNUM, from the first", |system| {
        let start = system.get(PROGRAM_START);
        go_to_word_from(system, start)
    }),
    Trap::new(0xA8C5, "go to line at LOWTR", go_to_found),
    Trap::new(0xA8D2, "RETURN", return_from_gosub),
    Trap::new(0xA928, "IF", |system| system.then(expression::evaluate, CONDITION_KNOWN)),
    Trap::new(0xA940, "THEN", |system| text::current(system).and_then(|_| consequence(system))),
    Trap::new(0xA94B, "ON", |system| system.then(parameters::byte, CHOICE_KNOWN)),
    STOP,
    CLEARED_FOR_RUN,
    ARRIVED,
    GOTO,
    CONDITION_KNOWN,
    THEN_PASSED,
    CHOICE_KNOWN,
];

pub(super) fn test_stop_key(system: &mut System) -> Step {
    Kernal::TestStopKey.then(system, STOP)
}

/// The KERNAL reports the STOP key with the flags that the end of a statement has.
const STOP: Trap = Trap::new(0xA82F, "STOP", |system| {
    let is_break = system.cpu().p.carry();
    halt(system, is_break)
});

fn halt(system: &mut System, is_break: bool) -> Step {
    if !text::is_at_end(system) {
        return Ok(());
    }
    system.charge(Flow::Halt);
    if !prompt::is_direct(system) {
        let (pointer, line) = (system.get(TEXT_POINTER), system.get(CURRENT_LINE));
        system.set(CONTINUE_TEXT, pointer);
        system.set(CONTINUE_LINE, line);
    }
    system.pull_return();
    if is_break { errors::conclude(system, rom::BREAK) } else { prompt::finish(system) }
}

fn cont(system: &mut System) -> Step {
    if !text::is_at_end(system) {
        return Ok(());
    }
    if system.get(CONTINUE_TEXT.high()) == 0 {
        return Error::CannotContinue.raise(system);
    }
    system.charge(Flow::Continue);
    let (pointer, line) = (system.get(CONTINUE_TEXT), system.get(CONTINUE_LINE));
    system.set(TEXT_POINTER, pointer);
    system.set(CURRENT_LINE, line);
    Ok(())
}

fn run(system: &mut System) -> Step {
    system.charge(Flow::Run);
    system.set(MSGFLG, 0);
    if text::is_at_end(system) {
        program::restart(system)
    } else {
        system.then(program::clear, CLEARED_FOR_RUN)
    }
}

const CLEARED_FOR_RUN: Trap = Trap::new(0xA880, "RUN from line", go_on_at_line);

fn go_on_at_line(system: &mut System) -> Step {
    text::current(system)?;
    system.then(|system| system.enter(GOTO.address), ARRIVED)
}

const ARRIVED: Trap = Trap::new(0xA89D, "arrived at line", statement::next);

pub(super) const GOTO: Trap = Trap::new(0xA8A0, "GOTO", |system| {
    text::line_number(system)?;
    go_to_word(system)
});

/// A later line is sought from the next one, and any other from the first.
fn go_to_word(system: &mut System) -> Step {
    system.charge(Flow::Goto);
    let rest_of_line = text::distance_to(system, 0)?;
    let start = if system.get(WORD) > system.get(CURRENT_LINE) {
        system.charge(Flow::GotoForward);
        system.get(TEXT_POINTER).wrapping_add(u16::from(rest_of_line) + 1)
    } else {
        system.get(PROGRAM_START)
    };
    go_to_word_from(system, start)
}

fn go_to_word_from(system: &mut System, start: u16) -> Step {
    if !program::find_line(system, start)? {
        return Error::UndefinedStatement.raise(system);
    }
    go_to_found(system)
}

fn go_to_found(system: &mut System) -> Step {
    let line = system.get(FOUND);
    system.set(TEXT_POINTER, line.wrapping_sub(1));
    Ok(())
}

/// The frame is the statement's own return address, the text pointer, the line and the token.
fn gosub(system: &mut System) -> Step {
    system.charge(Flow::Gosub);
    expression::require_stack(system, 6)?;
    let (pointer, line) = (system.get(TEXT_POINTER), system.get(CURRENT_LINE));
    system.push_word(pointer);
    system.push_word(line);
    system.push(Token::Gosub.byte());
    go_on_at_line(system)
}

fn return_from_gosub(system: &mut System) -> Step {
    if !text::is_at_end(system) {
        return Ok(());
    }
    system.charge(Flow::Return);
    loops::abandon_all(system);
    if system.pull() != Token::Gosub.byte() {
        return Error::ReturnWithoutGosub.raise(system);
    }
    let (line, pointer) = (system.pull_word(), system.pull_word());
    system.set(CURRENT_LINE, line);
    system.set(TEXT_POINTER, pointer);
    text::skip_statement(system)
}

const CONDITION_KNOWN: Trap = Trap::new(0xA92B, "IF: test", |system| {
    system.charge(Flow::If);
    if text::current(system)? == Token::Goto.byte() {
        return test_condition(system);
    }
    text::require(system, Token::Then.byte())?;
    text::advance_then(system, THEN_PASSED)
});

const THEN_PASSED: Trap = Trap::new(0xA937, "IF: choose", test_condition);

/// Only the exponent is looked at, which a string variable leaves as it was.
fn test_condition(system: &mut System) -> Step {
    if system.get(ACCUMULATOR) == 0 {
        system.charge(Flow::IfFalse);
        return text::skip_line(system);
    }
    text::current(system)?;
    consequence(system)
}

fn consequence(system: &mut System) -> Step {
    if text::is_at_digit(system) {
        system.charge(Flow::ThenLine);
        return system.enter(GOTO.address);
    }
    system.charge(Flow::Then);
    if text::is_at_end(system) { Ok(()) } else { system.later(statement::EXECUTE) }
}

const CHOICE_KNOWN: Trap = Trap::new(0xA94E, "ON: choose", |system| {
    system.charge(Flow::On);
    let command = system.cpu().a;
    if command != Token::Goto.byte() && command != Token::Gosub.byte() {
        return Error::Syntax.raise(system);
    }
    // Counting down from 0 reaches it again at the 256th line number.
    while system.update(BYTE_VALUE, |choice| choice.wrapping_sub(1)) != 0 {
        system.charge(Flow::OnPassed);
        text::advance(system)?;
        text::line_number(system)?;
        if system.cpu().a != b',' {
            return Ok(());
        }
    }
    statement::obey(system, command)
});
