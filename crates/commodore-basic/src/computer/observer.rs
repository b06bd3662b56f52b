//! Following BASIC from outside, by the landmarks that the CPU passes. It serves both firmwares.

use c64::C64;
use machine::firmware::Progress;
use machine::{Hardware, Limits, LineNumber, Report, State, Status, Stop};
use serde::{Deserialize, Serialize};

use crate::landmarks::{
    ERROR, KEY_ARRIVED, KEY_AWAITED, PROMPT, READY, REPORT, RESET, STATEMENT, is_firmware,
};
use crate::sysvar::{KEYD, NDX, XMAX};
use crate::variable::Var;
use crate::workspace::{CURRENT_LINE, PROGRAM_START, TEXT_POINTER, rom};

const LONGEST_MESSAGE: u16 = 40;
/// The error that the STOP key raises during a load or save.
const BREAK_ERROR: u8 = 30;

const KEY_QUEUE_SIZE: u8 = 10;
/// A link and a line number.
const LINE_HEADER: u16 = 4;

/// Where BASIC is in its round of reading a command, carrying it out and reporting.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Phase {
    #[default]
    Reported,
    AtPrompt,
    InProgram,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Observer {
    pub(super) progress: Progress,
    phase: Phase,
}

impl Observer {
    pub(super) fn status(&self, hardware: &C64) -> Status {
        let status = self.progress.status();
        if NDX.peek(hardware) == 0 { status } else { Status { state: State::Running, ..status } }
    }

    /// Moves typed keys into the KERNAL's queue, unless that may be in use.
    #[inline]
    pub(super) fn top_up_key_queue(&mut self, hardware: &mut C64) {
        while self.progress.has_typed() && !hardware.cpu().p.interrupt_disable() {
            let queued = NDX.peek(hardware);
            let has_room = queued < XMAX.peek(hardware).min(KEY_QUEUE_SIZE);
            let Some(code) = has_room.then(|| self.progress.take_typed()).flatten() else { break };
            KEYD.plus(queued).poke(hardware, code);
            NDX.poke(hardware, queued + 1);
        }
    }

    /// To be called once each time that the CPU is about to execute a landmark.
    #[inline]
    pub(super) fn observe(&mut self, hardware: &C64, limits: &Limits) -> Option<Stop> {
        match hardware.cpu().pc {
            STATEMENT => self.count_statement(hardware, limits),
            pc @ (ERROR | REPORT | READY | PROMPT | KEY_AWAITED | KEY_ARRIVED | RESET)
                if is_firmware(hardware, pc) =>
            {
                self.observe_rarer(hardware, limits)
            }
            _ => None,
        }
    }

    #[inline]
    fn count_statement(&mut self, hardware: &C64, limits: &Limits) -> Option<Stop> {
        if hardware.cpu().p.zero() || !is_firmware(hardware, STATEMENT) {
            return None;
        }
        let line = current_line(hardware)?;
        self.phase = Phase::InProgram;
        let status = self.progress.count_statement(line);
        limits.at_statement(status, limits.lines.contains(&line) && is_at_start_of(line, hardware))
    }

    fn observe_rarer(&mut self, hardware: &C64, limits: &Limits) -> Option<Stop> {
        let pc = hardware.cpu().pc;
        if pc == KEY_AWAITED && NDX.peek(hardware) == 0 {
            let state = if self.phase == Phase::AtPrompt { State::Stopped } else { State::Waiting };
            return (self.progress.set_state(state) && limits.key_wait).then_some(Stop::KeyWait);
        }
        self.progress.set_state(State::Running);
        match pc {
            ERROR => {
                let number = hardware.cpu().x;
                let message = format!("?{}  ERROR", error_message(hardware, number));
                self.report(hardware, message, number != BREAK_ERROR);
                return limits.error.then_some(Stop::Error);
            }
            REPORT if self.phase != Phase::Reported => {
                self.report(hardware, "BREAK".into(), false);
            }
            READY if self.phase != Phase::Reported => {
                self.report(hardware, "READY.".into(), false);
            }
            PROMPT => self.phase = Phase::AtPrompt,
            _ => {}
        }
        None
    }

    fn report(&mut self, hardware: &C64, message: String, is_error: bool) {
        self.phase = Phase::Reported;
        self.progress.set_report(Report { message, line: current_line(hardware), is_error });
    }
}

/// None for a command typed at the prompt.
#[inline]
fn current_line(hardware: &C64) -> Option<LineNumber> {
    Some(LineNumber(CURRENT_LINE.peek(hardware))).filter(|line| line.0 < 0xFF00)
}

/// Whether nothing but the line's header and empty statements come before the text pointer.
fn is_at_start_of(line: LineNumber, hardware: &C64) -> bool {
    let word = |address| Var::<u16>::at(address).peek(hardware);
    let next = |&start: &u16| Some(word(start)).filter(|&next| next > start);
    let statement = TEXT_POINTER.peek(hardware);
    let starts = std::iter::successors(Some(PROGRAM_START.peek(hardware)), next);
    starts.take_while(|&start| start < statement).last().is_some_and(|start| {
        let mut before = start.saturating_add(LINE_HEADER)..statement;
        word(start.wrapping_add(2)) == line.0 && before.all(|at| b" :".contains(&hardware.peek(at)))
    })
}

fn error_message(hardware: &C64, number: u8) -> String {
    let entry = rom::ERROR_MESSAGES - 2 + u16::from(number.wrapping_mul(2));
    let start = Var::<u16>::at(entry).peek(hardware);
    let mut message = String::new();
    for byte in (0..LONGEST_MESSAGE).map(|index| hardware.peek(start.wrapping_add(index))) {
        message.extend(Some(char::from(byte & 0x7F)).filter(|character| !character.is_control()));
        if byte & 0x80 != 0 {
            break;
        }
    }
    message
}
