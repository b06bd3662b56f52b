//! Conversions between floating point and whole numbers.

use super::constants::MINUS_32768;
use super::{Calculated, Float, MathError, Tally, Work};

/// The exponent at which the mantissa's lowest bit is worth 1.
pub(crate) const WHOLE: u8 = 0xA0;

impl Float {
    /// ±`magnitude` / 2^32 × 2^(`exponent` − 128).
    #[inline]
    pub(crate) fn scaled(
        magnitude: u32,
        exponent: u8,
        negative: bool,
        tally: &mut impl Tally,
    ) -> Self {
        tally.count(Work::FromInteger);
        tally.count_times(Work::Complement, negative.into());
        Self { exponent, mantissa: magnitude, rounding: 0, negative }.normalised(tally)
    }

    #[inline]
    pub(crate) fn from_i8(value: i8, tally: &mut impl Tally) -> Self {
        Self::scaled(u32::from(value.unsigned_abs()) << 24, WHOLE - 24, value < 0, tally)
    }

    #[inline]
    pub(crate) fn from_i16(value: i16, tally: &mut impl Tally) -> Self {
        Self::scaled(u32::from(value.unsigned_abs()) << 16, WHOLE - 16, value < 0, tally)
    }

    pub(crate) fn from_u16(value: u16, tally: &mut impl Tally) -> Self {
        Self::scaled(u32::from(value) << 16, WHOLE - 16, false, tally)
    }

    pub(crate) fn from_u32(value: u32, tally: &mut impl Tally) -> Self {
        Self::scaled(value, WHOLE, false, tally)
    }

    /// Leaves the floor of the number in the mantissa, in two's complement. A number of 2^31 or
    /// more in size gives 0 or -1.
    #[inline]
    pub(crate) fn fixed(self, tally: &mut impl Tally) -> Self {
        if self.is_zero() {
            tally.count(Work::TruncateZero);
            return Self { mantissa: 0, ..self };
        }
        tally.count(Work::Truncate);
        tally.count_times(Work::Complement, self.negative.into());
        let places = WHOLE.wrapping_sub(self.exponent).wrapping_sub(1) as u32 + 1;
        count_shift(places, tally);
        let magnitude = self.wide() as i64;
        let signed = if self.negative { -magnitude } else { magnitude };
        Self { mantissa: (signed >> (places + 8).min(63)) as u32, ..self }
    }

    /// [`Self::fixed`], for a number from -32768 to 32767.
    #[inline]
    pub(crate) fn fixed_signed_word(self, tally: &mut impl Tally) -> Calculated {
        if self.exponent >= WHOLE - 16 && self.compare(MINUS_32768, tally).is_ne() {
            return Err(MathError::IllegalQuantity);
        }
        Ok(self.fixed(tally))
    }

    /// [`Self::fixed`], for a number from 0 to 65535.
    #[inline]
    pub(crate) fn fixed_word(self, tally: &mut impl Tally) -> Calculated {
        if self.negative || self.exponent > WHOLE - 16 {
            return Err(MathError::IllegalQuantity);
        }
        Ok(self.fixed(tally))
    }

    /// `INT`.
    #[inline]
    pub(crate) fn floor(self, tally: &mut impl Tally) -> Self {
        self.floor_and_low_byte(tally).0
    }

    /// `INT`, and the low byte of the result unless the number is too large to have a fraction.
    #[inline]
    pub(crate) fn floor_and_low_byte(self, tally: &mut impl Tally) -> (Self, Option<u8>) {
        if self.exponent >= WHOLE {
            return (self, None);
        }
        tally.count(Work::Floor);
        let whole = self.fixed(tally).mantissa;
        let magnitude = if self.negative { whole.wrapping_neg() } else { whole };
        (Self::scaled(magnitude, WHOLE, self.negative, tally), Some(whole as u8))
    }
}

/// Counts a shift to the right, which goes by whole bytes only over a middling distance.
#[inline]
pub(super) fn count_shift(places: u32, tally: &mut impl Tally) {
    if (8..136).contains(&places) {
        tally.count(Work::ShiftLong);
        tally.count_times(Work::ShiftByte, places / 8);
        tally.count_times(Work::ShiftBit, places % 8);
    } else {
        tally.count_times(Work::ShiftBit, places);
    }
}
