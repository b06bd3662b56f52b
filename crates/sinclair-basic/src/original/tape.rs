//! Loading and saving in no time, in place of the ROM's own routines.

use machine::firmware::Progress;
use machine::{Hardware, Warning};
use spectrum::{Header, Spectrum, Wanted};
use z80::flag;

use crate::sysvar::T_ADDR;

/// Restores the border, enables interrupts and returns.
const TAPE_RETURN: u16 = 0x053F;
/// The `RET` that ends `LD-BYTES`.
const LOAD_END: u16 = 0x05E2;
const RAISE_LOADING_ERROR: u16 = 0x0806;
/// The statements, as `T ADDR` numbers them.
const SAVE: u8 = 0;
const VERIFY: u8 = 2;
/// The first byte of the name when `""` was given.
const ANY_NAME: u8 = 0xFF;

/// Winds to the file that is wanted. A search that could never end is an error.
pub(super) fn search(spectrum: &mut Spectrum, progress: &mut Progress) {
    let statement = spectrum.peek(T_ADDR.address().0);
    let fields = &spectrum.memory()[spectrum.cpu().ix.into()..];
    let Some(Header { kind, name, .. }) = Header::from_fields(fields).filter(|_| statement != SAVE)
    else {
        return;
    };
    let wanted =
        Wanted { kind, name: (name[0] != ANY_NAME).then_some(name), verify: statement == VERIFY };
    if !spectrum.deck_mut().cue(&wanted) {
        progress.warn(wanted.missing());
        spectrum.cpu_mut().pc = RAISE_LOADING_ERROR;
    }
}

/// By now the flag byte, and the carry that means load rather than verify, are in AF'.
pub(super) fn load(spectrum: &mut Spectrum, progress: &mut Progress) {
    let cpu = spectrum.cpu();
    let [block_flag, flags] = cpu.af_alt.to_be_bytes();
    match spectrum.load_bytes(block_flag, cpu.ix, cpu.de(), flags & flag::C == 0) {
        Some(succeeded) => {
            let cpu = spectrum.cpu_mut();
            (cpu.a, cpu.f) = (0, if succeeded { flag::C } else { 0 });
            cpu.pc = LOAD_END;
        }
        None => progress.warn(Warning::TapeEnded),
    }
}

pub(super) fn save(spectrum: &mut Spectrum, progress: &mut Progress) {
    let cpu = spectrum.cpu();
    if !spectrum.save_bytes(cpu.a, cpu.ix, cpu.de()) {
        progress.warn(Warning::TapeFull);
    }
    spectrum.cpu_mut().pc = TAPE_RETURN;
}
