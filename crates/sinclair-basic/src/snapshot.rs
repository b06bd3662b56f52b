//! Going on from a snapshot, which was made with the original ROM.

use machine::{Machine, StartError, State};
use spectrum::Snapshot;

use crate::computer::Computer;

impl Computer {
    pub(crate) fn resume_snapshot(&mut self, snapshot: &Snapshot) -> Result<(), StartError> {
        self.spectrum.load_snapshot(snapshot);
        self.progress.set_state(State::Running);
        if self.is_built_in() && self.spectrum.cpu().pc < 0x4000 {
            return Err(StartError::NeedsOriginalRoms(
                "the snapshot stopped inside the ROM".into(),
            ));
        }
        Ok(())
    }
}
