//! Adding up what a step costs.

use std::sync::LazyLock;

use machine::Cycles;
use machine::cost::{COST_SCALE, Cause};
use machine::firmware::Meter;
use serde::{Deserialize, Serialize};

use crate::costs;

/// A watch stops a step with some of its time paid and some owed, so there must be two cycles.
const CHEAPEST_STEP: Cycles = Cycles(2);

#[derive(Clone, Copy, Debug)]
struct Prices(&'static [u32]);

impl Default for Prices {
    fn default() -> Self {
        static BY_CAUSE: LazyLock<Vec<u32>> = LazyLock::new(|| {
            costs::TABLE.rows().map(|row| row.map_or(0, |figures| figures[0])).collect()
        });
        Self(&BY_CAUSE)
    }
}

/// The charges of the step that is running.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Bill {
    /// What earlier steps left over, in fractions of a cycle.
    carried: u8,
    #[serde(skip)]
    total: u64,
    #[serde(skip)]
    prices: Prices,
    #[serde(skip)]
    pub(crate) meter: Option<Box<Meter>>,
}

impl Clone for Bill {
    /// The meter belongs to whoever started it.
    fn clone(&self) -> Self {
        Self { meter: None, ..*self }
    }
}

impl Bill {
    #[inline]
    pub(super) fn charge(&mut self, cause: impl Cause, times: u32) {
        self.total += u64::from(self.prices.0[cause.index()]) * u64::from(times);
        if let Some(meter) = &mut self.meter {
            meter.charge(cause.index(), times.into());
        }
    }

    pub(super) fn wait(&mut self, cycles: u32) {
        self.total += u64::from(cycles) * u64::from(COST_SCALE);
        if let Some(meter) = &mut self.meter {
            meter.spend(&[cycles.into()]);
        }
    }

    /// Ends the step, and gives the whole cycles that it owes.
    #[inline]
    pub(super) fn settle(&mut self) -> Cycles {
        let total = std::mem::take(&mut self.total) + u64::from(self.carried);
        self.carried = (total % u64::from(COST_SCALE)) as u8;
        Cycles(total / u64::from(COST_SCALE)).max(CHEAPEST_STEP)
    }
}
