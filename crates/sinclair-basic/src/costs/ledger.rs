//! The account of one firmware step, and its price.

use std::sync::OnceLock;

use machine::Cycles;
use machine::cost::{COST_SCALE, Cause, Reading};
use spectrum::{FRAME_CYCLES, Spectrum};

use super::memory::{Layout, Refresh, Region, UNCONTENDED};
use super::{Arithmetic, CAUSES, Gauge, table};
use crate::address::Address;
use crate::number::Work;

const LINE_CYCLES: f64 = 224.0;
/// The part of a line of the picture in which the ULA fetches.
const FETCHING_CYCLES: f64 = 128.0;
/// The T-states of a frame at which the lines of the picture start and end.
const PICTURE_START: u32 = 14_335;
const PICTURE_END: u32 = PICTURE_START + 192 * LINE_CYCLES as u32;

/// T-states, and the stalls that they would suffer if the ULA fetched all the time; each times
/// [`COST_SCALE`]. They share a word so that a charge is one addition.
#[derive(Clone, Copy, Debug, Default)]
struct Cost(u64);

impl Cost {
    fn new(cycles: u32, stalls: u32) -> Self {
        Self(u64::from(cycles) << 32 | u64::from(stalls))
    }

    /// The time that it takes from a T-state of the frame on.
    #[inline]
    fn duration(self, frame_cycle: u32) -> u32 {
        let (cycles, stalls) = ((self.0 >> 32) as u32, self.0 as u32);
        let unstretched = cycles.wrapping_add(COST_SCALE / 2) / COST_SCALE;
        let next_picture = PICTURE_START + if frame_cycle < PICTURE_END { 0 } else { FRAME_CYCLES };
        if stalls == 0 || cycles == 0 || frame_cycle + unstretched <= next_picture {
            return unstretched;
        }
        let (cycles, stalls) = (f64::from(cycles), f64::from(stalls));
        let stretch = LINE_CYCLES * (cycles + stalls)
            / (LINE_CYCLES * cycles + (LINE_CYCLES - FETCHING_CYCLES) * stalls);
        let mut work = cycles / f64::from(COST_SCALE);
        let mut now = f64::from(frame_cycle);
        let mut picture = f64::from(next_picture);
        loop {
            let free = (picture - now).clamp(0.0, work);
            (now, work) = (now + free, work - free);
            let picture_left = picture + f64::from(PICTURE_END - PICTURE_START) - now;
            if work * stretch <= picture_left {
                return (now + work * stretch + 0.5) as u32 - frame_cycle;
            }
            (now, work) = (now + picture_left, work - picture_left / stretch);
            picture += f64::from(FRAME_CYCLES);
        }
    }
}

type Rates = [Cost; CAUSES];

/// The cost of each cause, where memory lies as it does in `layout`.
#[inline]
fn rates(layout: Layout, refresh: Refresh) -> &'static Rates {
    static RATES: [[OnceLock<Rates>; 2]; Layout::COUNT] =
        [const { [const { OnceLock::new() }; 2] }; Layout::COUNT];
    RATES[layout.index()][refresh as usize].get_or_init(|| {
        let mut rates = [Cost::default(); CAUSES];
        for (rate, row) in rates.iter_mut().zip(table().rows()) {
            let Some([cycles, stalls @ .., refreshing]) = row else { continue };
            let suffered = |(&stalls, region)| f64::from(stalls) * layout.contended_share(region);
            let stalls: f64 = stalls.iter().zip(Region::ALL).map(suffered).sum();
            let refreshing = if refresh == Refresh::Contended { *refreshing } else { 0 };
            *rate = Cost::new(*cycles, stalls.round() as u32 + refreshing);
        }
        rates
    })
}

/// What the step being run owes. It is empty between steps.
#[derive(Debug)]
pub(crate) struct Ledger {
    rates: &'static Rates,
    refresh: Refresh,
    work: Cost,
    waits: Cycles,
    gauge: Option<Box<Gauge>>,
}

