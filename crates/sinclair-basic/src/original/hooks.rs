//! The places in the original ROM at which something of interest is about to happen.

use spectrum::Spectrum;

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u16)]
pub(super) enum Hook {
    /// An error, whose code is in L, is about to unwind the stack.
    Error = 0x0055,
    /// `SA-BYTES` begins.
    Save = 0x04C2,
    /// `LD-BYTES` first reads the tape. Many programs enter it here.
    Load = 0x0562,
    /// A tape statement has been parsed into the header at IX.
    Search = 0x075A,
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

impl Hook {
    const ALL: [Self; 9] = [
        Self::Statement,
        Self::KeyInput,
        Self::Pause,
        Self::PauseEnd,
        Self::Error,
        Self::Report,
        Self::Search,
        Self::Load,
        Self::Save,
    ];

    /// The hook that the CPU is about to execute.
    pub(super) fn at(spectrum: &Spectrum) -> Option<Self> {
        Self::ALL.into_iter().find(|&hook| hook as u16 == spectrum.cpu().pc && spectrum.at_hook())
    }

    /// Whether only a key will let the ROM go on from here.
    pub(super) fn awaits_key(self, spectrum: &Spectrum) -> bool {
        self == Self::KeyInput || self == Self::Pause && spectrum.cpu().bc() == 0
    }
}

/// The addresses of all the hooks.
pub(crate) fn hooks() -> impl Iterator<Item = u16> {
    Hook::ALL.into_iter().map(|hook| hook as u16)
}
