//! Raising errors, and reporting them.

use super::calls::Kernal;
use super::{output, program, prompt};
use crate::builtin::system::{Step, System};
use crate::builtin::traps::Trap;
use crate::costs::basic::Editing;
use crate::number::MathError;
use crate::workspace::{CHANNEL, ERROR_VECTOR, HEAP_TOP, INDEX, rom};

pub(super) const TRAPS: &[Trap] = &[
    Trap::new(0xA435, "out of memory", |system| Error::OutOfMemory.raise(system)),
    Trap::new(0xA437, "raise error X", |system| system.jump_through(ERROR_VECTOR)),
    Trap::new(0xA8E3, "undefined statement", |system| Error::UndefinedStatement.raise(system)),
    Trap::new(0xAD99, "type mismatch", |system| Error::TypeMismatch.raise(system)),
    Trap::new(0xAF08, "syntax error", |system| Error::Syntax.raise(system)),
    Trap::new(0xB245, "bad subscript", |system| Error::BadSubscript.raise(system)),
    Trap::new(0xB248, "illegal quantity", |system| Error::IllegalQuantity.raise(system)),
    Trap::new(0xB658, "string too long", |system| Error::StringTooLong.raise(system)),
    Trap::new(0xB798, "illegal quantity", |system| Error::IllegalQuantity.raise(system)),
    Trap::new(0xB97E, "overflow", |system| Error::Overflow.raise(system)),
    Trap::new(0xBB8A, "division by zero", |system| Error::DivisionByZero.raise(system)),
    Trap::new(0xE0F9, "raise KERNAL error A", raise_for_kernal),
    Trap::new(0xE1D1, "raise KERNAL error A", raise_for_kernal),
    Trap::new(0xE38B, "error or READY", |system| {
        let is_error = system.cpu().x < NO_ERROR;
        system.later(if is_error { REPORT } else { prompt::READY })
    }),
    Trap::new(0xA445, "report message in page A", |system| {
        let page = system.cpu().a;
        system.set(INDEX.high(), page);
        report_message(system)
    }),
    Trap::new(0xA447, "report message at INDEX", report_message),
    Trap::new(0xA462, "reset stacks and report ERROR", unwind_and_conclude),
    Trap::new(0xA465, "report ERROR", |system| conclude(system, rom::ERROR)),
    Trap::new(0xE391, "READY", |system| system.later(prompt::READY)),
    REPORT,
    CHANNELS_RESET,
    ON_NEW_LINE,
    MARKED,
    MESSAGE_CHARACTER,
    MESSAGE_CHARACTER_SHOWN,
    CONCLUDE,
    SHOW_PLACE,
    KERNAL_RETURNED,
];

/// What the error vector is given when BASIC stops without one.
pub(super) const NO_ERROR: u8 = 0x80;

/// BASIC's errors, by their numbers. Those below 10 are the KERNAL's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Error {
    NextWithoutFor = 10,
    Syntax,
    ReturnWithoutGosub,
    OutOfData,
    IllegalQuantity,
    Overflow,
    OutOfMemory,
    UndefinedStatement,
    BadSubscript,
    RedimensionedArray,
    DivisionByZero,
    IllegalDirect,
    TypeMismatch,
    StringTooLong,
    FileData,
    FormulaTooComplex,
    CannotContinue,
    UndefinedFunction,
    Verify,
    Load,
    Break,
}

impl From<MathError> for Error {
    fn from(error: MathError) -> Self {
        match error {
            MathError::Overflow => Self::Overflow,
            MathError::DivisionByZero => Self::DivisionByZero,
            MathError::IllegalQuantity => Self::IllegalQuantity,
        }
    }
}

impl Error {
    /// Leaves for the error vector.
    #[cold]
    pub(super) fn raise<T>(self, system: &mut System) -> Step<T> {
        system.cpu().x = self as u8;
        system.jump_through(ERROR_VECTOR)
    }
}

/// For results whose failure is a BASIC error.
pub(super) trait OrRaise<T> {
    fn or_raise(self, system: &mut System) -> Step<T>;
}

impl<T, E: Into<Error>> OrRaise<T> for Result<T, E> {
    #[inline]
    fn or_raise(self, system: &mut System) -> Step<T> {
        self.or_else(|error| error.into().raise(system))
    }
}

/// Calls the KERNAL, which reports an error by the carry flag.
#[inline]
pub(super) fn checked(system: &mut System, routine: Kernal) -> Step {
    routine.then(system, KERNAL_RETURNED)
}

const KERNAL_RETURNED: Trap = Trap::new(0xE10F, "check KERNAL result", check_kernal_result);

pub(super) fn check_kernal_result(system: &mut System) -> Step {
    if system.cpu().p.carry() { raise_for_kernal(system) } else { Ok(()) }
}

fn raise_for_kernal(system: &mut System) -> Step {
    /// Not an error: RS-232 has taken its buffers from the top of memory, or given them back.
    const MEMORY_CHANGED: u8 = 0xF0;
    match system.cpu().a {
        MEMORY_CHANGED => {
            let top = system.xy();
            system.set(HEAP_TOP, top);
            program::forget_variables(system)
        }
        0 => Error::Break.raise(system),
        number => {
            system.cpu().x = number;
            system.jump_through(ERROR_VECTOR)
        }
    }
}

const REPORT: Trap = Trap::new(0xA43A, "report error X", |system| {
    system.charge(Editing::Error);
    let entry = u16::from(system.cpu().x << 1);
    let message = system.word_at(rom::ERROR_MESSAGES - 2 + entry);
    system.set(INDEX, message);
    report_message(system)
});

fn report_message(system: &mut System) -> Step {
    Kernal::ResetChannels.then(system, CHANNELS_RESET)
}

const CHANNELS_RESET: Trap = Trap::new(0xA44A, "error: new line", |system| {
    system.set(CHANNEL, 0);
    system.then(output::newline, ON_NEW_LINE)
});

const ON_NEW_LINE: Trap =
    Trap::new(0xA451, "error: question mark", |system| system.then(output::question_mark, MARKED));

const MARKED: Trap = Trap::new(0xA454, "error: message", |system| {
    system.cpu().y = 0;
    system.later(MESSAGE_CHARACTER)
});

const MESSAGE_CHARACTER: Trap = Trap::new(0xA456, "error: character", |system| {
    system.charge(Editing::ErrorCharacter);
    let index = system.cpu().y;
    let character = system.read_at(INDEX, index);
    system.push(character);
    system.then(|system| output::character(system, character & 0x7F), MESSAGE_CHARACTER_SHOWN)
});

const MESSAGE_CHARACTER_SHOWN: Trap = Trap::new(0xA45E, "error: next character", |system| {
    system.cpu().y = system.cpu().y.wrapping_add(1);
    if system.pull() < 0x80 {
        return system.later(MESSAGE_CHARACTER);
    }
    unwind_and_conclude(system)
});

fn unwind_and_conclude(system: &mut System) -> Step {
    program::reset_stacks(system);
    conclude(system, rom::ERROR)
}

/// Prints a last word, the line that it concerns, and `READY.`
pub(super) fn conclude(system: &mut System, word: u16) -> Step {
    system.set_ay(word);
    system.later(CONCLUDE)
}

const CONCLUDE: Trap =
    Trap::new(0xA469, "report text at AY", |system| system.then(output::message_at_ay, SHOW_PLACE));

const SHOW_PLACE: Trap = Trap::new(0xA46C, "report line", |system| {
    if !prompt::is_direct(system) {
        system.nested(prompt::READY.address, output::in_line)?;
    }
    system.later(prompt::READY)
});
