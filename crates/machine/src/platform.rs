//! A kind of computer: the one thing that a new machine registers.

use crate::cost::CostTable;
use crate::listing::{ContainerError, Containers, Dialect};
use crate::state::StateError;
use crate::{Cycles, Machine};

/// Reads one computer's files and starts it.
pub trait Platform: Sync {
    /// Its name on the command line: `c64`.
    fn name(&self) -> &'static str;
    /// Its name in a sentence: `Commodore 64`.
    fn title(&self) -> &'static str;
    /// Its BASIC as text.
    fn dialect(&self) -> &'static dyn Dialect;
    /// Its tapes, disks and snapshots.
    fn containers(&self) -> &'static dyn Containers;
    /// The original ROMs that it needs.
    fn rom_slots(&self) -> &'static [RomSlot];
    /// Recognises a ROM image by its content.
    fn identify_rom(&self, image: &[u8]) -> Option<KnownRom>;
    /// The extension of the file in which programs' saves are kept.
    fn saves_extension(&self) -> &'static str;
    /// The built-in firmware's character shapes, as a [`Setup::charset`].
    fn charset(&self) -> Vec<u8>;
    /// The built-in shape of a character, a byte for each row.
    fn glyph(&self, character: char) -> Option<[u8; 8]>;
    /// The costs that its built-in firmware charges.
    fn costs(&self) -> &'static CostTable;

    /// Switches a machine on and starts the medium's program, which has not yet begun its first
    /// statement on return. With no medium the machine comes to its prompt.
    fn start(&self, setup: &Setup) -> Result<Box<dyn Machine>, StartError>;
    /// Rebuilds a machine from [`Machine::save`], on the firmware that it was saved under.
    fn restore(&self, state: &[u8], firmware: Firmware) -> Result<Box<dyn Machine>, StateError>;
}

/// A place for one original ROM.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RomSlot {
    /// What goes there: `KERNAL`.
    pub name: &'static str,
    /// Its length in bytes.
    pub size: usize,
}

/// A recognised ROM image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KnownRom {
    /// Its index in [`Platform::rom_slots`]; none for a relative's ROM that cannot be used.
    pub slot: Option<usize>,
    /// Which it is: `KERNAL 901227-03`.
    pub title: &'static str,
}

/// What a machine boots.
#[derive(Clone, Copy, Debug, Default)]
pub enum Firmware<'a> {
    /// typein's own.
    #[default]
    BuiltIn,
    /// An image for each of [`Platform::rom_slots`], in order.
    Original(&'a [Vec<u8>]),
}

/// Everything that decides how a machine starts. End a literal with `..Setup::default()`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Setup<'a> {
    /// What it boots.
    pub firmware: Firmware<'a>,
    /// Character shapes to replace the firmware's.
    pub charset: Option<&'a [u8]>,
    /// A file that [`Containers::identify`] knows.
    pub medium: Option<&'a [u8]>,
    /// The program on it to start, if not the first.
    pub program: Option<&'a str>,
    /// What earlier runs saved, from [`Machine::take_saves`].
    pub saves: Option<&'a [u8]>,
    /// Time spent at the prompt before the program starts.
    pub delay: Cycles,
    /// Build the American model.
    pub ntsc: bool,
    /// Fit a joystick interface where the machine has none.
    pub joystick: bool,
    /// Fit a disk drive for saves even if the medium is no disk.
    pub drive: bool,
    /// Enter keywords by one key each, on a machine that did.
    pub one_key_entry: bool,
}

/// Why a machine did not start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum StartError {
    #[error(transparent)]
    Medium(#[from] ContainerError),
    #[error("the file of saves is damaged: {0}")]
    Saves(ContainerError),
    #[error("a character set for this machine has {expected} bytes, not {found}")]
    CharsetSize { expected: usize, found: usize },
    #[error("the ROM images do not start this machine")]
    BadRoms,
    #[error("this machine has no {0}")]
    Unsupported(&'static str),
    #[error("{0}; run it on the original ROMs with --rom")]
    NeedsOriginalRoms(String),
}
