//! What the KERNAL says at the prompt, and how its calls fail.
//!
//! Text goes out through `CHROUT`, which a program may have hooked, so each character ends a step
//! and Y holds the place.

use super::rom::{CHROUT, MESSAGES};
use crate::builtin::system::{Step, System};
use crate::builtin::traps::Trap;
use crate::costs::kernal::Files;
use crate::sysvar::{FNADR, FNLEN, ICLRCH, MSGFLG, TAPE1, VERCK};

const SAY: u16 = 0xF12F;
const SAY_NEXT: u16 = 0xF138;
const SEARCHING_FOR: u16 = 0xF5B8;
const SAY_NAME: u16 = 0xF5C1;
const SAY_NAME_NEXT: u16 = 0xF5CC;
const SAY_FOUND_NAME: u16 = 0xF755;
const SAY_FOUND_NAME_NEXT: u16 = 0xF75C;
const ERROR_CHANNELS_RESET: u16 = 0xF719;
const ERROR_ANNOUNCED: u16 = 0xF722;
const ERROR_NUMBERED: u16 = 0xF729;

pub(super) const TRAPS: &[Trap] = &[
    Trap::new(0xF12B, "say_if_allowed", |system| {
        if are_allowed(system) { say_from_y(system) } else { super::succeed(system) }
    }),
    Trap::new(SAY, "say", say_from_y),
    Trap::new(SAY_NEXT, "say_next", say_from_y),
    Trap::new(0xF5AF, "say_searching", searching),
    Trap::new(SEARCHING_FOR, "say_for", |system| {
        if system.get(FNLEN) == 0 { Ok(()) } else { say(system, Message::For, SAY_NAME) }
    }),
    Trap::new(SAY_NAME, "say_file_name", |system| {
        system.cpu().y = 0;
        say_name_from_y(system)
    }),
    Trap::new(SAY_NAME_NEXT, "say_file_name_next", |system| go_on(system, say_name_from_y)),
    Trap::new(0xF5D2, "say_loading", loading),
    Trap::new(0xF68F, "say_saving", saving),
    Trap::new(SAY_FOUND_NAME, "say_found_name", |system| {
        system.cpu().y = FOUND_NAME.start;
        say_found_name_from_y(system)
    }),
    Trap::new(SAY_FOUND_NAME_NEXT, "say_found_name_next", |system| {
        go_on(system, say_found_name_from_y)
    }),
    Trap::new(0xF6FB, "too_many_files", |system| fail(system, IoError::TooManyFiles)),
    Trap::new(0xF6FE, "file_open", |system| fail(system, IoError::FileOpen)),
    Trap::new(0xF701, "file_not_open", |system| fail(system, IoError::FileNotOpen)),
    Trap::new(0xF704, "file_not_found", |system| fail(system, IoError::FileNotFound)),
    Trap::new(0xF707, "device_not_present", |system| fail(system, IoError::DeviceNotPresent)),
    Trap::new(0xF70A, "not_input_file", |system| fail(system, IoError::NotInputFile)),
    Trap::new(0xF70D, "not_output_file", |system| fail(system, IoError::NotOutputFile)),
    Trap::new(0xF710, "missing_file_name", |system| fail(system, IoError::MissingFileName)),
    Trap::new(0xF713, "illegal_device", |system| fail(system, IoError::IllegalDevice)),
    Trap::new(ERROR_CHANNELS_RESET, "announce_error", announce_error),
    Trap::new(ERROR_ANNOUNCED, "say_error_number", |system| {
        let number = system.pull();
        system.push(number);
        system.cpu().a = b'0' | number;
        system.call(CHROUT, ERROR_NUMBERED)
    }),
    Trap::new(ERROR_NUMBERED, "return_error", return_error),
];

const MESSAGES_ALLOWED: u8 = 0x80;
const ERRORS_ALLOWED: u8 = 0x40;
const LAST_CHARACTER: u8 = 0x80;
/// The part of a tape header that is shown.
const FOUND_NAME: std::ops::Range<u8> = 5..21;

