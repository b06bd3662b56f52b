//! The files that the drive and the deck can reach, and which of them are the user's saves.

use std::sync::Arc;

use c64::containers::{DISK_BLOCKS, DISK_FILES, File, write_disk};
use serde::{Deserialize, Serialize};

/// A program that fails in a loop must not fill the host's memory.
const MOST_WARNINGS: usize = 16;

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Shelved {
    file: Arc<File>,
    is_save: bool,
}

/// The saves do not fit on one disk.
#[derive(Debug)]
pub(super) struct Full;

/// The medium's files are only ever hidden, by a save of the same name or until the next run.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Shelf {
    files: Vec<Shelved>,
    #[serde(skip)]
    saves_changed: bool,
    #[serde(skip)]
    warnings: Vec<String>,
}

impl Shelf {
    pub(super) fn new(saves: Vec<File>) -> Self {
        let mut shelf = Self::default();
        saves.into_iter().for_each(|file| shelf.replace(file));
        shelf
    }

    pub(super) fn insert(&mut self, medium: Vec<File>) {
        let saves: Vec<File> = self.saves().cloned().collect();
        let files = medium.into_iter().map(|file| Shelved { file: file.into(), is_save: false });
        self.files = files.collect();
        saves.into_iter().for_each(|file| self.replace(file));
    }

    pub(super) fn files(&self) -> impl Iterator<Item = &Arc<File>> + Clone {
        self.files.iter().map(|shelved| &shelved.file)
    }

    fn saves(&self) -> impl Iterator<Item = &File> {
        self.files.iter().filter(|shelved| shelved.is_save).map(|shelved| &*shelved.file)
    }

    fn replace(&mut self, file: File) {
        let same_name = self.files.iter().position(|shelved| shelved.file.name == file.name);
        let shelved = Shelved { file: file.into(), is_save: true };
        match same_name {
            Some(index) => self.files[index] = shelved,
            None => self.files.push(shelved),
        }
    }

    /// Keeps a file, in place of any of the same name.
    pub(super) fn save(&mut self, file: File) -> Result<(), Full> {
        let others = || self.saves().filter(|other| other.name != file.name);
        let blocks = others().map(File::blocks).sum::<usize>() + file.blocks();
        if blocks > DISK_BLOCKS || others().count() >= DISK_FILES {
            self.warn(format!(
                "{:?} was not saved: the disk of saves is full",
                file.display_name()
            ));
            return Err(Full);
        }
        self.replace(file);
        self.saves_changed = true;
        Ok(())
    }

    /// Removes files, and gives their number.
    pub(super) fn remove(&mut self, is_unwanted: impl Fn(&File) -> bool) -> usize {
        let removed: Vec<_> = self.files.extract_if(.., |each| is_unwanted(&each.file)).collect();
        self.saves_changed |= removed.iter().any(|shelved| shelved.is_save);
        removed.len()
    }

    pub(super) fn take_saves(&mut self) -> Option<Vec<u8>> {
        std::mem::take(&mut self.saves_changed).then(|| write_disk(self.saves()))
    }

    pub(super) fn warn(&mut self, warning: String) {
        if self.warnings.len() < MOST_WARNINGS && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    pub(super) fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }
}
