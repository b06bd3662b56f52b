//! `LOAD`, `VERIFY` and `SAVE`.

use super::files::{Condition, Device, SECONDARY};
use super::messages::{self, IoError, fail};
use super::serial::{self, Role};
use super::{succeed, tape};
use crate::builtin::system::{Step, System};
use crate::builtin::traps::Trap;
use crate::costs::kernal::Files;
use crate::sysvar::{EAL, FNLEN, ILOAD, ISAVE, ISTOP, MEMUSS, SA, SAL, STAL, STATUS, VERCK};
use crate::variable::Var;

const REQUEST_FILE: u16 = 0xF4C4;
const LOAD_BYTES: u16 = 0xF4F3;
const LOAD_STOP_TESTED: u16 = 0xF4FC;
const START_SAVING: u16 = 0xF60B;
const SAVE_BYTES: u16 = 0xF624;
const SAVE_STOP_TESTED: u16 = 0xF631;

pub(super) const TRAPS: &[Trap] = &[
    Trap::new(0xF49E, "LOAD", |system| {
        let address = system.xy();
        system.set(MEMUSS, address);
        system.jump_through(ILOAD)
    }),
    Trap::new(0xF4A2, "load_through_vector", |system| system.jump_through(ILOAD)),
    Trap::new(0xF4A5, "load_or_verify_by_a", |system| {
        let verifying = system.cpu().a;
        system.set(VERCK, verifying);
        load(system)
    }),
    Trap::new(0xF4A7, "load", load),
    Trap::new(0xF4AB, "load_from_device", load),
    Trap::new(REQUEST_FILE, "request_file", request_file),
    Trap::new(LOAD_BYTES, "load_more", load_more),
    Trap::new(LOAD_STOP_TESTED, "load_unless_stopped", load_unless_stopped),
    Trap::new(0xF5DD, "SAVE", |system| {
        let (pointer, end) = (Var::at(system.cpu().a.into()), system.xy());
        system.set(EAL, end);
        let start = system.get::<u16>(pointer);
        system.set(STAL, start);
        system.jump_through(ISAVE)
    }),
    Trap::new(0xF5EA, "save_through_vector", |system| system.jump_through(ISAVE)),
    Trap::new(0xF5ED, "save", save),
    Trap::new(START_SAVING, "start_saving", start_saving),
    Trap::new(SAVE_BYTES, "save_more", save_more),
    Trap::new(SAVE_STOP_TESTED, "save_unless_stopped", save_unless_stopped),
    Trap::new(0xFB8E, "rewind_to_start", |system| {
        let start = system.get(STAL);
        system.set(SAL, start);
        Ok(())
    }),
    Trap::new(0xFCD1, "compare_with_end", |system| {
        let (address, end) = (system.get(SAL), system.get(EAL));
        system.load_a(address.wrapping_sub(end).to_le_bytes()[1]);
        system.cpu().p.set_carry(address >= end);
        Ok(())
    }),
    Trap::new(0xFCDB, "next_address", |system| {
        let [low, high] = system.update(SAL, |address| address.wrapping_add(1)).to_le_bytes();
        system.test(if low == 0 { high } else { low });
        Ok(())
    }),
    Trap::new(0xF3D5, "open_on_serial_bus", |system| match serial::open(system) {
        Ok(()) => succeed(system),
        Err(error) => fail(system, error),
    }),
    Trap::new(0xF642, "close_on_serial_bus", |system| {
        serial::close(system);
        succeed(system)
    }),
];

/// The drive takes these channels to mean reading and writing a program.
const LOAD_CHANNEL: u8 = SECONDARY;
const SAVE_CHANNEL: u8 = SECONDARY | 1;

/// Few enough that a picture is seen to arrive, and that STOP is noticed.
const BYTES_PER_STEP: usize = 16;

fn load(system: &mut System) -> Step {
    system.charge(Files::TransferBegun);
    system.set(STATUS, 0);
    match Device::current(system) {
        Device::Keyboard | Device::Rs232 | Device::Screen => fail(system, IoError::IllegalDevice),
        Device::Tape => tape::programs::load(system),
        Device::Serial(_) if system.get(FNLEN) == 0 => fail(system, IoError::MissingFileName),
        Device::Serial(_) => {
            system.nested(REQUEST_FILE, messages::searching)?;
            request_file(system)
        }
    }
}

