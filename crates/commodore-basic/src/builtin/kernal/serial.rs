//! The serial bus, a byte at a time. Only the drive is ever on it.

use super::files::{self, Condition};
use super::io::{CIA2_PRA, SERIAL_LINES};
use super::messages::IoError;
use super::succeed;
use crate::builtin::system::{Step, System};
use crate::builtin::traps::Trap;
use crate::costs::kernal::Files;
use crate::petscii::RETURN;
use crate::storage::{Reply, Signal};
use crate::sysvar::{FA, FNLEN, SA, STATUS};

pub(crate) const LISTEN: u16 = 0xED0C;

pub(super) const TRAPS: &[Trap] = &[
    Trap::new(0xED09, "TALK", |system| call(system, Role::Talker)),
    Trap::new(LISTEN, "LISTEN", |system| call(system, Role::Listener)),
    Trap::new(0xEDB9, "SECOND", send_secondary_in_a),
    Trap::new(0xEDC7, "TKSA", send_secondary_in_a),
    Trap::new(0xEDCC, "turn_bus_around", |_| Ok(())),
    Trap::new(0xEDDD, "CIOUT", |system| {
        let byte = system.cpu().a;
        send(system, byte);
        succeed(system)
    }),
    Trap::new(0xEDEF, "UNTLK", release),
    Trap::new(0xEDFE, "UNLSN", release),
    Trap::new(0xEE13, "ACPTR", |system| {
        let byte = receive(system);
        super::succeed_with(system, byte)
    }),
];

/// The drive answers in next to no time, the same under either firmware.
const CYCLES_PER_BYTE: u32 = 20;

const OPEN_CHANNEL: u8 = 0xF0;
const CLOSE_CHANNEL: u8 = 0xE0;
const CHANNEL: u8 = 0x0F;

/// What a device is told to be.
#[derive(Clone, Copy, Debug)]
pub(super) enum Role {
    Talker,
    Listener,
}

fn call(system: &mut System, role: Role) -> Step {
    let device = system.cpu().a;
    address(system, device, role);
    succeed(system)
}

fn send_secondary_in_a(system: &mut System) -> Step {
    let secondary = system.cpu().a;
    signal(system, Signal::Secondary(secondary));
    succeed(system)
}

fn release(system: &mut System) -> Step {
    dismiss(system);
    succeed(system)
}

fn signal(system: &mut System, signal: Signal) {
    if system.storage.has_drive() {
        system.wait(CYCLES_PER_BYTE);
    } else {
        let is_call = matches!(signal, Signal::Listen(_) | Signal::Talk(_) | Signal::Dismiss);
        system.charge(if is_call { Files::CallUnanswered } else { Files::ByteUnanswered });
        system.update(CIA2_PRA, |port| port & !SERIAL_LINES);
    }
    if !system.storage.signal(signal) {
        Condition::NotPresent.raise(system);
    }
    system.cpu().p.set_interrupt_disable(false);
}

fn address(system: &mut System, device: u8, role: Role) {
    match role {
        Role::Talker => signal(system, Signal::Talk(device)),
        Role::Listener => signal(system, Signal::Listen(device)),
    }
}

/// A file opened without a secondary address has bit 7 set in its place.
fn secondary_of_current_file(system: &mut System) -> Option<u8> {
    Some(system.get(SA)).filter(|secondary| secondary.cast_signed() >= 0)
}

pub(super) fn address_current_file(system: &mut System, role: Role) {
    let device = system.get(FA);
    address(system, device, role);
    if let Some(secondary) = secondary_of_current_file(system) {
        signal(system, Signal::Secondary(secondary));
    }
}

pub(super) fn dismiss(system: &mut System) {
    signal(system, Signal::Dismiss);
}

pub(super) fn send(system: &mut System, byte: u8) {
    signal(system, Signal::Data(byte));
}

pub(super) fn receive(system: &mut System) -> u8 {
    system.wait(CYCLES_PER_BYTE);
    system.cpu().p.set_interrupt_disable(false);
    match system.storage.receive() {
        Reply::Byte(byte) => byte,
        Reply::LastByte(byte) => {
            Condition::EndOfFile.raise(system);
            byte
        }
        Reply::Silence => {
            Condition::EndOfFile.raise(system);
            Condition::ReadTimedOut.raise(system);
            RETURN
        }
    }
}

/// Sends the current file's name. Without a name or a channel there is nothing to send.
pub(super) fn open(system: &mut System) -> Result<(), IoError> {
    let Some(secondary) = secondary_of_current_file(system) else { return Ok(()) };
    if system.get(FNLEN) == 0 {
        return Ok(());
    }
    system.charge(Files::SerialOpened);
    system.set(STATUS, 0);
    let device = system.get(FA);
    signal(system, Signal::Listen(device));
    signal(system, Signal::Secondary(OPEN_CHANNEL | secondary));
    if Condition::NotPresent.is_raised(system) {
        return Err(IoError::DeviceNotPresent);
    }
    for byte in files::name(system) {
        system.charge(Files::NameByteSent);
        send(system, byte);
    }
    dismiss(system);
    Ok(())
}

pub(super) fn close(system: &mut System) {
    if let Some(secondary) = secondary_of_current_file(system) {
        system.charge(Files::SerialClosed);
        let device = system.get(FA);
        signal(system, Signal::Listen(device));
        signal(system, Signal::Secondary(CLOSE_CHANNEL | secondary & CHANNEL));
        dismiss(system);
    }
}
