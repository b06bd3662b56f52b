//! The transcendental functions, as Chebyshev series, and `RND`.

use super::{BIAS, Integer, Number, Outcome, Work};
use crate::costs::Arithmetic::*;
use crate::report::Report;

const LOG2_E: Number = Number::from_bits(0x81_38AA_3B29);
const LN_2: Number = Number::from_bits(0x80_3172_17F8);
const TURNS_PER_RADIAN: Number = Number::from_bits(0x7E_22F9_836E);
const FOUR_FIFTHS: Number = Number::from_bits(0x80_4CCC_CCCD);
const FIVE_HALVES: Number = Number::from_bits(0x82_2000_0000);
const FLOAT_BIAS: Number = Number::from_bits(0x88_0000_0000);
const RANDOM_MULTIPLIER: Number = Number::from_bits(0x87_1600_0000);
const RANDOM_MODULUS: Number = Number::from_bits(0x91_0000_8000);

/// The coefficients of a series, as [`Number::from_bits`] takes them, the highest order first.
type Series = [u64];

/// 2^w, of 2w - 1.
const POWER_OF_TWO: &Series = &[
    0x63_3600_0000,
    0x68_6566_0000,
    0x6D_7865_4000,
    0x72_6032_C900,
    0x77_21F7_AF24,
    0x7B_2FB0_B014,
    0x7E_7EBB_9458,
    0x81_3A7E_F8CF,
];

/// ln(1 + d) / d, of 2.5d - 0.5.
const LOGARITHM: &Series = &[
    0x61_AC00_0000,
    0x64_0900_0000,
    0x66_DAA5_0000,
    0x69_30C5_0000,
    0x6C_90AA_0000,
    0x6E_706F_6100,
    0x71_CBDA_9600,
    0x74_319F_B400,
    0x77_A0FE_5CFC,
    0x7A_1B43_CA36,
    0x7D_A79C_7E5E,
    0x80_6E23_8093,
];

/// sin(wπ/2) / w, of 2w² - 1.
const SINE: &Series = &[
    0x64_E600_0000,
    0x6C_1F0B_0000,
    0x73_8F38_EE00,
    0x79_1563_BB23,
    0x7E_920D_CDED,
    0x81_235D_1BEA,
];

/// atan(y) / y, of 2y² - 1.
const ARCTANGENT: &Series = &[
    0x60_B200_0000,
    0x63_0E00_0000,
    0x65_E48D_0000,
    0x68_39BC_0000,
    0x6B_98FD_0000,
    0x6E_0036_7500,
    0x70_DBE8_B400,
    0x73_42C4_0000,
    0x76_B509_36BE,
    0x79_3673_1B5D,
    0x7C_D8DE_63BE,
    0x80_61A1_B30C,
];

/// An angle brought within a right angle of zero, with the same sine.
pub(crate) struct ReducedAngle {
    /// In right angles.
    pub(crate) angle: Number,
    /// Whether its cosine has the other sign.
    pub(crate) reflected: bool,
}

impl Number {
    fn doubled(self, work: &mut impl Work) -> Outcome {
        self.add(self, work)
    }

    /// Sums a Chebyshev series at this point, by Clenshaw's recurrence.
    pub(crate) fn chebyshev(
        self,
        coefficients: impl IntoIterator<Item = Self>,
        work: &mut impl Work,
    ) -> Outcome {
        work.did(SeriesBegun);
        let twice = self.doubled(work)?;
        let (mut latest, mut previous, mut earlier) = (Self::ZERO, Self::ZERO, Self::ZERO);
        for coefficient in coefficients {
            work.did(SeriesTerm);
            let next =
                latest.multiply(twice, work)?.subtract(previous, work)?.add(coefficient, work)?;
            (latest, previous, earlier) = (next, latest, previous);
        }
        latest.subtract(earlier, work)
    }

    fn series(self, series: &Series, work: &mut impl Work) -> Outcome {
        self.chebyshev(series.iter().copied().map(Self::from_bits), work)
    }

    /// An odd function, from the series for its ratio to its argument.
    fn odd_series(self, series: &Series, work: &mut impl Work) -> Outcome {
        let point = self.multiply(self, work)?.doubled(work)?.subtract(Self::ONE, work)?;
        self.multiply(point.series(series, work)?, work)
    }

    /// `EXP`.
    pub(crate) fn exp(self, work: &mut impl Work) -> Outcome {
        work.did(Exp);
        let doublings = self.to_float(work).multiply(LOG2_E, work)?;
        let whole = doublings.floor(work)?;
        let point = doublings.subtract(whole, work)?.doubled(work)?.subtract(Self::ONE, work)?;
        let power = point.series(POWER_OF_TWO, work)?;
        let places = whole.round(work)?.and_then(Integer::byte_magnitude);
        if whole.is_negative() {
            let exponent = places.map_or(0, |places| power.exponent.saturating_sub(places));
            Ok(if exponent == 0 { Self::ZERO } else { power.with_exponent(exponent) })
        } else {
            let exponent = places.and_then(|places| power.exponent.checked_add(places));
            Ok(power.with_exponent(exponent.ok_or(Report::NumberTooBig)?))
        }
    }

