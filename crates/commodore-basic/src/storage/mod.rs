//! The disk drive and the tape deck, which serve either firmware.
//!
//! Both see the same files: those of the inserted medium, and those that programs have saved.

mod directory;
mod dos;
mod drive;
mod shelf;
pub(crate) mod tape;

use c64::containers::{DiskLabel, File, Medium};
use serde::{Deserialize, Serialize};

use drive::Drive;
pub(crate) use drive::{DEVICE as DRIVE_DEVICE, Reply, Signal};
use shelf::Shelf;
use tape::{Deck, Wanted};

/// Everything outside the computer that holds files.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Storage {
    shelf: Shelf,
    drive: Option<Drive>,
    deck: Deck,
}

impl Storage {
    pub(crate) fn new(saves: Option<Vec<File>>, with_drive: bool) -> Self {
        let drive = (with_drive || saves.is_some()).then(|| Drive::new(DiskLabel::default()));
        Self { shelf: Shelf::new(saves.unwrap_or_default()), drive, deck: Deck::default() }
    }

    /// `started` is the medium's file that is already in memory; the tape stands after it.
    pub(crate) fn insert(&mut self, medium: Medium, started: usize) {
        if let Some(label) = medium.disk {
            self.drive = Some(Drive::new(label));
        }
        // A lone PRG has no name, and was never on a tape or disk.
        if !matches!(medium.files.as_slice(), [only] if only.name.is_empty()) {
            self.deck = Deck::at(started + 1);
            self.shelf.insert(medium.files);
        }
    }

    #[inline]
    pub(crate) fn has_drive(&self) -> bool {
        self.drive.is_some()
    }

    /// Sends something on the serial bus, and says whether a device was there for it.
    pub(crate) fn signal(&mut self, signal: Signal) -> bool {
        if let Signal::Listen(device) = signal {
            self.warn_if_missing(device);
        }
        self.drive.as_mut().is_some_and(|drive| drive.signal(signal, &mut self.shelf))
    }

    pub(crate) fn warn_if_missing(&mut self, device: u8) {
        if device == DRIVE_DEVICE && !self.has_drive() {
            self.shelf.warn("no disk drive is fitted; --saves DIR fits one".into());
        }
    }

    pub(crate) fn receive(&mut self) -> Reply {
        self.drive.as_mut().map_or(Reply::Silence, Drive::reply)
    }

    pub(crate) fn cue_tape(&mut self, wanted: Wanted, name: &[u8]) {
        self.deck.cue(wanted, name, &mut self.shelf);
    }

    pub(crate) fn read_tape(&mut self) -> Vec<u8> {
        self.deck.read(&self.shelf)
    }

    /// `filled` is where the bytes end, if the block turns out to be part of a data file.
    pub(crate) fn write_tape(&mut self, block: &[u8], filled: u8) {
        self.deck.write(block, filled, &mut self.shelf);
    }

    /// A D64 of all that has been saved, if that has changed.
    pub(crate) fn take_saves(&mut self) -> Option<Vec<u8>> {
        self.shelf.take_saves()
    }

    pub(crate) fn take_warnings(&mut self) -> Vec<String> {
        self.shelf.take_warnings()
    }
}

#[cfg(test)]
mod tests;
