//! `OPEN`, `CLOSE`, `LOAD`, `VERIFY` and `SAVE`, and choosing channels.

use super::calls::Kernal;
use super::errors::{self, Error};
use super::{expression, output, parameters, program, prompt, strings, text};
use crate::builtin::system::{Step, System};
use crate::builtin::traps::Trap;
use crate::costs::basic::InOut;
use crate::sysvar::{FA, FNADR, FNLEN, LA, RSSTAT, SA, STATUS};
use crate::workspace::{
    CHANNEL, LINE_BUFFER_PAGE, PROGRAM_START, TEXT_POINTER, VARIABLES_START, VERIFYING, rom,
};

pub(super) const TRAPS: &[Trap] = &[
    Trap::new(0xABB7, "reset channels", reset_channels),
    Trap::new(0xE112, "read character, checked", |system| {
        errors::checked(system, Kernal::ReadCharacter)
    }),
    Trap::new(0xE118, "select output, checked", select_output),
    Trap::new(0xE11E, "select input, checked", |system| {
        errors::checked(system, Kernal::SelectInput)
    }),
    Trap::new(0xE156, "SAVE", |system| system.then(program_parameters, SAVE)),
    Trap::new(0xE15F, "save from pointer at A to XY", |system| {
        errors::checked(system, Kernal::Save)
    }),
    Trap::new(0xE165, "VERIFY", |system| load(system, true)),
    Trap::new(0xE168, "LOAD", |system| load(system, false)),
    Trap::new(0xE175, "load or verify at XY", |system| Kernal::Load.then(system, LOADED)),
    Trap::new(0xE1A7, "adopt program ending at XY", adopt_program),
    Trap::new(0xE1B5, "start loaded program", chain),
    Trap::new(0xE1BE, "OPEN", |system| system.then(file_parameters, OPEN)),
    Trap::new(0xE1C7, "CLOSE", |system| system.then(file_parameters, CLOSE)),
    Trap::new(0xE1CC, "close file A", |system| errors::checked(system, Kernal::Close)),
    Trap::new(0xE1D4, "read LOAD parameters", program_parameters),
    Trap::new(0xE200, "read comma and file byte", next_number),
    Trap::new(0xE206, "leave caller at end of statement", |system| {
        if !has_more(system)? {
            system.pull_return();
        }
        Ok(())
    }),
    Trap::new(0xE20E, "expect comma and more", comma),
    Trap::new(0xE211, "expect more", require_more),
    Trap::new(0xE219, "read OPEN parameters", file_parameters),
    Trap::new(0xE257, "read file name", name),
    RESET_CHANNELS,
    CHANNELS_RESET,
    GET_KEY,
    SAVE,
    LOAD,
    LOADED,
    READY_SHOWN,
    OPEN,
    CLOSE,
    PROGRAM_NAME_READ,
    PROGRAM_DEVICE_READ,
    PROGRAM_SECONDARY_READ,
    FILE_NUMBER_READ,
    FILE_DEVICE_READ,
    FILE_SECONDARY_READ,
    NAME_KNOWN,
];

const TAPE: u8 = 1;
const RS232: u8 = 2;
const SCREEN: u8 = 3;

/// `ST`. That of RS-232 is cleared by being read.
pub(super) fn status(system: &mut System) -> u8 {
    if system.get(FA) != RS232 {
        return system.get(STATUS);
    }
    let status = system.get(RSSTAT);
    system.set(RSSTAT, 0);
    status
}

pub(super) const GET_KEY: Trap =
    Trap::new(0xE124, "get key, checked", |system| errors::checked(system, Kernal::GetKey));

/// Sends output to the file in X.
pub(super) fn select_output(system: &mut System) -> Step {
    errors::checked(system, Kernal::SelectOutput)
}

pub(super) const RESET_CHANNELS: Trap = Trap::new(0xABB5, "reset channels", reset_channels);

/// Goes back to the keyboard and the screen.
pub(super) fn reset_channels(system: &mut System) -> Step {
    Kernal::ResetChannels.then(system, CHANNELS_RESET)
}

const CHANNELS_RESET: Trap = Trap::new(0xABBA, "forget channel", |system| {
    system.set(CHANNEL, 0);
    Ok(())
});

fn has_more(system: &mut System) -> Step<bool> {
    text::current(system)?;
    Ok(!text::is_at_end(system))
}

fn require_more(system: &mut System) -> Step {
    if has_more(system)? { Ok(()) } else { Error::Syntax.raise(system) }
}

fn comma(system: &mut System) -> Step {
    text::expect(system, b',')?;
    require_more(system)
}

fn next_number(system: &mut System) -> Step {
    comma(system)?;
    parameters::byte(system)
}

/// Reads a parameter unless the statement has ended.
fn optional(system: &mut System, parameter: fn(&mut System) -> Step, next: Trap) -> Step {
    system.charge(InOut::FileParameter);
    if has_more(system)? { system.then(parameter, next) } else { Ok(()) }
}

