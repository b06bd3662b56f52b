//! Weighing the equations.

use rayon::prelude::*;

use super::samples::Sample;
use super::solver::NormalEquations;

/// Small branches that have no cause of their own put a statement out by about this much.
pub(super) const NOISE_CYCLES: f64 = 40.0;
/// The share of a statement's time by which it may be out before it is distrusted, in each round.
/// A statement that waits for the beam or an interrupt takes a time that no cause explains.
const TOLERANCES: [f64; 5] = [1.0, 0.3, 0.1, 0.05, 0.05];

/// The costs, by measure and then by cause.
pub(super) struct Fit(Vec<Vec<f64>>);

impl Fit {
    pub(super) fn new(samples: &[Sample], causes: usize, measures: usize) -> Self {
        let mut fit = Self(vec![vec![0.0; causes]; measures]);
        for tolerance in TOLERANCES {
            let empty = || NormalEquations::new(causes, measures);
            // Summed in fixed chunks, so that the table does not depend on the number of cores.
            let chunks: Vec<NormalEquations> = (samples.par_chunks(16_384))
                .map(|chunk| {
                    let mut equations = empty();
                    for sample in chunk {
                        let doubt = fit.error(sample) / (tolerance * sample.whole + NOISE_CYCLES);
                        // Errors add up like noise, so their variance grows with the time taken.
                        let variance = (sample.whole + NOISE_CYCLES) * (1.0 + doubt * doubt);
                        equations.add(&sample.charges, &sample.owed, variance.recip());
                    }
                    equations
                })
                .collect();
            fit = Self(chunks.into_iter().fold(empty(), NormalEquations::merge).solve());
        }
        fit
    }

    /// A cause's figure for each measure.
    pub(super) fn cost(&self, cause: usize) -> impl Iterator<Item = f64> {
        self.0.iter().map(move |costs| costs[cause])
    }

    /// The cycles by which the built-in firmware would be too slow.
    pub(super) fn error(&self, sample: &Sample) -> f64 {
        sample.charges.iter().map(|&(cause, times)| self.0[0][cause] * times).sum::<f64>()
            - sample.owed[0]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn costs_are_recovered_despite_a_statement_that_waited() {
        let sample = |fetches: u32, waited: f64| {
            let cycles = 300.0 + 25.0 * f64::from(fetches) + waited;
            Sample {
                charges: vec![(0, 1.0), (1, fetches.into())],
                owed: vec![cycles],
                whole: cycles,
                origin: String::new(),
            }
        };
        let samples: Vec<Sample> =
            (1..60).map(|fetches| sample(fetches, 0.0)).chain([sample(5, 9000.0)]).collect();
        let fit = Fit::new(&samples, 2, 1);
        assert_eq!(fit.0[0].iter().map(|cost| cost.round()).collect::<Vec<_>>(), [300.0, 25.0]);
    }
}