    /// `LN`.
    pub(crate) fn ln(self, work: &mut impl Work) -> Outcome {
        let x = self.to_float(work);
        if !x.is_positive() {
            return Err(Report::InvalidArgument);
        }
        work.did(Ln);
        let mut doublings = Self::from(x.exponent).subtract(FLOAT_BIAS, work)?;
        let mut mantissa = x.with_exponent(BIAS);
        if !mantissa.subtract(FOUR_FIFTHS, work)?.is_positive() {
            work.did(LnRescaled);
            doublings = doublings.subtract(Self::ONE, work)?;
            mantissa = x.with_exponent(BIAS + 1);
        }
        let whole = doublings.multiply(LN_2, work)?;
        let excess = mantissa.subtract(Self::HALF, work)?.subtract(Self::HALF, work)?;
        let point = excess.multiply(FIVE_HALVES, work)?.subtract(Self::HALF, work)?;
        whole.add(excess.multiply(point.series(LOGARITHM, work)?, work)?, work)
    }

    /// `^`, which goes by logarithms and so refuses a negative base.
    pub(crate) fn power(self, index: Self, work: &mut impl Work) -> Outcome {
        if !self.is_zero() {
            work.did(Power);
            return index.multiply(self.ln(work)?, work)?.exp(work);
        }
        work.did(PowerOfZero);
        if index.is_negative() { Err(Report::NumberTooBig) } else { Ok(index.is_zero().into()) }
    }

    /// `SQR`.
    pub(crate) fn sqrt(self, work: &mut impl Work) -> Outcome {
        work.did(Sqr);
        if self.is_zero() { Ok(self) } else { self.power(Self::HALF, work) }
    }

    pub(crate) fn reduce_angle(self, work: &mut impl Work) -> Result<ReducedAngle, Report> {
        work.did(AngleReduced);
        let turns = self.to_float(work).multiply(TURNS_PER_RADIAN, work)?;
        let nearest = turns.add(Self::HALF, work)?.floor(work)?;
        let angle = turns.subtract(nearest, work)?.doubled(work)?.doubled(work)?;
        let beyond = angle.abs(work).subtract(Self::ONE, work)?;
        if !beyond.is_positive() {
            return Ok(ReducedAngle { angle, reflected: false });
        }
        work.did(AngleReflected);
        let mirrored = beyond.subtract(Self::ONE, work)?;
        let angle = if angle.is_negative() { mirrored } else { mirrored.negate(work) };
        Ok(ReducedAngle { angle, reflected: true })
    }

    /// `SIN`.
    pub(crate) fn sin(self, work: &mut impl Work) -> Outcome {
        work.did(Sin);
        self.reduce_angle(work)?.angle.odd_series(SINE, work)
    }

    /// `COS`.
    pub(crate) fn cos(self, work: &mut impl Work) -> Outcome {
        work.did(Cos);
        let ReducedAngle { angle, reflected } = self.reduce_angle(work)?;
        let complement = angle.abs(work).subtract(Self::ONE, work)?;
        if reflected { complement } else { complement.negate(work) }.odd_series(SINE, work)
    }

    /// `TAN`.
    pub(crate) fn tan(self, work: &mut impl Work) -> Outcome {
        work.did(Tan);
        self.sin(work)?.divide(self.cos(work)?, work)
    }

    /// `ATN`.
    pub(crate) fn atan(self, work: &mut impl Work) -> Outcome {
        work.did(Atn);
        let x = self.to_float(work);
        let (base, slope) = if x.exponent <= BIAS {
            (Self::ZERO, x)
        } else {
            work.did(AtnInverted);
            let slope = Self::ONE.negate(work).divide(x, work)?;
            (if slope.is_negative() { Self::HALF_PI } else { Self::HALF_PI.negate(work) }, slope)
        };
        base.add(slope.odd_series(ARCTANGENT, work)?, work)
    }

    /// `ASN`, by the tangent of half the angle.
    pub(crate) fn asin(self, work: &mut impl Work) -> Outcome {
        work.did(Asn);
        let square = self.multiply(self, work)?;
        let cosine = square.subtract(Self::ONE, work)?.negate(work).sqrt(work)?;
        self.divide(cosine.add(Self::ONE, work)?, work)?.atan(work)?.doubled(work)
    }

    /// `ACS`.
    pub(crate) fn acos(self, work: &mut impl Work) -> Outcome {
        work.did(Acs);
        Ok(self.asin(work)?.subtract(Self::HALF_PI, work)?.negate(work))
    }
}

/// The seed that follows `seed`, and the value of `RND` that goes with it.
pub(crate) fn next_random(seed: u16, work: &mut impl Work) -> Result<(u16, Number), Report> {
    work.did(Rnd);
    let product = Number::from(seed).add(Number::ONE, work)?.multiply(RANDOM_MULTIPLIER, work)?;
    let next = product.divide_whole(RANDOM_MODULUS, work)?.0.subtract(Number::ONE, work)?;
    let seed = next.round(work)?.map_or(0, |seed| seed.magnitude);
    Ok((seed, next.with_exponent(next.exponent.saturating_sub(16))))
}
