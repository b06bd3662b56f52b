//! `INPUT`, `GET` and `READ`, which all assign items of text to a list of variables.

use super::calls::Kernal;
use super::errors::{self, Error};
use super::strings::{self, Delimiters};
use super::{accumulator, assignment, files, operand, output, parameters, prompt, text, variables};
use crate::builtin::system::{Step, System};
use crate::builtin::traps::Trap;
use crate::costs::basic::InOut;
use crate::token::Token;
use crate::workspace::{
    CHANNEL, CONTINUE_TEXT, CURRENT_LINE, DATA_LINE, DATA_POINTER, DIRECT_MODE, INPUT_POINTER,
    INPUT_SOURCE, INTEGER_FLAG, LINE_BUFFER, PARKED_TEXT_POINTER, TARGET, TEXT_POINTER, rom,
};

pub(super) const TRAPS: &[Trap] = &[
    Trap::new(0xAB7B, "GET", get),
    Trap::new(0xABA5, "INPUT#", |system| system.then(parameters::byte, INPUT_FILE_KNOWN)),
    Trap::new(0xABBF, "INPUT", input),
    Trap::new(0xACF4, "say EXTRA IGNORED", |system| output::message(system, rom::EXTRA_IGNORED)),
    Trap::new(0xABF9, "prompt and read line", ask),
    Trap::new(0xAC06, "READ", |system| {
        system.charge(InOut::Read);
        let data = system.get(DATA_POINTER);
        assign_list(system, Source::Data, data)
    }),
    GET_FILE_KNOWN,
    GET_KEYS,
    GOT,
    INPUT_FILE_KNOWN,
    INPUT_FILE_SELECTED,
    INPUT_LINE,
    ASK_AGAIN,
    LINE_ENTERED,
    INPUT_ABANDONED,
    QUESTION_ASKED,
    ASK_FOR_MORE,
    NEXT_VARIABLE,
    VARIABLE_FOUND,
    KEY_FETCHED,
    MORE_ENTERED,
    SEEK_DATA,
    ITEM_ASSIGNED,
    REDO,
];

/// Where items come from, as [`INPUT_SOURCE`] holds it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Source {
    Line = 0x00,
    Key = 0x40,
    Data = 0x98,
}

impl Source {
    fn current(system: &mut System) -> Self {
        match system.get(INPUT_SOURCE) {
            0x80.. => Self::Data,
            0x40.. => Self::Key,
            _ => Self::Line,
        }
    }
}

/// Items are read from the character after the one pointed to.
const BEFORE_BUFFER: u16 = LINE_BUFFER.address - 1;

fn is_from_file(system: &mut System) -> bool {
    system.get(CHANNEL) != 0
}

/// Reads the comma after the file number in X, and takes input from that file.
fn select_file(system: &mut System, next: Trap) -> Step {
    system.charge(InOut::Channel);
    text::expect(system, b',')?;
    let file = system.cpu().x;
    system.set(CHANNEL, file);
    system.then(|system| errors::checked(system, Kernal::SelectInput), next)
}

fn get(system: &mut System) -> Step {
    prompt::forbid_direct(system)?;
    if system.cpu().a == b'#' {
        system.then(parameters::next_byte, GET_FILE_KNOWN)
    } else {
        system.go_on(GET_KEYS)
    }
}

const GET_FILE_KNOWN: Trap =
    Trap::new(0xAB88, "GET#: select", |system| select_file(system, GET_KEYS));

const GET_KEYS: Trap = Trap::new(0xAB92, "GET: variables", |system| {
    system.charge(InOut::Get);
    let terminator = LINE_BUFFER.plus(1);
    system.set(terminator, 0);
    system.then(|system| assign_list(system, Source::Key, terminator.address), GOT)
});

const GOT: Trap = Trap::new(0xABA0, "GET: finish", |system| {
    if is_from_file(system) { files::reset_channels(system) } else { Ok(()) }
});

