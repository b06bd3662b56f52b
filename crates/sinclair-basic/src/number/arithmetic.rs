//! The four operations and the changes of sign.

use super::{BIAS, Integer, Number, Outcome, TOP_BIT, Work};
use crate::costs::Arithmetic::*;
use crate::report::Report;

/// A result that has yet to be normalised and rounded.
struct Unrounded {
    negative: bool,
    exponent: i32,
    /// The mantissa in the high half, and the bits that follow it in the low.
    bits: u64,
}

impl Unrounded {
    #[inline]
    fn finish(self, work: &mut impl Work) -> Outcome {
        let Self { negative, exponent, bits } = self;
        let shift = ((bits >> 32) as u32).leading_zeros();
        let normal = exponent - shift as i32;
        work.did_times(NormalisingShift, shift.min(exponent.max(0) as u32));
        if shift == 32 || normal < 0 {
            return Ok(Number::ZERO);
        }
        if normal == 0 {
            // What is within a factor of two of the smallest number becomes that number.
            return Ok(Number::float(negative, 1, TOP_BIT));
        }
        let bits = bits << shift;
        let round_up = bits as u32 >> 31;
        work.did_times(RoundedUp, round_up);
        let (mantissa, carried) = ((bits >> 32) as u32).overflowing_add(round_up);
        let exponent = (normal + i32::from(carried)).try_into().or(Err(Report::NumberTooBig))?;
        Ok(Number::float(negative, exponent, mantissa))
    }
}

/// Shifts a signed mantissa right, rounding halves up.
#[inline]
pub(super) fn shift_right(mantissa: i64, places: u8, work: &mut impl Work) -> i64 {
    match places {
        0 => mantissa,
        1..=32 => {
            let last_out = mantissa >> (places - 1) & 1;
            work.did(Aligned);
            work.did_times(AligningShift, places.into());
            work.did_times(AlignmentRoundedUp, last_out as u32);
            (mantissa >> places) + last_out
        }
        _ => {
            work.did(AlignedToNothing);
            0
        }
    }
}

impl Number {
    #[inline]
    pub(crate) fn add(self, other: Self, work: &mut impl Work) -> Outcome {
        if self.is_small() && other.is_small() {
            let (word, carry) = self.small_word().overflowing_add(other.small_word());
            let sign = self.sign_byte().wrapping_add(other.sign_byte()).wrapping_add(carry.into());
            if matches!(sign, 0 | 0xFF) {
                work.did(SmallSum);
                let sum = Self::from_sign_and_word(sign, word);
                return Ok(Self { body: sum.body | self.body & 0xFF, ..sum });
            }
            work.did(SmallSumOverflowed);
        }
        self.add_floats(other, work)
    }

    fn add_floats(self, other: Self, work: &mut impl Work) -> Outcome {
        work.did(FloatSum);
        let (a, b) = (self.to_float(work), other.to_float(work));
        let (larger, smaller) = if a.exponent > b.exponent { (a, b) } else { (b, a) };
        let places = larger.exponent - smaller.exponent;
        let aligned = shift_right(smaller.signed_mantissa(work), places, work);
        let mut sum = larger.signed_mantissa(work) + aligned;
        let mut exponent = i32::from(larger.exponent);
        if !matches!(sum >> 32, 0 | -1) {
            work.did(SumCarried);
            sum = shift_right(sum, 1, work);
            exponent += 1;
        }
        work.did_times(NegativeSum, u32::from(sum < 0));
        let mut magnitude = sum.unsigned_abs();
        if magnitude >> 32 != 0 {
            magnitude >>= 1;
            exponent += 1;
        }
        if exponent > u8::MAX.into() {
            return Err(Report::NumberTooBig);
        }
        Unrounded { negative: sum < 0, exponent, bits: magnitude << 32 }.finish(work)
    }

    #[inline]
    fn signed_mantissa(self, work: &mut impl Work) -> i64 {
        if self.is_small() {
            0
        } else if self.is_negative() {
            work.did(NegativeAddend);
            -i64::from(self.mantissa())
        } else {
            self.mantissa().into()
        }
    }

    #[inline]
    pub(crate) fn subtract(self, other: Self, work: &mut impl Work) -> Outcome {
        self.add(other.negate(work), work)
    }

