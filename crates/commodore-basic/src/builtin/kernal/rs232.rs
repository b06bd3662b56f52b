//! Device 2, with nothing plugged in: output leaves its buffer at once, and no input comes.

use crate::builtin::system::{Step, System};
use crate::sysvar::{M51CDR, MEMSIZ, RIBUF, ROBUF, RODBE, RODBS, RSSTAT};

/// Not an error: it tells BASIC that the top of memory has moved, and so to `CLR`.
const MEMORY_TOP_MOVED: u8 = 0xF0;
const INPUT_BUFFER_EMPTY: u8 = 0x08;
/// The interrupt mask that starts the wait for a byte.
const RECEIVER_ENABLED: u8 = 0x90;

/// Takes a page from the top of memory for each buffer.
pub(super) fn open(system: &mut System) -> Step {
    system.set(RSSTAT, 0);
    let end = system.get(RODBE);
    system.set(RODBS, end);
    for buffer in [RIBUF, ROBUF] {
        if system.get(buffer.high()) == 0 {
            let top = system.update(MEMSIZ, |top| top.wrapping_sub(0x100));
            system.set(buffer, top);
        }
    }
    report_memory_top(system)
}

pub(super) fn close(system: &mut System) -> Step {
    for buffer in [RIBUF, ROBUF] {
        if system.get(buffer.high()) != 0 {
            system.update(MEMSIZ, |top| top.wrapping_add(0x100));
            system.set(buffer.high(), 0);
        }
    }
    report_memory_top(system)
}

fn report_memory_top(system: &mut System) -> Step {
    let top = system.get(MEMSIZ);
    system.set_xy(top);
    system.load_a(MEMORY_TOP_MOVED);
    system.cpu().p.set_carry(true);
    Ok(())
}

/// What the original has last looked at when it has chosen this device.
pub(super) fn channel_setting(system: &mut System, for_input: bool) -> u8 {
    if for_input { RECEIVER_ENABLED } else { system.get(M51CDR) >> 1 }
}

pub(super) fn write(system: &mut System, byte: u8) {
    let end = system.get(RODBE);
    system.write_at(ROBUF, end, byte);
    for index in [RODBE, RODBS] {
        system.set(index, end.wrapping_add(1));
    }
}

pub(super) fn read(system: &mut System, nothing: u8) -> Step {
    system.update(RSSTAT, |status| status | INPUT_BUFFER_EMPTY);
    super::succeed_with(system, nothing)
}