const INPUT_FILE_KNOWN: Trap =
    Trap::new(0xABA8, "INPUT#: select", |system| select_file(system, INPUT_FILE_SELECTED));

const INPUT_FILE_SELECTED: Trap = Trap::new(0xABB2, "INPUT#: read", |system| {
    system.then(INPUT_LINE.routine, files::RESET_CHANNELS)
});

fn input(system: &mut System) -> Step {
    if system.cpu().a != b'"' {
        return system.go_on(INPUT_LINE);
    }
    operand::string_literal(system)?;
    text::expect(system, b';')?;
    system.then(output::string, INPUT_LINE)
}

const INPUT_LINE: Trap = Trap::new(0xABCE, "INPUT: line", |system| {
    system.charge(InOut::Input);
    prompt::forbid_direct(system)?;
    system.write(BEFORE_BUFFER, b',');
    system.later(ASK_AGAIN)
});

const ASK_AGAIN: Trap = Trap::new(0xABD6, "INPUT: ask", |system| system.then(ask, LINE_ENTERED));

/// An empty line from the keyboard leaves the variables as they are; from a file it is skipped.
const LINE_ENTERED: Trap = Trap::new(0xABD9, "INPUT: line entered", |system| {
    const TIMED_OUT: u8 = 0x02;
    let from_file = is_from_file(system);
    if from_file && files::status(system) & TIMED_OUT != 0 {
        system.then(files::reset_channels, INPUT_ABANDONED)
    } else if system.get(LINE_BUFFER) != 0 {
        assign_list(system, Source::Line, BEFORE_BUFFER)
    } else if from_file {
        system.later(ASK_AGAIN)
    } else {
        text::skip_statement(system)
    }
});

const INPUT_ABANDONED: Trap = Trap::new(0xABE7, "INPUT: give up", text::skip_statement);

fn ask(system: &mut System) -> Step {
    if is_from_file(system) {
        prompt::read_line(system)
    } else {
        system.then(output::question_mark, QUESTION_ASKED)
    }
}

const QUESTION_ASKED: Trap =
    Trap::new(0xAC00, "INPUT: gap", |system| system.then(output::gap, prompt::READ_LINE));

fn assign_list(system: &mut System, source: Source, items: u16) -> Step {
    system.set(INPUT_SOURCE, source as u8);
    system.set(INPUT_POINTER, items);
    system.go_on(NEXT_VARIABLE)
}

const NEXT_VARIABLE: Trap =
    Trap::new(0xAC15, "input: variable", |system| system.then(variables::locate, VARIABLE_FOUND));

/// While an item is read, the text pointer is lent to it.
const VARIABLE_FOUND: Trap = Trap::new(0xAC18, "input: find item", |system| {
    system.charge(InOut::Item);
    let target = system.ay();
    system.set(TARGET, target);
    let (program, items) = (system.get(TEXT_POINTER), system.get(INPUT_POINTER));
    system.set(PARKED_TEXT_POINTER, program);
    system.set(TEXT_POINTER, items);
    text::current(system)?;
    if !text::is_at_end(system) {
        return assign_item(system);
    }
    match Source::current(system) {
        Source::Data => system.go_on(SEEK_DATA),
        Source::Key => {
            system.charge(InOut::GetKey);
            system.push_return(KEY_FETCHED.address);
            // What is in the key buffer depends on the time.
            system.later(files::GET_KEY)
        }
        Source::Line if is_from_file(system) => system.go_on(ASK_FOR_MORE),
        Source::Line => system.then(output::question_mark, ASK_FOR_MORE),
    }
});

const KEY_FETCHED: Trap = Trap::new(0xAC38, "GET: key", |system| {
    let key = system.cpu().a;
    system.set(LINE_BUFFER, key);
    assign_from_buffer(system)
});

const ASK_FOR_MORE: Trap =
    Trap::new(0xAC4A, "INPUT: ask for more", |system| system.then(ask, MORE_ENTERED));

