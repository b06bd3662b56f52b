//! The one file in which a program's saves are kept between runs.
//!
//! It is named after the opened file. The names that a program gives stay inside it.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::{console, files};

pub(crate) struct SaveFile {
    path: PathBuf,
    opened: Option<PathBuf>,
    announced: bool,
    /// The machine came from a saved state or has gone back, so its saves may be older than the file's.
    is_behind: bool,
}

impl SaveFile {
    pub(crate) fn new(path: PathBuf, opened: Option<PathBuf>) -> Self {
        Self { path, opened, announced: false, is_behind: false }
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    #[cfg(feature = "window")]
    pub(crate) fn opened(&self) -> Option<&Path> {
        self.opened.as_deref()
    }

    /// Has the next store keep the file's present content under another name.
    pub(crate) fn fall_behind(&mut self) {
        self.is_behind = true;
    }

    /// What earlier runs have saved.
    pub(crate) fn load(&self) -> Result<Option<Vec<u8>>> {
        self.path.exists().then(|| files::read(&self.path)).transpose()
    }

    pub(crate) fn store(&mut self, saves: &[u8]) -> Result<()> {
        let path = self.path.display();
        ensure!(
            !self.opened.as_ref().is_some_and(|opened| files::is_same(opened, &self.path)),
            "cannot keep the program's saves in {path}, the opened file; give a folder with --saves"
        );
        files::make_folder_for(&self.path)?;
        if self.is_behind
            && let Some(newer) = self.load()?.filter(|newer| newer != saves)
        {
            let backup = files::unused(&self.path);
            files::write(&backup, &newer)?;
            console::note(format_args!("The saves so far are kept in {}", backup.display()));
        }
        self.is_behind = false;
        files::write(&self.path, saves)?;
        if !std::mem::replace(&mut self.announced, true) {
            console::note(format_args!("The program's saves are kept in {path}"));
        }
        Ok(())
    }
}
