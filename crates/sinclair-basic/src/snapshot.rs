//! Going on from a snapshot, which was made with the original ROM.

use machine::{Hardware, Machine, StartError, State};
use spectrum::{Snapshot, Spectrum};

use crate::address::Address;
use crate::computer::Computer;
use crate::landmark::{Landmark, prompt_stack};
use crate::sysvar::ERR_SP;

const INTERRUPT_HANDLER: u16 = 0x0038;
/// How far into it the instruction is that stores `FRAMES`.
const FIRST_INTERRUPT_EFFECT: u16 = 6;
/// Where the prompt opens the keyboard channel and calls the editor.
const PROMPT: u16 = 0x12AC;
const PAUSE: u16 = Landmark::Pause as u16;

impl Computer {
    pub(crate) fn resume_snapshot(&mut self, snapshot: &Snapshot) -> Result<(), StartError> {
        self.spectrum.load_snapshot(snapshot);
        self.progress.set_state(State::Running);
        if self.is_built_in() { leave_original_rom(&mut self.spectrum) } else { Ok(()) }
    }
}

/// The middle of one of the original's routines means nothing to the built-in firmware. But at the
/// prompt, and in `PAUSE`, all the work in hand is in places that both firmwares share.
fn leave_original_rom(spectrum: &mut Spectrum) -> Result<(), StartError> {
    rewind_interrupt(spectrum);
    let interrupted = spectrum.cpu().pc == INTERRUPT_HANDLER;
    let place = if interrupted { spectrum.read_word(spectrum.cpu().sp) } else { spectrum.cpu().pc };
    if Address(place) >= Address::RAM {
        return Ok(());
    }
    let (pc, sp) = match prompt_stack(spectrum) {
        Some(stack) => {
            let outer_handler = spectrum.read_word(stack.wrapping_sub(4));
            spectrum.write_word(ERR_SP.address().0, outer_handler);
            (PROMPT, stack)
        }
        None if (PAUSE..=PAUSE + 1).contains(&place) => {
            (PAUSE, spectrum.stack_pointer().wrapping_add(if interrupted { 2 } else { 0 }))
        }
        None => {
            return Err(StartError::NeedsOriginalRoms(format!(
                "the snapshot stopped inside the original ROM, at ${place:04X}, where the built-in \
                 firmware cannot take over (`typein convert` can take out its BASIC program)"
            )));
        }
    };
    let cpu = spectrum.cpu_mut();
    (cpu.pc, cpu.sp, cpu.iff1, cpu.iff2) = (pc, sp, true, true);
    Ok(())
}

/// Emulators take snapshots as a frame begins, when the interrupt handler has done no more than
/// push AF and HL. That is easily undone.
fn rewind_interrupt(spectrum: &mut Spectrum) {
    let progress = spectrum.cpu().pc.wrapping_sub(INTERRUPT_HANDLER);
    if (2..=FIRST_INTERRUPT_EFFECT).contains(&progress) {
        let hl = spectrum.pop();
        spectrum.cpu_mut().set_hl(hl);
    }
    if (1..=FIRST_INTERRUPT_EFFECT).contains(&progress) {
        spectrum.pop();
        spectrum.cpu_mut().pc = INTERRUPT_HANDLER;
    }
}
