//! The small-integer form, and the ways into and out of it.

use super::{BIAS, Number, Outcome, TOP_BIT, Work};
use crate::costs::Arithmetic::*;
use crate::report::Report;

/// The exponent of the largest floats whose whole part fits in 16 bits.
const WORD_EXPONENT: u8 = BIAS + 16;
/// The exponent from which a float has no fraction.
const WHOLE_EXPONENT: u8 = BIAS + 32;
/// What sums and truncation make of -65536. Most operations then take it for zero.
const MINUS_65536: Number = Number::from_bits(0x00_FF00_0000);

/// A whole number within ±65535.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Integer {
    pub(crate) magnitude: u16,
    pub(crate) negative: bool,
}

impl Integer {
    /// The magnitude, if it fits in a byte.
    #[inline]
    pub(crate) fn byte_magnitude(self) -> Option<u8> {
        self.magnitude.try_into().ok()
    }
}

impl From<Integer> for Number {
    #[inline]
    fn from(Integer { magnitude, negative }: Integer) -> Self {
        Self::from_sign_and_magnitude(if negative { 0xFF } else { 0 }, magnitude)
    }
}

/// Negates a word if `sign` is `$FF`. A poked sign that is neither that nor 0 garbles it.
#[inline]
fn apply_sign(sign: u8, word: u16) -> u16 {
    match sign {
        0 => word,
        0xFF => word.wrapping_neg(),
        _ => {
            let [low, high] = word.to_le_bytes();
            let (low, borrow) = (low ^ sign).overflowing_sub(sign);
            u16::from_le_bytes([low, high.wrapping_add(sign).wrapping_add(borrow.into()) ^ sign])
        }
    }
}

impl Number {
    #[inline]
    pub(super) const fn sign_byte(self) -> u8 {
        (self.body >> 24) as u8
    }

    /// A small integer's low 16 bits, in two's complement.
    #[inline]
    pub(super) const fn small_word(self) -> u16 {
        ((self.body >> 8) as u16).swap_bytes()
    }

    #[inline]
    pub(super) fn small_magnitude(self) -> u16 {
        apply_sign(self.sign_byte(), self.small_word())
    }

    #[inline]
    pub(super) fn from_sign_and_word(sign: u8, word: u16) -> Self {
        Self { exponent: 0, body: Self::small(word).body | u32::from(sign) << 24 }
    }

    #[inline]
    pub(super) fn from_sign_and_magnitude(sign: u8, magnitude: u16) -> Self {
        Self::from_sign_and_word(sign, apply_sign(sign, magnitude))
    }

    /// Its value, if it is a small integer that fits in a signed byte.
    pub(crate) fn to_i8(self) -> Option<i8> {
        let value = i32::from(self.sign_byte() as i8) << 16 | i32::from(self.small_word());
        value.try_into().ok().filter(|_| self.is_small())
    }

    /// The same value as a float. Zero has no other form, and stays as it is.
    #[inline]
    pub(crate) fn to_float(self, work: &mut impl Work) -> Self {
        if !self.is_small() {
            return self;
        }
        let magnitude = self.small_magnitude();
        if magnitude == 0 {
            work.did(ZeroWidened);
            return Self::ZERO;
        }
        let shift = magnitude.leading_zeros();
        work.did(if shift < 8 { WordWidened } else { ByteWidened });
        work.did_times(WideningShift, shift % 8);
        let mantissa = u32::from(magnitude) << (16 + shift);
        Self::float(self.sign_byte() & 1 != 0, WORD_EXPONENT - shift as u8, mantissa)
    }

    /// Drops the fraction.
    pub(crate) fn truncate(self, work: &mut impl Work) -> Self {
        match self.exponent {
            0 => self,
            1..=BIAS => {
                work.did(TruncatedToZero);
                Self::ZERO
            }
            exponent if exponent <= WORD_EXPONENT => {
                let shift = u32::from(WORD_EXPONENT - self.exponent);
                work.did(TruncatedToSmall);
                work.did_times(TruncationShift, shift % 8);
                let magnitude = (self.mantissa() >> (16 + shift)) as u16;
                Integer { magnitude, negative: self.is_negative() }.into()
            }
            exponent if exponent < WHOLE_EXPONENT => {
                work.did(TruncatedToFloat);
                let body = self.body & u32::MAX << (WHOLE_EXPONENT - self.exponent);
                let is_minus_65536 = self.exponent == WORD_EXPONENT + 1 && body == TOP_BIT;
                if is_minus_65536 { MINUS_65536 } else { Self { body, ..self } }
            }
            _ => self,
        }
    }

    /// `INT`.
    pub(crate) fn floor(self, work: &mut impl Work) -> Outcome {
        let whole = self.truncate(work);
        if !self.is_negative() {
            work.did(Floor);
            return Ok(whole);
        }
        work.did(FloorOfNegative);
        if self.subtract(whole, work)?.is_zero() {
            return Ok(whole);
        }
        work.did(FloorSteppedDown);
        whole.subtract(Self::ONE, work)
    }

    /// The nearest integer, halves going up; none beyond ±65535.
    #[inline]
    pub(crate) fn round(self, work: &mut impl Work) -> Result<Option<Integer>, Report> {
        let whole = if self.is_small() { self } else { self.round_float(work)? };
        let integer = Integer { magnitude: whole.small_magnitude(), negative: whole.is_negative() };
        Ok(whole.is_small().then_some(integer))
    }

    fn round_float(self, work: &mut impl Work) -> Outcome {
        work.did(FloatRounded);
        self.add(Self::HALF, work)?.floor(work)
    }

    /// The remainder and the quotient of a division.
    pub(crate) fn divide_whole(
        self,
        divisor: Self,
        work: &mut impl Work,
    ) -> Result<(Self, Self), Report> {
        work.did(Modulus);
        let exact = self.divide(divisor, work)?;
        let quotient = exact.floor(work)?;
        // The original keeps the divisor where flooring a negative number overwrites it.
        let divisor = if exact.is_negative() { exact.truncate(work) } else { divisor };
        Ok((self.subtract(divisor.multiply(quotient, work)?, work)?, quotient))
    }
}
