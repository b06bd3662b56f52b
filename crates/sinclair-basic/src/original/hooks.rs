//! The places in the original ROM at which the host steps in.

use spectrum::Spectrum;

use crate::landmark::Landmark;

/// Where the tape is made to take no time.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u16)]
pub(super) enum TapeHook {
    /// `SA-BYTES` begins.
    Save = 0x04C2,
    /// `LD-BYTES` first reads the tape. Many programs enter it here.
    Load = 0x0562,
    /// A tape statement has been parsed into the header at IX.
    Search = 0x075A,
}

impl TapeHook {
    const ALL: [Self; 3] = [Self::Search, Self::Load, Self::Save];

    /// The hook that the CPU is about to execute.
    pub(super) fn at(spectrum: &Spectrum) -> Option<Self> {
        Self::ALL.into_iter().find(|&hook| hook as u16 == spectrum.cpu().pc && spectrum.at_hook())
    }
}

/// The addresses of all the hooks.
pub(crate) fn hooks() -> impl Iterator<Item = u16> {
    let landmarks = Landmark::ALL.map(|landmark| landmark as u16);
    TapeHook::ALL.map(|hook| hook as u16).into_iter().chain(landmarks)
}
