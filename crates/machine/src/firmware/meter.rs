//! Counting what a machine spends, for the tool that measures costs.

use super::Place;
use crate::cost::{Reading, Spending};

/// Gathers a [`Reading`], keeping interrupts apart from the work that they break into.
#[derive(Clone, Debug, Default)]
pub struct Meter {
    reading: Reading,
    interrupted: Option<Place>,
}

impl Meter {
    /// Notes that the CPU is about to take an interrupt at `place`.
    pub fn enter_interrupt(&mut self, place: Place) {
        self.reading.interrupts += 1;
        self.interrupted.get_or_insert(place);
    }

    /// Notes where the CPU is after an instruction or step, which may end an interrupt.
    pub fn arrive(&mut self, place: Place) {
        self.interrupted.take_if(|interrupted| *interrupted == place);
    }

    /// Counts charges for the cause of this [`index`](crate::cost::Cause::index).
    pub fn charge(&mut self, cause: usize, times: u64) {
        *slot(&mut self.spending().charges, cause) += times;
    }

    /// Counts what is spent without a cause, a figure for each measure.
    pub fn spend(&mut self, measures: &[f64]) {
        for (measure, amount) in measures.iter().enumerate() {
            *slot(&mut self.spending().direct, measure) += amount;
        }
    }

    /// All that was counted since the last call.
    pub fn take(&mut self) -> Reading {
        std::mem::take(&mut self.reading)
    }

    fn spending(&mut self) -> &mut Spending {
        match self.interrupted {
            Some(_) => &mut self.reading.interrupt,
            None => &mut self.reading.foreground,
        }
    }
}

fn slot<T: Clone + Default>(values: &mut Vec<T>, index: usize) -> &mut T {
    if values.len() <= index {
        values.resize(index + 1, T::default());
    }
    &mut values[index]
}