const MORE_ENTERED: Trap = Trap::new(0xAC4D, "INPUT: more entered", assign_from_buffer);

fn assign_from_buffer(system: &mut System) -> Step {
    system.set(TEXT_POINTER, BEFORE_BUFFER);
    assign_item(system)
}

const SEEK_DATA: Trap = Trap::new(0xACB8, "READ: seek DATA", |system| {
    const STATEMENTS_PER_STEP: usize = 64;
    for _ in 0..STATEMENTS_PER_STEP {
        system.charge(InOut::DataSought);
        let mut distance = text::distance_to(system, b':')?;
        let separator = system.get(TEXT_POINTER).wrapping_add(distance.into());
        if system.read(separator) == 0 {
            let [_, link_high, line @ ..] = system.bytes_at::<4>(separator.wrapping_add(1));
            if link_high == 0 {
                return Error::OutOfData.raise(system);
            }
            system.charge(InOut::DataLine);
            system.set(DATA_LINE, u16::from_le_bytes(line));
            distance = distance.wrapping_add(4);
        }
        text::skip(system, distance.wrapping_add(1));
        if text::current(system)? == Token::Data.byte() {
            return assign_item(system);
        }
    }
    system.later(SEEK_DATA)
});

/// Assigns the item after the text pointer to the [`TARGET`].
fn assign_item(system: &mut System) -> Step {
    const UNQUOTED: Delimiters = [b':', b','];
    const VERBATIM: Delimiters = [0; 2];
    let separator = system.get(TEXT_POINTER);
    let first = text::advance(system)?;
    if !accumulator::holds_string(system) {
        accumulator::parse(system)?;
        let is_integer = system.get(INTEGER_FLAG) >= 0x80;
        assignment::store_number(system, is_integer)?;
        return system.go_on(ITEM_ASSIGNED);
    }
    system.charge(InOut::StringItem);
    let at = system.get(TEXT_POINTER);
    let (start, delimiters) = match first {
        _ if Source::current(system) == Source::Key => (separator.wrapping_add(1), VERBATIM),
        b'"' => (at.wrapping_add(1), strings::QUOTED),
        _ => (at, UNQUOTED),
    };
    let end = strings::literal(system, start, delimiters)?;
    system.set(TEXT_POINTER, end);
    system.then(assignment::store_string, ITEM_ASSIGNED)
}

const ITEM_ASSIGNED: Trap = Trap::new(0xAC91, "input: after item", |system| {
    if text::current(system)? != b',' && !text::is_at_end(system) {
        return reject_item(system);
    }
    let (items, program) = (system.get(TEXT_POINTER), system.get(PARKED_TEXT_POINTER));
    system.set(INPUT_POINTER, items);
    system.set(TEXT_POINTER, program);
    text::current(system)?;
    if !text::is_at_end(system) {
        system.charge(InOut::NextItem);
        text::expect(system, b',')?;
        return system.later(NEXT_VARIABLE);
    }
    if Source::current(system) == Source::Data {
        system.set(DATA_POINTER, items);
    } else if system.read(items) != 0 && !is_from_file(system) {
        return output::message(system, rom::EXTRA_IGNORED);
    }
    Ok(())
});

/// Bad `DATA` is blamed on its own line, and a bad key on none.
fn reject_item(system: &mut System) -> Step {
    let blamed = match Source::current(system) {
        Source::Data => system.get(DATA_LINE),
        Source::Key => u16::from_le_bytes([Source::Key as u8, DIRECT_MODE]),
        Source::Line if is_from_file(system) => return Error::FileData.raise(system),
        Source::Line => {
            return system.then(|system| output::message(system, rom::REDO_FROM_START), REDO);
        }
    };
    system.set(CURRENT_LINE, blamed);
    Error::Syntax.raise(system)
}

const REDO: Trap = Trap::new(0xAB72, "INPUT: redo", |system| {
    let statement = system.get(CONTINUE_TEXT);
    system.set(TEXT_POINTER, statement);
    Ok(())
});