fn name(system: &mut System) -> Step {
    system.then(expression::evaluate, NAME_KNOWN)
}

const NAME_KNOWN: Trap = Trap::new(0xE25A, "set file name", |system| {
    let name = strings::take_checked(system)?;
    system.set(FNLEN, name.length);
    system.set(FNADR, name.start);
    Ok(())
});

fn set_defaults(system: &mut System, file: u8) {
    system.charge(InOut::FileStatement);
    system.set(FNLEN, 0);
    system.set(LA, file);
    system.set(FA, TAPE);
    system.set(SA, 0);
}

/// `[name [, device [, secondary address]]]`
fn program_parameters(system: &mut System) -> Step {
    set_defaults(system, 0);
    optional(system, name, PROGRAM_NAME_READ)
}

const PROGRAM_NAME_READ: Trap =
    Trap::new(0xE1E6, "LOAD: device", |system| optional(system, next_number, PROGRAM_DEVICE_READ));

const PROGRAM_DEVICE_READ: Trap = Trap::new(0xE1EC, "LOAD: secondary address", |system| {
    let device = system.cpu().x;
    system.set(FA, device);
    optional(system, next_number, PROGRAM_SECONDARY_READ)
});

const PROGRAM_SECONDARY_READ: Trap = Trap::new(0xE1F9, "LOAD: parameters read", |system| {
    let secondary = system.cpu().x;
    system.set(SA, secondary);
    Ok(())
});

/// `file [, device [, secondary address [, name]]]`
fn file_parameters(system: &mut System) -> Step {
    require_more(system)?;
    system.then(parameters::byte, FILE_NUMBER_READ)
}

const FILE_NUMBER_READ: Trap = Trap::new(0xE224, "OPEN: device", |system| {
    let file = system.cpu().x;
    set_defaults(system, file);
    optional(system, next_number, FILE_DEVICE_READ)
});

const FILE_DEVICE_READ: Trap = Trap::new(0xE234, "OPEN: secondary address", |system| {
    const NO_SECONDARY_ADDRESS: u8 = 0xFF;
    let device = system.cpu().x;
    system.set(FA, device);
    system.set(SA, if device < SCREEN { 0 } else { NO_SECONDARY_ADDRESS });
    optional(system, next_number, FILE_SECONDARY_READ)
});

const FILE_SECONDARY_READ: Trap = Trap::new(0xE248, "OPEN: name", |system| {
    let secondary = system.cpu().x;
    system.set(SA, secondary);
    if !has_more(system)? {
        return Ok(());
    }
    comma(system)?;
    name(system)
});

const OPEN: Trap = Trap::new(0xE1C1, "OPEN: open", |system| errors::checked(system, Kernal::Open));

const CLOSE: Trap = Trap::new(0xE1CA, "CLOSE: close", |system| {
    system.cpu().a = system.get(LA);
    errors::checked(system, Kernal::Close)
});

const SAVE: Trap = Trap::new(0xE159, "SAVE: save", |system| {
    let end = system.get(VARIABLES_START);
    system.set_xy(end);
    system.cpu().a = PROGRAM_START.address as u8;
    errors::checked(system, Kernal::Save)
});

fn load(system: &mut System, verifying: bool) -> Step {
    system.set(VERIFYING, verifying.into());
    system.then(program_parameters, LOAD)
}

const LOAD: Trap = Trap::new(0xE16F, "LOAD: load", |system| {
    let start = system.get(PROGRAM_START);
    system.set_xy(start);
    system.cpu().a = system.get(VERIFYING);
    Kernal::Load.then(system, LOADED)
});

const LOADED: Trap = Trap::new(0xE178, "LOAD: loaded", |system| {
    const MISMATCH: u8 = 0x10;
    const END_OF_FILE: u8 = 0x40;
    errors::check_kernal_result(system)?;
    let status = status(system);
    if system.get(VERIFYING) != 0 {
        if status & MISMATCH != 0 {
            return Error::Verify.raise(system);
        }
        // The original means to keep quiet inside a program, but tests the wrong byte.
        let is_quiet = system.get(TEXT_POINTER.low()) == LINE_BUFFER_PAGE;
        return if is_quiet { Ok(()) } else { output::message(system, rom::OK) };
    }
    if status & !END_OF_FILE != 0 {
        return Error::Load.raise(system);
    }
    if system.get(TEXT_POINTER.high()) == LINE_BUFFER_PAGE {
        adopt_program(system)
    } else {
        chain(system)
    }
});

/// Takes what has been loaded, up to X and Y, for the program.
fn adopt_program(system: &mut System) -> Step {
    let end = system.xy();
    system.set(VARIABLES_START, end);
    system.then(|system| output::message(system, rom::READY), READY_SHOWN)
}

/// A program that loads another goes on at its first line, and keeps its variables.
fn chain(system: &mut System) -> Step {
    program::rewind(system);
    program::relink(system)?;
    program::restore_and_unwind(system)
}

const READY_SHOWN: Trap = Trap::new(0xE1B2, "LOAD: to the prompt", prompt::after_edit);
