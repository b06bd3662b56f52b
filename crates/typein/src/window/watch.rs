//! Noticing that the listing has been saved.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};

use crate::game::Game;

const FRAMES_BETWEEN_LOOKS: u8 = 5;

type Stamp = Option<(SystemTime, u64)>;

/// Follows a path rather than a file, since many editors save by renaming a new one over it.
pub(super) struct Watch {
    path: PathBuf,
    loaded: Stamp,
    last_seen: Stamp,
    frames: u8,
}

impl Watch {
    pub(super) fn new(game: &Game) -> Result<Self> {
        let path = game.path().context("--watch needs a file of your own, not a bundled game")?;
        Ok(Self { loaded: stamp(path), last_seen: None, path: path.into(), frames: 0 })
    }

    /// Asked once a frame. A change counts once it has stood still, and so is wholly written.
    pub(super) fn has_changed(&mut self) -> bool {
        self.frames = (self.frames + 1) % FRAMES_BETWEEN_LOOKS;
        if self.frames != 0 {
            return false;
        }
        let seen = stamp(&self.path);
        let is_settled = std::mem::replace(&mut self.last_seen, seen) == seen && seen.is_some();
        is_settled && std::mem::replace(&mut self.loaded, seen) != seen
    }
}

fn stamp(path: &Path) -> Stamp {
    let file = path.metadata().ok()?;
    Some((file.modified().ok()?, file.len()))
}