/// A secondary address of 0 asks for the caller's address in place of the file's own.
fn request_file(system: &mut System) -> Step {
    let relocating = system.get(SA) == 0;
    system.set(SA, LOAD_CHANNEL);
    if let Err(error) = serial::open(system) {
        return fail(system, error);
    }
    system.charge(Files::FileRequested);
    serial::address_current_file(system, Role::Talker);
    let low = serial::receive(system);
    system.set(EAL.low(), low);
    if Condition::ReadTimedOut.is_raised(system) {
        return fail(system, IoError::FileNotFound);
    }
    let own_address = u16::from_le_bytes([low, serial::receive(system)]);
    let address = if relocating { system.get(MEMUSS) } else { own_address };
    system.set(EAL, address);
    system.nested(LOAD_BYTES, messages::loading)?;
    load_more(system)
}

fn load_more(system: &mut System) -> Step {
    system.call_through(ISTOP, LOAD_STOP_TESTED)?;
    load_unless_stopped(system)
}

fn load_unless_stopped(system: &mut System) -> Step {
    if system.cpu().p.zero() {
        return break_off(system);
    }
    for _ in 0..BYTES_PER_STEP {
        if Condition::EndOfFile.is_raised(system) {
            serial::dismiss(system);
            serial::close(system);
            return finish_load(system);
        }
        system.charge(Files::ByteLoaded);
        let (byte, address) = (serial::receive(system), system.get(EAL));
        store_or_compare(system, address, byte);
        system.update(EAL, |address| address.wrapping_add(1));
    }
    system.jump(LOAD_BYTES)
}

pub(super) fn store_or_compare(system: &mut System, address: u16, byte: u8) {
    if system.get(VERCK) == 0 {
        system.write(address, byte);
    } else if system.read(address) != byte {
        Condition::Mismatch.raise(system);
    }
}

pub(super) fn finish_load(system: &mut System) -> Step {
    let end = system.get(EAL);
    system.set_xy(end);
    succeed(system)
}

/// Error 0 is the STOP key.
fn break_off(system: &mut System) -> Step {
    serial::close(system);
    system.load_a(0);
    system.cpu().p.set_carry(true);
    Ok(())
}

fn save(system: &mut System) -> Step {
    system.charge(Files::TransferBegun);
    match Device::current(system) {
        Device::Keyboard | Device::Rs232 | Device::Screen => fail(system, IoError::IllegalDevice),
        Device::Tape => tape::programs::save(system),
        Device::Serial(_) => {
            system.set(SA, SAVE_CHANNEL);
            if system.get(FNLEN) == 0 {
                return fail(system, IoError::MissingFileName);
            }
            if let Err(error) = serial::open(system) {
                return fail(system, error);
            }
            system.nested(START_SAVING, messages::saving)?;
            start_saving(system)
        }
    }
}

fn start_saving(system: &mut System) -> Step {
    system.charge(Files::FileOffered);
    serial::address_current_file(system, Role::Listener);
    let start = system.get(STAL);
    system.set(SAL, start);
    for byte in start.to_le_bytes() {
        serial::send(system, byte);
    }
    save_more(system)
}

fn save_more(system: &mut System) -> Step {
    system.call_through(ISTOP, SAVE_STOP_TESTED)?;
    save_unless_stopped(system)
}

fn save_unless_stopped(system: &mut System) -> Step {
    if system.cpu().p.zero() {
        return break_off(system);
    }
    for _ in 0..BYTES_PER_STEP {
        let address = system.get(SAL);
        if address >= system.get(EAL) {
            serial::dismiss(system);
            serial::close(system);
            return succeed(system);
        }
        system.charge(Files::ByteSaved);
        let byte = system.read(address);
        serial::send(system, byte);
        system.set(SAL, address + 1);
    }
    system.jump(SAVE_BYTES)
}