impl Default for Ledger {
    fn default() -> Self {
        let refresh = Refresh::Free;
        let rates = rates(Layout::BelowStack, refresh);
        Self { rates, refresh, work: Cost::default(), waits: Cycles::default(), gauge: None }
    }
}

/// A copy of a machine is not metered.
impl Clone for Ledger {
    fn clone(&self) -> Self {
        Self { gauge: None, ..*self }
    }
}

impl Ledger {
    /// Looks at where memory lies, which sets the price of the charges that follow.
    #[inline]
    pub(crate) fn open(&mut self, spectrum: &Spectrum) {
        self.refresh = Refresh::of(spectrum);
        self.rates = rates(Layout::of(spectrum), self.refresh);
    }

    #[inline]
    pub(crate) fn charge(&mut self, cause: impl Cause, times: u32) {
        let cost = self.rates[cause.index()].0.wrapping_mul(times.into());
        self.work.0 = self.work.0.wrapping_add(cost);
        if self.gauge.is_some() {
            self.count(cause.index(), times);
        }
    }

    /// Charges for each byte written to a block, priced by where that byte lies.
    pub(crate) fn charge_block(&mut self, cause: impl Cause, start: Address, bytes: u16) {
        let (usual, contended) = (self.rates, UNCONTENDED.0.saturating_sub(start.0).min(bytes));
        for (layout, bytes) in
            [(Layout::BelowStack, contended), (Layout::LOWEST, bytes - contended)]
        {
            self.rates = rates(layout, self.refresh);
            self.charge(cause, bytes.into());
        }
        self.rates = usual;
    }

    #[cold]
    fn count(&mut self, cause: usize, times: u32) {
        if let Some(gauge) = self.meter() {
            gauge.meter.charge(cause, times.into());
        }
    }

    /// Owes a wait of a known length, which contention does not stretch.
    #[inline]
    pub(crate) fn spend(&mut self, time: Cycles) {
        self.waits += time;
        if let Some(gauge) = self.meter() {
            gauge.meter.spend(&[time.0 as f64]);
        }
    }

    /// Owes a stall of a known length. The meter leaves it out, as it does real ones.
    #[inline]
    pub(crate) fn stall(&mut self, time: Cycles) {
        self.waits += time;
    }

    /// The time that all that is owed takes from now, with contention. Nothing is then owed.
    #[inline]
    pub(crate) fn settle(&mut self, spectrum: &Spectrum) -> Cycles {
        let work = std::mem::take(&mut self.work).duration(spectrum.frame_cycle());
        Cycles(work.into()) + std::mem::take(&mut self.waits)
    }

    /// The meter, once it has been started.
    #[inline]
    pub(crate) fn meter(&mut self) -> Option<&mut Gauge> {
        self.gauge.as_deref_mut()
    }

    /// For [`Machine::read_meter`](machine::Machine::read_meter).
    pub(crate) fn read_meter(&mut self) -> Reading {
        self.gauge.get_or_insert_default().take()
    }
}

impl Work for Ledger {
    #[inline]
    fn did_times(&mut self, cause: Arithmetic, times: u32) {
        self.charge(cause, times);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cost(cycles: u32, stalls: u32) -> Cost {
        Cost::new(cycles * COST_SCALE, stalls * COST_SCALE)
    }

    #[test]
    fn work_in_the_border_is_not_stretched() {
        assert_eq!(cost(14_000, 9_000).duration(100), 14_000);
        assert_eq!(cost(20_000, 9_000).duration(PICTURE_END), 20_000);
    }

    #[test]
    fn work_at_half_speed_under_the_ula_does_160_t_states_a_line() {
        assert_eq!(cost(1_600, 1_600).duration(PICTURE_START), 2_240);
        assert_eq!(cost(1_700, 1_700).duration(PICTURE_START - 100), 2_340);
        let frame_of_work = FRAME_CYCLES - 192 * 64;
        assert_eq!(cost(3 * frame_of_work, 3 * frame_of_work).duration(500), 3 * FRAME_CYCLES);
    }
}
