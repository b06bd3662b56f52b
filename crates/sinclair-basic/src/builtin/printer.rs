//! The ZX Printer, which is not connected: what is sent to it is lost, after the time that the
//! original takes to find that out.

use super::break_key;
use super::runtime::{Routine, System, routines};
use super::screen::Place;
use crate::address::Address;
use crate::costs::Peripheral::*;
use crate::report::Report;
use crate::sysvar::{PR_CC, PRINTER_BUFFER_USED};

routines! {
    /// `COPY`.
    pub(crate) COPY = 0x0EAC => |sys| {
        send_lines(sys, SCREEN_LINES)?;
        sys.ret()
    };
    COPY_B_LINES = 0x0EB2 => |sys| {
        let lines = sys.cpu().b;
        send_lines(sys, lines)?;
        sys.ret()
    };
    COPY_BUFF = 0x0ECD => |sys| {
        flush(sys)?;
        sys.ret()
    };
    CLEAR_PRB = 0x0EDF => |sys| {
        clear_buffer(sys);
        sys.ret()
    };
}

pub(crate) const TABLES: &[&[Routine]] = &[ROUTINES];

/// One row of characters as pixels, line after line.
pub(crate) const BUFFER: Address = Address(0x5B00);
const BUFFER_SIZE: u16 = 256;
const BUFFER_LINES: u8 = 8;
const SCREEN_LINES: u8 = 176;

/// Sends the buffer to the printer.
pub(crate) fn flush(sys: &mut System) -> Result<(), Report> {
    send_lines(sys, BUFFER_LINES)
}

fn send_lines(sys: &mut System, lines: u8) -> Result<(), Report> {
    let is_broken = break_key::is_pressed(sys);
    sys.charge_times(PrinterLine, lines);
    clear_buffer(sys);
    let cpu = sys.cpu();
    (cpu.iff1, cpu.iff2) = (true, true);
    if is_broken { Err(Report::BreakContRepeats) } else { Ok(()) }
}

/// Empties the buffer. The original then resets the position of whatever is being printed on, so
/// after `COPY` the screen's is below its last row.
pub(crate) fn clear_buffer(sys: &mut System) {
    sys.charge(PrinterBufferCleared);
    sys.set_byte(PR_CC.address(), 0);
    sys.hardware.fill(BUFFER.0, BUFFER_SIZE, 0);
    sys.set(PRINTER_BUFFER_USED, false);
    Place::start_of(0).go(sys);
}
