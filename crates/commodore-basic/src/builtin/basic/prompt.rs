//! `READY.`: reading a line, then running it or putting it into the program.

use super::calls::Kernal;
use super::errors::{self, Error, NO_ERROR};
use super::{output, program, statement, text, tokeniser};
use crate::builtin::system::{Step, System};
use crate::builtin::traps::Trap;
use crate::costs::basic::{Editing, InOut};
use crate::sysvar::MSGFLG;
use crate::workspace::{
    CHANNEL, COUNT, CURRENT_LINE, DIRECT_MODE, ERROR_VECTOR, LINE_BUFFER, PROGRAM_START,
    PROMPT_VECTOR, TEXT_POINTER, rom,
};

pub(super) const TRAPS: &[Trap] = &[
    Trap::new(0xA483, "read command", |system| system.then(read_line, LINE_READ)),
    Trap::new(0xA49C, "enter numbered line", enter_numbered_line),
    Trap::new(0xA49F, "enter line in LINNUM", tokenise_and_enter),
    Trap::new(0xA52A, "clear and link after edit", after_edit),
    Trap::new(0xA560, "read line", read_line),
    Trap::new(0xAACA, "end line at X", end_line),
    Trap::new(0xB3A6, "forbid direct mode", forbid_direct),
    Trap::new(0xE386, "stop without error", finish),
    READY,
    READY_SHOWN,
    PROMPT,
    LINE_READ,
    LINE_BEGUN,
    COMMAND_TOKENISED,
    LINE_TOKENISED,
    OLD_LINE_GONE,
    EDITED,
    READ_LINE,
    NEXT_CHARACTER,
    CHARACTER_READ,
];

pub(super) fn is_direct(system: &mut System) -> bool {
    system.get(CURRENT_LINE.high()) == DIRECT_MODE
}

/// For statements that need the line buffer, or that a later command would have to refer to.
pub(super) fn forbid_direct(system: &mut System) -> Step {
    if is_direct(system) { Error::IllegalDirect.raise(system) } else { Ok(()) }
}

/// Goes to the prompt, by way of the error vector.
pub(super) fn finish(system: &mut System) -> Step {
    system.cpu().x = NO_ERROR;
    system.jump_through(ERROR_VECTOR)
}

pub(super) const READY: Trap = Trap::new(0xA474, "READY", |system| {
    system.charge(Editing::Ready);
    system.then(|system| output::message(system, rom::READY), READY_SHOWN)
});

const READY_SHOWN: Trap = Trap::new(0xA47B, "READY: messages on", |system| {
    const SHOW_PROGRESS: u8 = 0x80;
    system.set(MSGFLG, SHOW_PROGRESS);
    system.later(PROMPT)
});

const PROMPT: Trap = Trap::new(0xA480, "prompt", |system| system.jump_through(PROMPT_VECTOR));

const LINE_READ: Trap = Trap::new(0xA486, "begin line at XY", |system| {
    system.charge(Editing::Command);
    let before_line = system.xy();
    system.set(TEXT_POINTER, before_line);
    text::advance_then(system, LINE_BEGUN)
});

const LINE_BEGUN: Trap = Trap::new(0xA48D, "command or line", |system| {
    if system.cpu().a == 0 {
        return system.later(PROMPT);
    }
    system.set(CURRENT_LINE.high(), DIRECT_MODE);
    if text::is_at_digit(system) {
        enter_numbered_line(system)
    } else {
        system.then(tokeniser::tokenise, COMMAND_TOKENISED)
    }
});

const COMMAND_TOKENISED: Trap = Trap::new(0xA499, "run command", statement::start);

fn enter_numbered_line(system: &mut System) -> Step {
    text::line_number(system)?;
    tokenise_and_enter(system)
}

fn tokenise_and_enter(system: &mut System) -> Step {
    system.then(tokeniser::tokenise, LINE_TOKENISED)
}

const LINE_TOKENISED: Trap = Trap::new(0xA4A2, "replace line", |system| {
    system.charge(Editing::Edit);
    let length = system.cpu().y;
    system.set(COUNT, length);
    let start = system.get(PROGRAM_START);
    if program::find_line(system, start)? {
        program::delete_line(system);
    }
    system.then(program::restart, OLD_LINE_GONE)
});

const OLD_LINE_GONE: Trap = Trap::new(0xA4F0, "insert line", |system| {
    program::relink(system)?;
    if system.get(LINE_BUFFER) == 0 {
        return system.later(PROMPT);
    }
    let length = system.get(COUNT);
    program::insert_line(system, length)?;
    after_edit(system)
});

/// Clears the variables, links the lines, and prompts without `READY.`
pub(super) fn after_edit(system: &mut System) -> Step {
    system.then(program::restart, EDITED)
}

const EDITED: Trap = Trap::new(0xA52D, "link after edit", |system| {
    program::relink(system)?;
    system.later(PROMPT)
});

pub(super) const READ_LINE: Trap = Trap::new(0xAC03, "read line", read_line);

/// Reads up to a carriage return into the buffer. X and Y are left pointing just before it.
pub(super) fn read_line(system: &mut System) -> Step {
    system.charge(InOut::Line);
    system.cpu().x = 0;
    system.later(NEXT_CHARACTER)
}

const NEXT_CHARACTER: Trap = Trap::new(0xA562, "read line: character", |system| {
    system.charge(InOut::LineCharacter);
    system.then(|system| errors::checked(system, Kernal::ReadCharacter), CHARACTER_READ)
});

const CHARACTER_READ: Trap = Trap::new(0xA565, "read line: store", |system| {
    const LONGEST: u8 = 88;
    let (character, length) = (system.cpu().a, system.cpu().x);
    if character == b'\r' {
        return end_line(system);
    }
    system.set(LINE_BUFFER.plus(length), character);
    if length >= LONGEST {
        return Error::StringTooLong.raise(system);
    }
    system.cpu().x = length + 1;
    system.later(NEXT_CHARACTER)
});

fn end_line(system: &mut System) -> Step {
    let length = system.cpu().x;
    system.set(LINE_BUFFER.plus(length), 0);
    system.set_xy(LINE_BUFFER.address - 1);
    if system.get(CHANNEL) == 0 { output::newline(system) } else { Ok(()) }
}