    #[inline]
    pub(crate) fn multiply(self, other: Self, work: &mut impl Work) -> Outcome {
        if self.is_small() && other.is_small() {
            let (a, b) = (self.small_magnitude(), other.small_magnitude());
            if let Some(product) = a.checked_mul(b) {
                work.did(SmallProduct);
                work.did_times(SmallMultiplierBit, a.count_ones());
                let sign = if product == 0 { 0 } else { self.sign_byte() ^ other.sign_byte() };
                return Ok(Self::from_sign_and_magnitude(sign, product));
            }
            // The original finds out only when its running total overflows.
            let excess = 16 - (u32::from(a) * u32::from(b)).leading_zeros();
            work.did(SmallProductOverflowed);
            work.did_times(SmallProductRound, 17 - excess);
        }
        self.multiply_floats(other, work)
    }

    fn multiply_floats(self, other: Self, work: &mut impl Work) -> Outcome {
        let (a, b) = (self.to_float(work), other.to_float(work));
        if a.is_zero() || b.is_zero() {
            work.did(if a.is_zero() { ZeroMultiplied } else { MultipliedByZero });
            return Ok(Self::ZERO);
        }
        work.did(FloatProduct);
        work.did_times(MultiplierBit, a.mantissa().count_ones());
        Unrounded {
            negative: a.is_negative() != b.is_negative(),
            exponent: i32::from(a.exponent) + i32::from(b.exponent) - i32::from(BIAS),
            bits: u64::from(a.mantissa()) * u64::from(b.mantissa()),
        }
        .finish(work)
    }

    /// The original finds one bit too few to round a quotient whose mantissa needs a shift, which
    /// is why `1/2` and `.5` differ.
    pub(crate) fn divide(self, divisor: Self, work: &mut impl Work) -> Outcome {
        let (a, b) = (self.to_float(work), divisor.to_float(work));
        if b.is_zero() {
            return Err(Report::NumberTooBig);
        }
        if a.is_zero() {
            work.did(ZeroDivided);
            return Ok(a);
        }
        let quotient = (u64::from(a.mantissa()) << 32) / u64::from(b.mantissa());
        work.did(Quotient);
        work.did_times(QuotientZeroBit, 33 - quotient.count_ones());
        Unrounded {
            negative: a.is_negative() != b.is_negative(),
            exponent: i32::from(a.exponent) - i32::from(b.exponent) + i32::from(BIAS) + 1,
            bits: quotient << 31,
        }
        .finish(work)
    }

    #[inline]
    pub(crate) fn negate(self, work: &mut impl Work) -> Self {
        if !self.is_small() {
            work.did(FloatNegated);
            Self { body: self.body ^ TOP_BIT, ..self }
        } else if self.is_zero() {
            work.did(ZeroNegated);
            self
        } else {
            work.did(SmallNegated);
            Self::from_sign_and_magnitude(!self.sign_byte(), self.small_magnitude())
        }
    }

    /// `ABS`.
    #[inline]
    pub(crate) fn abs(self, work: &mut impl Work) -> Self {
        if self.is_small() {
            work.did(SmallAbs);
            self.small_magnitude().into()
        } else {
            work.did(FloatAbs);
            Self { body: self.body & !TOP_BIT, ..self }
        }
    }

    /// `SGN`.
    pub(crate) fn signum(self, work: &mut impl Work) -> Self {
        if self.is_zero() {
            return self;
        }
        work.did(Signum);
        Integer { magnitude: 1, negative: self.is_negative() }.into()
    }

    /// Multiplies by a power of ten, by way of its repeated squares.
    pub(crate) fn scale(mut self, power: i8, work: &mut impl Work) -> Outcome {
        work.did(Scaled);
        let (mut square, mut remaining) = (Self::TEN, power.unsigned_abs());
        loop {
            if remaining & 1 != 0 {
                work.did(ScalingStep);
                self = match power {
                    ..0 => self.divide(square, work)?,
                    _ => self.multiply(square, work)?,
                };
            }
            remaining >>= 1;
            if remaining == 0 {
                return Ok(self);
            }
            work.did(ScalingSquare);
            square = square.multiply(square, work)?;
        }
    }
}