/// Each is its place in the image's table.
#[derive(Clone, Copy)]
enum Message {
    IoError = 0x00,
    Searching = 0x0C,
    For = 0x17,
    Loading = 0x49,
    Saving = 0x51,
    Verifying = 0x59,
    Found = 0x63,
}

/// What a call that returns with carry set leaves in A. BASIC's errors have the same numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum IoError {
    TooManyFiles = 1,
    FileOpen,
    FileNotOpen,
    FileNotFound,
    DeviceNotPresent,
    NotInputFile,
    NotOutputFile,
    MissingFileName,
    IllegalDevice,
}

fn are_allowed(system: &mut System) -> bool {
    system.get(MSGFLG) & MESSAGES_ALLOWED != 0
}

fn say(system: &mut System, message: Message, resume: u16) -> Step {
    system.cpu().y = message as u8;
    system.call(SAY, resume)
}

fn say_from_y(system: &mut System) -> Step {
    system.charge(Files::MessageCharacter);
    let place = system.cpu().y;
    let byte = system.get(MESSAGES.plus(place));
    system.cpu().y = place.wrapping_add(1);
    system.cpu().a = byte & !LAST_CHARACTER;
    if byte & LAST_CHARACTER == 0 { system.call(CHROUT, SAY_NEXT) } else { system.jump(CHROUT) }
}

fn go_on(system: &mut System, say_from_y: fn(&mut System) -> Step) -> Step {
    system.cpu().y = system.cpu().y.wrapping_add(1);
    say_from_y(system)
}

fn say_name_from_y(system: &mut System) -> Step {
    system.charge(Files::MessageCharacter);
    let place = system.cpu().y;
    if place >= system.get(FNLEN) {
        return Ok(());
    }
    system.cpu().a = system.read_at(FNADR, place);
    system.call(CHROUT, SAY_NAME_NEXT)
}

fn say_found_name_from_y(system: &mut System) -> Step {
    system.charge(Files::MessageCharacter);
    let place = system.cpu().y;
    if !FOUND_NAME.contains(&place) {
        return Ok(());
    }
    system.cpu().a = system.read_at(TAPE1, place);
    system.call(CHROUT, SAY_FOUND_NAME_NEXT)
}

pub(super) fn searching(system: &mut System) -> Step {
    if are_allowed(system) { say(system, Message::Searching, SEARCHING_FOR) } else { Ok(()) }
}

pub(super) fn found(system: &mut System) -> Step {
    if are_allowed(system) { say(system, Message::Found, SAY_FOUND_NAME) } else { Ok(()) }
}

pub(super) fn saving(system: &mut System) -> Step {
    if are_allowed(system) { say(system, Message::Saving, SAY_NAME) } else { Ok(()) }
}

pub(super) fn loading(system: &mut System) -> Step {
    if !are_allowed(system) {
        return Ok(());
    }
    let message = if system.get(VERCK) == 0 { Message::Loading } else { Message::Verifying };
    system.cpu().y = message as u8;
    say_from_y(system)
}

/// Ends a call with an error, and with the keyboard and screen as the channels.
pub(super) fn fail(system: &mut System, error: IoError) -> Step {
    system.charge(Files::Failed);
    system.push(error as u8);
    system.call_through(ICLRCH, ERROR_CHANNELS_RESET)?;
    announce_error(system)
}

fn announce_error(system: &mut System) -> Step {
    system.cpu().y = 0;
    if system.get(MSGFLG) & ERRORS_ALLOWED == 0 {
        return return_error(system);
    }
    say(system, Message::IoError, ERROR_ANNOUNCED)
}

fn return_error(system: &mut System) -> Step {
    let number = system.pull();
    system.load_a(number);
    system.cpu().p.set_carry(true);
    Ok(())
}
