//! The places in the ROM at which a host learns what a program is doing, and hands it typed keys.
//!
//! Both firmwares pass through them, with the same registers and system variables.

use machine::firmware::Progress;
use machine::{Hardware, Limits, LineNumber, State, Stop};
use spectrum::Spectrum;

use crate::address::Address;
use crate::report::Report;
use crate::sysvar::{ERR_NR, ERR_SP, Flag, LAST_K, NEW_KEY, PPC, RUNNING, SUBPPC, Variable};

/// In `PPC`: the line was typed at the prompt.
pub(crate) const DIRECT_COMMAND: u16 = 0xFFFE;
/// The editor's own error handler, which it stacks above the one before.
const EDITOR_ERROR_HANDLER: u16 = 0x107F;
/// Where the editor returns to when the prompt has called it.
const AFTER_PROMPT: u16 = 0x12B4;

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u16)]
pub(crate) enum Landmark {
    /// An error, whose code is in L, is about to unwind the stack.
    Error = 0x0055,
    /// The keyboard channel looks for a key, with the edit line drawn.
    KeyInput = 0x10B0,
    /// A program or command has ended.
    Report = 0x1303,
    /// A statement that is not empty is dispatched.
    Statement = 0x1B3D,
    /// `PAUSE` waits for the next frame, with the frames left in BC.
    Pause = 0x1F3D,
    PauseEnd = 0x1F4F,
}

impl Landmark {
    pub(crate) const ALL: [Self; 6] =
        [Self::Statement, Self::KeyInput, Self::Pause, Self::PauseEnd, Self::Error, Self::Report];

    pub(crate) const fn is_at(address: Address) -> bool {
        let mut landmarks = Self::ALL.as_slice();
        while let [landmark, others @ ..] = landmarks {
            if *landmark as u16 == address.0 {
                return true;
            }
            landmarks = others;
        }
        false
    }

    /// The landmark that the CPU is about to execute.
    #[inline]
    pub(crate) fn reached(spectrum: &Spectrum) -> Option<Self> {
        let pc = spectrum.cpu().pc;
        Self::ALL.into_iter().find(|&landmark| landmark as u16 == pc).filter(|_| spectrum.at_hook())
    }

    /// Does what happens on coming here, and says whether that ends the run.
    #[inline]
    pub(crate) fn arrive(
        self,
        spectrum: &mut Spectrum,
        progress: &mut Progress,
        limits: &Limits,
    ) -> Option<Stop> {
        if self != Self::Statement {
            return self.arrive_between_statements(spectrum, progress, limits);
        }
        let line = running_line(spectrum).filter(|_| is_set(spectrum, RUNNING))?;
        limits.at_statement(progress.count_statement(line), byte(spectrum, SUBPPC) == 1)
    }

    fn arrive_between_statements(
        self,
        spectrum: &mut Spectrum,
        progress: &mut Progress,
        limits: &Limits,
    ) -> Option<Stop> {
        match self {
            _ if self.awaits_key(spectrum) => {
                let began = offer_key(spectrum, progress);
                return (began && limits.key_wait).then_some(Stop::KeyWait);
            }
            Self::Pause | Self::PauseEnd => {
                progress.set_state(State::Running);
            }
            // Errors that the editor, INPUT or the program's own code will handle end nothing.
            Self::Error if word_at(spectrum, error_stack(spectrum)) == Self::Report as u16 => {
                let report = report(spectrum, spectrum.cpu().l);
                let stops = report.is_error && limits.error;
                progress.set_report(report);
                return stops.then_some(Stop::Error);
            }
            Self::Report => progress.set_report(report(spectrum, byte(spectrum, ERR_NR))),
            _ => {}
        }
        None
    }

    /// Whether only a key will let the firmware go on from here.
    fn awaits_key(self, spectrum: &Spectrum) -> bool {
        self == Self::KeyInput || self == Self::Pause && spectrum.cpu().bc() == 0
    }
}

/// Hands over a key that was typed since a wait began, before the firmware looks again.
pub(crate) fn offer_typed_key(spectrum: &mut Spectrum, progress: &mut Progress) {
    if progress.has_typed() && Landmark::reached(spectrum).is_some_and(|at| at.awaits_key(spectrum))
    {
        offer_key(spectrum, progress);
    }
}

/// If the editor is working for the prompt, the stack pointer with which the prompt called it.
pub(crate) fn prompt_stack(spectrum: &Spectrum) -> Option<u16> {
    let frame = error_stack(spectrum);
    let word = |offset| word_at(spectrum, frame.wrapping_add(offset));
    ((word(0), word(4)) == (EDITOR_ERROR_HANDLER, AFTER_PROMPT)).then_some(frame.wrapping_add(6))
}

/// Gives the firmware the next typed key, or else tells whether its wait has only now begun.
fn offer_key(spectrum: &mut Spectrum, progress: &mut Progress) -> bool {
    if is_set(spectrum, NEW_KEY) {
        progress.set_state(State::Running);
        return false;
    }
    let Some(code) = progress.take_typed() else {
        let state = if prompt_stack(spectrum).is_some() { State::Stopped } else { State::Waiting };
        return progress.set_state(state);
    };
    spectrum.poke(LAST_K.address().0, code);
    spectrum.poke(NEW_KEY.variable.address().0, byte(spectrum, NEW_KEY.variable) | NEW_KEY.mask);
    false
}

fn report(spectrum: &Spectrum, err_nr: u8) -> machine::Report {
    let known = Report::from_err_nr(err_nr);
    let code = char::from(Report::code_character(err_nr));
    machine::Report {
        message: match known {
            Some(report) => format!("{code} {report}"),
            None => format!("report {}", err_nr.wrapping_add(1)),
        },
        line: running_line(spectrum),
        is_error: known.is_none_or(Report::is_error),
    }
}

#[inline]
fn running_line(spectrum: &Spectrum) -> Option<LineNumber> {
    let line = word_at(spectrum, PPC.address().0);
    (line != DIRECT_COMMAND).then_some(LineNumber(line))
}

fn error_stack(spectrum: &Spectrum) -> u16 {
    word_at(spectrum, ERR_SP.address().0)
}

#[inline]
fn is_set(spectrum: &Spectrum, flag: Flag) -> bool {
    byte(spectrum, flag.variable) & flag.mask != 0
}

#[inline]
fn byte(spectrum: &Spectrum, variable: Variable<u8>) -> u8 {
    spectrum.memory()[usize::from(variable.address().0)]
}

#[inline]
fn word_at(spectrum: &Spectrum, address: u16) -> u16 {
    u16::from_le_bytes(
        [address, address.wrapping_add(1)].map(|at| spectrum.memory()[usize::from(at)]),
    )
}
