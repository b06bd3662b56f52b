//! The transcendental functions and `RND`. The order of the steps decides the last bits.

use std::ops::ControlFlow;

use super::constants::{
    ARCTANGENT_SERIES, EXP_SERIES, HALF, HALF_PI, LN_2, LOG_SERIES, LOG2_E, MINUS_HALF, ONE,
    QUARTER, RANDOM_INCREMENT, RANDOM_MULTIPLIER, ROOT_HALF, ROOT_TWO, SINE_SERIES, TWO_PI,
};
use super::{Calculated, Float, MathError, Packed, Tally, Work};

/// An angle brought within a quarter turn of zero.
struct Folded {
    /// In turns.
    angle: Float,
    /// Whether the cosine has changed its sign on the way.
    mirrored: bool,
}

impl Float {
    /// A polynomial in this number, by Horner's rule from the highest power.
    pub(crate) fn series(self, terms: &[Packed], tally: &mut impl Tally) -> Calculated {
        let mut sum = self.stored(tally)?;
        let x = sum.pack();
        let Some((&first, rest)) = terms.split_first() else { return Ok(sum) };
        let mut factor = first;
        for term in rest {
            tally.count(Work::SeriesTerm);
            let product = factor.operand(tally).times(sum, tally)?;
            sum = term.operand(tally).plus(product, tally)?;
            factor = x;
        }
        Ok(sum)
    }

    /// A polynomial in the odd powers of this number.
    pub(crate) fn odd_series(self, terms: &[Packed], tally: &mut impl Tally) -> Calculated {
        tally.count(Work::OddSeries);
        let x = self.stored(tally)?;
        let sum = x.pack().operand(tally).times(x, tally)?.series(terms, tally)?;
        x.pack().operand(tally).times(sum, tally)
    }

    pub(crate) fn log(self, tally: &mut impl Tally) -> Calculated {
        if self.sign(tally).is_le() {
            return Err(MathError::IllegalQuantity);
        }
        tally.count(Work::Log);
        let mut x = Self { exponent: 0x80, ..self };
        x = ROOT_HALF.operand(tally).plus(x, tally)?;
        x = ROOT_TWO.operand(tally).over(x, tally)?;
        x = ONE.operand(tally).minus(x, tally)?;
        x = x.odd_series(&LOG_SERIES, tally)?;
        x = MINUS_HALF.operand(tally).plus(x, tally)?;
        x = x.plus_small(self.exponent.wrapping_sub(0x80) as i8, tally)?;
        LN_2.operand(tally).times(x, tally)
    }

    pub(crate) fn exp(self, tally: &mut impl Tally) -> Calculated {
        /// The exponent of 128, beyond which no power of two fits.
        const TOO_LARGE: u8 = 0x88;
        let mut power = LOG2_E.operand(tally).times(self, tally)?;
        let (rounding, carry) = power.rounding.overflowing_add(0x50);
        if carry {
            power = power.incremented(tally)?;
        }
        power.rounding = 0;
        if power.exponent >= TOO_LARGE {
            return if power.negative { Ok(power.zeroed()) } else { Err(MathError::Overflow) };
        }
        tally.count(Work::Exp);
        let (whole, low_byte) = power.floor_and_low_byte(tally);
        let exponent = low_byte.unwrap_or(0).wrapping_add(0x80);
        if exponent == u8::MAX {
            return Err(MathError::Overflow);
        }
        let fraction = whole.minus(Self { rounding, ..power }, tally)?.negated(tally);
        let (ControlFlow::Break(result) | ControlFlow::Continue(result)) =
            fraction.series(&EXP_SERIES, tally)?.rescaled(exponent, false, tally)?;
        Ok(result)
    }

    /// This number to a power. One of 2^31 or more counts as odd if `stale_parity` is: the
    /// original then reads a byte that it has not set.
    pub(crate) fn power(self, power: Self, stale_parity: u8, tally: &mut impl Tally) -> Calculated {
        if power.is_zero() {
            return power.exp(tally);
        }
        if self.is_zero() {
            return Ok(power.zeroed());
        }
        tally.count(Work::Power);
        let power = power.stored(tally)?;
        let mut odd = false;
        if self.negative {
            tally.count(Work::PowerOfNegative);
            let (whole, low_byte) = power.floor_and_low_byte(tally);
            if whole.compare(power.pack(), tally).is_ne() {
                return Err(MathError::IllegalQuantity);
            }
            odd = low_byte.unwrap_or(stale_parity) & 1 == 1;
        }
        let log = Self { rounding: 0, ..self.abs() }.log(tally)?;
        let result = power.pack().operand(tally).times(log, tally)?.exp(tally)?;
        Ok(if odd { result.negated(tally) } else { result })
    }

