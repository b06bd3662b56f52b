//! Running the original ROM, with the few hooks that tell what it is doing.
//!
//! The hooks change nothing but what a host asks for: typed keys, and a tape that takes no time.

mod hooks;
mod images;
mod tape;

use machine::cost::Reading;
use machine::firmware::Progress;
use machine::{Hardware, Limits, LineNumber, State, Stop};
use serde::{Deserialize, Serialize};
use spectrum::{ROM_SIZE, Spectrum};

use hooks::Hook;
pub(crate) use hooks::hooks;
pub(crate) use images::{identify, rom};

use crate::costs::Gauge;
use crate::report::Report;
use crate::sysvar::{ERR_NR, ERR_SP, FLAGS, LAST_K, PPC, SUBPPC, Variable};

/// In `FLAGS`: a key is waiting in `LAST K`.
const NEW_KEY: u8 = 0x20;
/// In `FLAGS`: a line is being run, not checked.
const RUNNING: u8 = 0x80;
/// In `PPC`: the line was typed at the prompt.
const DIRECT_COMMAND: u16 = 0xFFFE;
/// The editor's own error handler, which it stacks above the one before.
const EDITOR_ERROR_HANDLER: u16 = 0x107F;

/// Follows the original ROM through a program.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Observer {
    rom_crc: u32,
    #[serde(skip)]
    gauge: Option<Box<Gauge>>,
}

impl Observer {
    pub(crate) fn new(rom: &[u8; ROM_SIZE]) -> Self {
        Self { rom_crc: crc32fast::hash(rom), gauge: None }
    }

    pub(crate) fn belongs_to(&self, rom: &[u8; ROM_SIZE]) -> bool {
        self.rom_crc == crc32fast::hash(rom)
    }

    pub(crate) fn read_meter(&mut self) -> Reading {
        self.gauge.get_or_insert_default().take()
    }

    pub(crate) fn run(
        &mut self,
        spectrum: &mut Spectrum,
        progress: &mut Progress,
        limits: &Limits,
    ) -> Stop {
        if spectrum.now() >= limits.deadline {
            return Stop::Deadline;
        }
        // A key that was typed since the wait began is taken before the ROM looks again.
        if progress.has_typed() && Hook::at(spectrum).is_some_and(|hook| hook.awaits_key(spectrum))
        {
            offer_key(spectrum, progress);
        }
        loop {
            if let Some(gauge) = &mut self.gauge {
                gauge.step(spectrum);
            } else if limits.step {
                spectrum.step();
            } else {
                spectrum.run(limits.deadline);
            }
            let arrival =
                Hook::at(spectrum).and_then(|hook| arrive(hook, spectrum, progress, limits));
            if let Some(stop) = spectrum.debug_stop().or(arrival) {
                return stop;
            } else if limits.step {
                return Stop::Step;
            } else if spectrum.now() >= limits.deadline {
                return Stop::Deadline;
            }
        }
    }
}

fn arrive(
    hook: Hook,
    spectrum: &mut Spectrum,
    progress: &mut Progress,
    limits: &Limits,
) -> Option<Stop> {
    match hook {
        Hook::Statement => {
            let line = running_line(spectrum).filter(|_| byte(spectrum, FLAGS) & RUNNING != 0)?;
            return limits
                .at_statement(progress.count_statement(line), byte(spectrum, SUBPPC) == 1);
        }
        Hook::KeyInput | Hook::Pause if hook.awaits_key(spectrum) => {
            let began = offer_key(spectrum, progress);
            return (began && limits.key_wait).then_some(Stop::KeyWait);
        }
        Hook::KeyInput | Hook::Pause | Hook::PauseEnd => {
            progress.set_state(State::Running);
        }
        // Errors that the editor, INPUT or the program's own code will handle end nothing.
        Hook::Error if word_at(spectrum, error_stack(spectrum)) == Hook::Report as u16 => {
            let report = report(spectrum, spectrum.cpu().l);
            let stops = report.is_error && limits.error;
            progress.set_report(report);
            return stops.then_some(Stop::Error);
        }
        Hook::Error => {}
        Hook::Report => progress.set_report(report(spectrum, byte(spectrum, ERR_NR))),
        Hook::Search => tape::search(spectrum, progress),
        Hook::Load => tape::load(spectrum, progress),
        Hook::Save => tape::save(spectrum, progress),
    }
    None
}

/// Gives the ROM the next typed key, or else tells whether its wait has only now begun.
fn offer_key(spectrum: &mut Spectrum, progress: &mut Progress) -> bool {
    if byte(spectrum, FLAGS) & NEW_KEY != 0 {
        progress.set_state(State::Running);
        return false;
    }
    let Some(code) = progress.take_typed() else {
        let state = if prompt_stack(spectrum).is_some() { State::Stopped } else { State::Waiting };
        return progress.set_state(state);
    };
    spectrum.poke(LAST_K.address().0, code);
    spectrum.poke(FLAGS.address().0, byte(spectrum, FLAGS) | NEW_KEY);
    false
}

/// If the editor is working for the prompt, the stack pointer with which the prompt called it.
pub(crate) fn prompt_stack(spectrum: &Spectrum) -> Option<u16> {
    const AFTER_PROMPT: u16 = 0x12B4;
    let frame = error_stack(spectrum);
    let word = |offset| word_at(spectrum, frame.wrapping_add(offset));
    ((word(0), word(4)) == (EDITOR_ERROR_HANDLER, AFTER_PROMPT)).then_some(frame.wrapping_add(6))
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

fn running_line(spectrum: &Spectrum) -> Option<LineNumber> {
    let line = word_at(spectrum, PPC.address().0);
    (line != DIRECT_COMMAND).then_some(LineNumber(line))
}

fn error_stack(spectrum: &Spectrum) -> u16 {
    word_at(spectrum, ERR_SP.address().0)
}

fn byte(spectrum: &Spectrum, variable: Variable<u8>) -> u8 {
    spectrum.peek(variable.address().0)
}

fn word_at(spectrum: &Spectrum, address: u16) -> u16 {
    u16::from_le_bytes([spectrum.peek(address), spectrum.peek(address.wrapping_add(1))])
}
