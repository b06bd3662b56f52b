//! Choosing the input and output devices, and moving characters through them.

use super::files::{Condition, Device, SECONDARY, Slot};
use super::messages::{IoError, fail};
use super::serial::{self, Role};
use super::{keyboard, line_input, rs232, screen_calls, succeed, succeed_with, tape};
use crate::builtin::system::{Step, System};
use crate::builtin::traps::Trap;
use crate::costs::kernal::{Files, Input};
use crate::petscii::RETURN;
use crate::sysvar::{DFLTN, DFLTO, FA, SA, STATUS};
use crate::variable::Var;

pub(super) const TRAPS: &[Trap] = &[
    Trap::new(0xF13E, "GETIN", get),
    Trap::new(0xF157, "CHRIN", read),
    Trap::new(0xF15B, "read_keyboard", line_input::read_keyboard),
    Trap::new(0xF1CA, "CHROUT", write),
    // Hooks on CHROUT and CHRIN often repeat the original's first instructions, and come in after.
    Trap::new(0xF166, "read_from_device", read),
    Trap::new(0xF1CB, "write_stacked", write_stacked),
    Trap::new(0xF1CD, "write_stacked_to_device_in_a", write_stacked),
    Trap::new(0xF1D5, "write_stacked_elsewhere", write_stacked),
    Trap::new(0xF20E, "CHKIN", choose_input),
    Trap::new(0xF250, "CHKOUT", choose_output),
    Trap::new(0xF333, "CLRCHN", reset),
];

fn get(system: &mut System) -> Step {
    match Device::numbered(system.get(DFLTN)) {
        Device::Keyboard => keyboard::get(system),
        Device::Rs232 => rs232::read(system, 0),
        _ => read(system),
    }
}

fn read(system: &mut System) -> Step {
    match Device::numbered(system.get(DFLTN)) {
        Device::Keyboard => {
            system.charge(Input::KeyboardRead);
            line_input::read_keyboard(system)
        }
        Device::Screen => {
            system.charge(Input::ScreenRead);
            line_input::read_screen(system)
        }
        Device::Tape => {
            let byte = tape::data_files::read_data(system);
            succeed_with(system, byte)
        }
        Device::Rs232 => rs232::read(system, RETURN),
        Device::Serial(_) => {
            system.charge(Files::SerialByteRead);
            let byte = if system.get(STATUS) == 0 { serial::receive(system) } else { RETURN };
            succeed_with(system, byte)
        }
    }
}

fn write(system: &mut System) -> Step {
    let byte = system.cpu().a;
    match Device::numbered(system.get(DFLTO)) {
        Device::Screen => return screen_calls::print(system),
        Device::Tape => tape::data_files::write_data(system, byte),
        Device::Rs232 => rs232::write(system, byte),
        Device::Keyboard => {}
        Device::Serial(_) => {
            system.charge(Files::SerialByteWritten);
            serial::send(system, byte);
        }
    }
    succeed_with(system, byte)
}

fn write_stacked(system: &mut System) -> Step {
    system.cpu().a = system.pull();
    write(system)
}

/// Makes the file numbered X the current one.
fn select_file(system: &mut System) -> Result<Device, IoError> {
    system.set(STATUS, 0);
    let file = system.cpu().x;
    Slot::find(system, file).ok_or(IoError::FileNotOpen)?.select(system);
    system.charge(Files::ChannelChosen);
    Ok(Device::current(system))
}

fn is_open_for_reading_tape(system: &mut System) -> bool {
    system.get(SA) == SECONDARY
}

fn choose_input(system: &mut System) -> Step {
    let ready = select_file(system).and_then(|device| match device {
        Device::Tape if !is_open_for_reading_tape(system) => Err(IoError::NotInputFile),
        Device::Serial(_) => address_serial_device(system, Role::Talker),
        _ => Ok(()),
    });
    switch(system, DFLTN, ready)
}

fn choose_output(system: &mut System) -> Step {
    let ready = select_file(system).and_then(|device| match device {
        Device::Keyboard => Err(IoError::NotOutputFile),
        Device::Tape if is_open_for_reading_tape(system) => Err(IoError::NotOutputFile),
        Device::Serial(_) => address_serial_device(system, Role::Listener),
        _ => Ok(()),
    });
    switch(system, DFLTO, ready)
}

fn address_serial_device(system: &mut System, role: Role) -> Result<(), IoError> {
    system.charge(Files::SerialChannelChosen);
    serial::address_current_file(system, role);
    if Condition::NotPresent.is_raised(system) { Err(IoError::DeviceNotPresent) } else { Ok(()) }
}

fn switch(system: &mut System, channel: Var<u8>, ready: Result<(), IoError>) -> Step {
    if let Err(error) = ready {
        return fail(system, error);
    }
    let device = system.get(FA);
    system.set(channel, device);
    // The registers are as the last test of the device left them.
    let (left, tested) = match Device::numbered(device) {
        Device::Tape => {
            system.cpu().x = system.get(SA);
            (device, system.cpu().x.wrapping_sub(SECONDARY))
        }
        Device::Serial(_) => {
            system.cpu().x = device;
            (device, 0)
        }
        Device::Rs232 => {
            let setting = rs232::channel_setting(system, channel.address == DFLTN.address);
            (setting, setting)
        }
        Device::Keyboard | Device::Screen => (device, 0),
    };
    system.cpu().a = left;
    system.test(tested);
    succeed(system)
}

/// Goes back to the keyboard and the screen.
pub(super) fn reset(system: &mut System) -> Step {
    system.charge(Files::ChannelsReset);
    for (channel, default) in [(DFLTO, Device::SCREEN_NUMBER), (DFLTN, Device::KEYBOARD_NUMBER)] {
        let is_serial = matches!(Device::numbered(system.get(channel)), Device::Serial(_));
        if is_serial {
            system.charge(Files::SerialChannelReset);
            serial::dismiss(system);
        }
        system.set(channel, default);
        system.cpu().p.set_carry(!is_serial);
    }
    system.cpu().x = Device::SCREEN_NUMBER;
    system.load_a(0);
    Ok(())
}
