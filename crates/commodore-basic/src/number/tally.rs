//! Keeping count of what arithmetic spends its time on.

use super::Work;

/// Something that keeps count of [`Work`].
pub(crate) trait Tally {
    /// Counts a cause several times.
    fn count_times(&mut self, work: Work, times: u32);

    /// Counts a cause once.
    #[inline]
    fn count(&mut self, work: Work) {
        self.count_times(work, 1);
    }
}

/// For those to whom time does not matter.
impl Tally for () {
    #[inline]
    fn count_times(&mut self, _: Work, _: u32) {}
}
