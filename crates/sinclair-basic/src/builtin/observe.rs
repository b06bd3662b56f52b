//! The places at which the host learns what a program is doing, and hands it typed keys.

use machine::{Limits, LineNumber, State, Stop};

use super::editor::keys::POLL_KEY;
use super::prompt;
use super::runtime::System;
use super::runtime::errors::UNWIND;
use super::statement::STATEMENT;
use super::statement::machine::PAUSE_FRAME;
use crate::address::Address;
use crate::report::Report;
use crate::sysvar::{ERR_NR, ERR_SP, LAST_K, NEW_KEY, PPC, RUNNING, SUBPPC, Variable};

/// Does what happens when the routine at `pc` is about to run, and says if that ends the run.
#[inline]
pub(super) fn arrival(sys: &mut System, pc: Address, limits: &Limits) -> Option<Stop> {
    match pc {
        STATEMENT => statement(sys, limits),
        POLL_KEY if prompt::is_editing(sys.hardware.memory()) => wait(sys, State::Stopped, limits),
        POLL_KEY => wait(sys, State::Waiting, limits),
        PAUSE_FRAME if sys.cpu().bc() == 0 => wait(sys, State::Waiting, limits),
        UNWIND => error(sys, limits),
        _ => None,
    }
}

/// Tells the host of the report in `ERR NR`, and says whether it is an error.
pub(super) fn announce_report(sys: &mut System) -> bool {
    let report = Report::describe(byte(sys, ERR_NR), program_line(sys));
    let is_error = report.is_error;
    sys.progress.set_report(report);
    is_error
}

#[inline]
fn statement(sys: &mut System, limits: &Limits) -> Option<Stop> {
    let line = program_line(sys).filter(|_| byte(sys, RUNNING.variable) & RUNNING.mask != 0)?;
    let status = sys.progress.count_statement(line);
    limits.at_statement(status, byte(sys, SUBPPC) == 1)
}

fn wait(sys: &mut System, state: State, limits: &Limits) -> Option<Stop> {
    if byte(sys, NEW_KEY.variable) & NEW_KEY.mask != 0 {
        sys.progress.set_state(State::Running);
        None
    } else if let Some(code) = sys.progress.take_typed() {
        sys.set(LAST_K, code);
        sys.set(NEW_KEY, true);
        None
    } else {
        (sys.progress.set_state(state) && limits.key_wait).then_some(Stop::KeyWait)
    }
}

/// An error that a program or the editor catches is not the host's business.
fn error(sys: &mut System, limits: &Limits) -> Option<Stop> {
    let handler = word(sys, Address(word(sys, ERR_SP.address())));
    (handler == prompt::REPORT.0 && announce_report(sys) && limits.error).then_some(Stop::Error)
}

/// The line being run, unless it is a command typed at the prompt.
#[inline]
fn program_line(sys: &System) -> Option<LineNumber> {
    Some(word(sys, PPC.address())).filter(|line| line & 0x8000 == 0).map(LineNumber)
}

// Watches do not see these reads, which are the host's and not the firmware's.
#[inline]
fn byte(sys: &System, variable: Variable<u8>) -> u8 {
    sys.hardware.memory()[usize::from(variable.address().0)]
}

#[inline]
fn word(sys: &System, at: Address) -> u16 {
    u16::from_le_bytes([at, at + 1].map(|at| sys.hardware.memory()[usize::from(at.0)]))
}
