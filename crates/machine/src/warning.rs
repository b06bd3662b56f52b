//! What a user should be told of a run that goes on.

/// Something that may make a program behave otherwise than its author meant.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Warning {
    #[error(
        "the program makes the machine read the ROM's code as data, and the built-in firmware has \
         other bytes there; if it needs the very ones, run it on the original ROMs with --rom"
    )]
    RomCodeRead,
    #[error(
        "the program has patched its copy of the ROM at ${address:04X} ({address}), which has no \
         effect on the built-in firmware; run it on the original ROMs with --rom"
    )]
    UselessPatch { address: u16 },
    #[error("the program is waiting for more than there is on the tape")]
    TapeEnded,
    #[error("a block was not saved, as the tape of saves has no room for it")]
    TapeFull,
    /// Any other trouble with a tape or a disk, in the words of that machine.
    #[error("{0}")]
    Medium(String),
}