    pub(crate) fn square_root(self, tally: &mut impl Tally) -> Calculated {
        tally.count(Work::SquareRoot);
        self.set_aside(tally)?.power(HALF.load(tally), 0, tally)
    }

    pub(crate) fn sin(self, tally: &mut impl Tally) -> Calculated {
        self.folded(tally)?.angle.odd_series(&SINE_SERIES, tally)
    }

    pub(crate) fn cos(self, tally: &mut impl Tally) -> Calculated {
        tally.count(Work::Cosine);
        HALF_PI.operand(tally).plus(self, tally)?.sin(tally)
    }

    pub(crate) fn tan(self, tally: &mut impl Tally) -> Calculated {
        tally.count(Work::Tangent);
        let Folded { angle, mirrored } = self.stored(tally)?.folded(tally)?;
        let sine = angle.odd_series(&SINE_SERIES, tally)?.stored(tally)?;
        let size = angle.rounded(&mut ())?.pack().load(tally).abs();
        let rest = QUARTER.operand(tally).plus(size.negated(tally), tally)?;
        let rest = if mirrored { rest.negated(tally) } else { rest };
        let cosine = rest.odd_series(&SINE_SERIES, tally)?;
        sine.pack().operand(tally).over(cosine, tally)
    }

    fn folded(self, tally: &mut impl Tally) -> Result<Folded, MathError> {
        tally.count(Work::Sine);
        let turns = self.set_aside(tally)?.over(TWO_PI.load(tally), tally)?.set_aside(tally)?;
        let fraction = turns.minus(turns.floor(tally), tally)?;
        let mut offset = QUARTER.operand(tally).minus(fraction, tally)?;
        let past_quarter = offset.negative;
        if past_quarter {
            tally.count(Work::SineFolded);
            offset = HALF.operand(tally).plus(offset, tally)?;
        }
        let mirrored = past_quarter && !offset.negative;
        if !offset.negative {
            offset = offset.negated(tally);
        }
        let angle = QUARTER.operand(tally).plus(offset, tally)?;
        Ok(Folded { angle: if past_quarter { angle.negated(tally) } else { angle }, mirrored })
    }

    pub(crate) fn atn(self, tally: &mut impl Tally) -> Calculated {
        tally.count(Work::Arctangent);
        let size = if self.negative { self.negated(tally) } else { self };
        let angle = if size.exponent > 0x80 {
            let inverse = ONE.operand(tally).over(size, tally)?;
            let complement = inverse.odd_series(&ARCTANGENT_SERIES, tally)?;
            HALF_PI.operand(tally).minus(complement, tally)?
        } else {
            size.odd_series(&ARCTANGENT_SERIES, tally)?
        };
        Ok(if self.negative { angle.negated(tally) } else { angle })
    }

    /// The random number that follows a seed.
    pub(crate) fn random_after(seed: Packed, tally: &mut impl Tally) -> Calculated {
        tally.count(Work::RandomStep);
        let product = RANDOM_MULTIPLIER.operand(tally).times(seed.load(tally), tally)?;
        RANDOM_INCREMENT.operand(tally).plus(product, tally)?.scrambled(tally)
    }

    /// The random number that `RND` of a negative number gives.
    pub(crate) fn scrambled(self, tally: &mut impl Tally) -> Calculated {
        Self { mantissa: self.mantissa.swap_bytes(), ..self }.as_random_fraction(tally)
    }

    /// The mantissa, followed by the exponent, read as a fraction.
    pub(crate) fn as_random_fraction(self, tally: &mut impl Tally) -> Calculated {
        tally.count(Work::Random);
        let fraction = Self { exponent: 0x80, rounding: self.exponent, ..self.abs() };
        fraction.normalised(tally).stored(tally)
    }
}
