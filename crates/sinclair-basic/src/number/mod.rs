//! The five-byte numbers of Sinclair BASIC, bit for bit.
//!
//! A number has one of two forms. A *float* is an exponent biased by 128 and a 32-bit mantissa in
//! [½, 1), whose top bit gives way to the sign. A *small integer* is a zero, a sign byte, 16 bits
//! in two's complement and another zero. Programs can tell which form a result has, so every
//! operation yields the same form as the original's, and rounds, underflows and errs as it does.
//!
//! Each operation tells a [`Work`] what the original would have had to do.

mod arithmetic;
mod decimal;
mod digits;
mod functions;
mod integer;
mod logic;
#[cfg(test)]
mod oracle;
#[cfg(test)]
mod tests;

pub(crate) use decimal::{Digits, parse_decimal, read_decimal};
pub(crate) use digits::Numeral;
pub(crate) use functions::next_random;
pub(crate) use integer::Integer;
pub(crate) use logic::Relation;

use crate::costs::Arithmetic;
use crate::report::Report;

/// The result of a calculation.
pub(crate) type Outcome = Result<Number, Report>;

/// Takes note of the work that goes into a calculation.
pub(crate) trait Work {
    fn did_times(&mut self, cause: Arithmetic, times: u32);

    #[inline]
    fn did(&mut self, cause: Arithmetic) {
        self.did_times(cause, 1);
    }
}

/// For calculations that take no emulated time.
pub(crate) struct Untimed;

impl Work for Untimed {
    #[inline]
    fn did_times(&mut self, _: Arithmetic, _: u32) {}
}

/// Any five bytes, taken as a number. Equality is of the bytes, not of the values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Number {
    exponent: u8,
    /// The other four bytes, the first of them highest.
    body: u32,
}

/// The sign in a body, or the leading one in a mantissa.
const TOP_BIT: u32 = 1 << 31;
/// The exponent of the floats in [½, 1).
const BIAS: u8 = 128;

impl Number {
    pub(crate) const ZERO: Self = Self::small(0);
    pub(crate) const ONE: Self = Self::small(1);
    pub(crate) const TEN: Self = Self::small(10);
    pub(crate) const HALF: Self = Self::from_bits(0x80_0000_0000);
    pub(crate) const HALF_PI: Self = Self::from_bits(0x81_490F_DAA2);
    pub(crate) const PI: Self = Self::from_bits(0x82_490F_DAA2);

    #[inline]
    pub(crate) const fn from_bytes([exponent, body @ ..]: [u8; 5]) -> Self {
        Self { exponent, body: u32::from_be_bytes(body) }
    }

    #[inline]
    pub(crate) const fn to_bytes(self) -> [u8; 5] {
        let [a, b, c, d] = self.body.to_be_bytes();
        [self.exponent, a, b, c, d]
    }

    /// The five bytes written as one figure, the exponent first.
    pub(crate) const fn from_bits(bits: u64) -> Self {
        Self { exponent: (bits >> 32) as u8, body: bits as u32 }
    }

    #[inline]
    const fn small(value: u16) -> Self {
        Self { exponent: 0, body: (value.swap_bytes() as u32) << 8 }
    }

    #[inline]
    const fn float(negative: bool, exponent: u8, mantissa: u32) -> Self {
        Self { exponent, body: mantissa & !TOP_BIT | (negative as u32) << 31 }
    }

    /// Whether it has the form of a small integer.
    #[inline]
    pub(crate) const fn is_small(self) -> bool {
        self.exponent == 0
    }

    /// The first byte: 0 for a small integer, and 129 for a float in [1, 2).
    #[inline]
    pub(crate) const fn exponent(self) -> u8 {
        self.exponent
    }

    /// The same bytes after another first one, which scales a float by a power of two.
    #[inline]
    pub(crate) const fn with_exponent(self, exponent: u8) -> Self {
        Self { exponent, ..self }
    }

    /// The last byte plays no part.
    #[inline]
    pub(crate) const fn is_zero(self) -> bool {
        self.is_small() && self.body >> 8 == 0
    }

    #[inline]
    pub(crate) const fn is_negative(self) -> bool {
        self.body & TOP_BIT != 0
    }

    #[inline]
    pub(crate) const fn is_positive(self) -> bool {
        !self.is_zero() && !self.is_negative()
    }

    #[inline]
    const fn mantissa(self) -> u32 {
        self.body | TOP_BIT
    }

    /// Its exact value, for the host to show. The interpreter never calculates with this.
    pub(crate) fn to_f64(self) -> f64 {
        if self.is_small() {
            let wrap = if self.is_negative() { 65536.0 } else { 0.0 };
            return f64::from(self.small_word()) - wrap;
        }
        let scale = 2f64.powi(i32::from(self.exponent) - i32::from(BIAS) - 32);
        let magnitude = f64::from(self.mantissa()) * scale;
        if self.is_negative() { -magnitude } else { magnitude }
    }

    /// The nearest number, as a small integer if it can be one; none if it is too big.
    pub(crate) fn from_f64(value: f64) -> Option<Self> {
        let (negative, magnitude) = (value < 0.0, value.abs());
        if magnitude.fract() == 0.0 && magnitude <= f64::from(u16::MAX) {
            return Some(Integer { magnitude: magnitude as u16, negative }.into());
        }
        // Rounding the whole representation lets a carry out of the mantissa raise the exponent.
        let rounded = (magnitude.to_bits() + (1 << 20)) >> 21;
        let exponent = (rounded >> 31) as i32 - 1022 + i32::from(BIAS);
        if exponent < 1 {
            return Some(Self::ZERO);
        }
        Some(Self::float(negative, exponent.try_into().ok()?, rounded as u32))
    }
}

impl From<u16> for Number {
    #[inline]
    fn from(value: u16) -> Self {
        Self::small(value)
    }
}

impl From<u8> for Number {
    #[inline]
    fn from(value: u8) -> Self {
        Self::small(value.into())
    }
}

impl From<bool> for Number {
    #[inline]
    fn from(truth: bool) -> Self {
        Self::small(truth.into())
    }
}
