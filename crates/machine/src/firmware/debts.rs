//! What interrupted firmware steps still owe.

use serde::{Deserialize, Serialize};

/// Interrupts nest less deeply than this, unless their handlers never return.
const DEEPEST: usize = 8;

/// Where the CPU stood when it took an interrupt, and so where it comes back to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Place {
    pub pc: u16,
    pub sp: u16,
}

/// Debts that are set aside while an interrupt is handled, which may run up debts of its own.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Debts<Debt> {
    suspended: Vec<(Place, Debt)>,
}

impl<Debt> Default for Debts<Debt> {
    fn default() -> Self {
        Self { suspended: Vec::new() }
    }
}

impl<Debt> Debts<Debt> {
    /// Sets aside what is owed as the CPU takes an interrupt at `place`.
    pub fn suspend(&mut self, place: Place, owed: Debt) {
        if self.suspended.len() >= DEEPEST {
            self.suspended.remove(0);
        }
        self.suspended.push((place, owed));
    }

    /// What was owed at `place`, if the CPU has come back there.
    #[inline]
    pub fn resume(&mut self, place: Place) -> Option<Debt> {
        let index = self.suspended.iter().rposition(|(at, _)| *at == place)?;
        // Those above it belong to handlers that never returned.
        self.suspended.drain(index..).next().map(|(_, owed)| owed)
    }

    /// The place of the latest debt, for a firmware that must notice the CPU's return to real code.
    #[inline]
    pub fn latest(&self) -> Option<Place> {
        self.suspended.last().map(|(place, _)| *place)
    }

    /// Forgives everything, as when the stack is reset.
    pub fn clear(&mut self) {
        self.suspended.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_debt_waits_for_its_place_and_outlives_abandoned_ones() {
        let (outer, inner) = (Place { pc: 1, sp: 200 }, Place { pc: 1, sp: 190 });
        let mut debts = Debts::default();
        debts.suspend(outer, 70);
        debts.suspend(inner, 5);
        assert_eq!(debts.resume(Place { pc: 2, sp: 200 }), None);
        assert_eq!(debts.resume(outer), Some(70));
        assert_eq!(debts.latest(), None);
    }
}
