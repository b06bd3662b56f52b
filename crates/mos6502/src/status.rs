//! The processor status register.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The flags N, V, D, I, Z and C.
///
/// They are kept apart, and N and Z as the result that set them, because nearly every instruction
/// writes some and few read any.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(from = "u8", into = "u8")]
pub struct Status {
    /// Z is set if the low byte is 0, and N if bit 7 of either byte is set.
    result: u16,
    overflow: bool,
    decimal: bool,
    interrupt_disable: bool,
    carry: bool,
}

macro_rules! plain_flags {
    ($($letter:literal $flag:ident $setter:ident),*) => {$(
        #[doc = concat!("The ", $letter, " flag.")]
        #[inline]
        pub fn $flag(self) -> bool {
            self.$flag
        }

        #[doc = concat!("Sets or clears ", $letter, ".")]
        #[inline]
        pub fn $setter(&mut self, set: bool) {
            self.$flag = set;
        }
    )*};
}

impl Status {
    /// The bit that tells `BRK` and `PHP` from an interrupt. It exists only on the stack.
    pub const BREAK: u8 = 0x10;

    /// The flags in a byte; bits 4 and 5 are ignored.
    #[inline]
    pub fn from_bits(bits: u8) -> Self {
        Self {
            result: u16::from(bits & 0x80) << 8 | u16::from(!bits & 0x02),
            overflow: bits & 0x40 != 0,
            decimal: bits & 0x08 != 0,
            interrupt_disable: bits & 0x04 != 0,
            carry: bits & 0x01 != 0,
        }
    }

    /// The byte that an interrupt pushes: bit 5 set and [`Status::BREAK`] clear.
    #[inline]
    pub fn bits(self) -> u8 {
        u8::from(self.negative()) << 7
            | u8::from(self.overflow) << 6
            | 0x20
            | u8::from(self.decimal) << 3
            | u8::from(self.interrupt_disable) << 2
            | u8::from(self.zero()) << 1
            | u8::from(self.carry)
    }

    plain_flags!(
        "V" overflow set_overflow,
        "D" decimal set_decimal,
        "I" interrupt_disable set_interrupt_disable,
        "C" carry set_carry
    );

    /// The N flag.
    #[inline]
    pub fn negative(self) -> bool {
        self.result & 0x8080 != 0
    }

    /// The Z flag.
    #[inline]
    pub fn zero(self) -> bool {
        self.result as u8 == 0
    }

    /// Sets or clears N.
    #[inline]
    pub fn set_negative(&mut self, set: bool) {
        self.set_negative_and_zero(set, self.zero());
    }

    /// Sets or clears Z.
    #[inline]
    pub fn set_zero(&mut self, set: bool) {
        self.set_negative_and_zero(self.negative(), set);
    }

    /// Sets N and Z as loading this value would.
    #[inline]
    pub fn set_nz(&mut self, value: u8) {
        self.result = value.into();
    }

    #[inline]
    pub(crate) fn set_negative_and_zero(&mut self, negative: bool, zero: bool) {
        self.result = u16::from(negative) << 15 | u16::from(!zero);
    }
}

impl Default for Status {
    fn default() -> Self {
        Self::from_bits(0)
    }
}

impl From<u8> for Status {
    fn from(bits: u8) -> Self {
        Self::from_bits(bits)
    }
}

impl From<Status> for u8 {
    fn from(status: Status) -> Self {
        status.bits()
    }
}

impl PartialEq for Status {
    fn eq(&self, other: &Self) -> bool {
        self.bits() == other.bits()
    }
}

impl Eq for Status {}

impl fmt::Debug for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "${:02X}", self.bits())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_survives_but_for_the_two_missing_flags() {
        for bits in 0..=255 {
            assert_eq!(Status::from_bits(bits).bits(), bits & !Status::BREAK | 0x20);
        }
    }

    #[test]
    fn negative_and_zero_are_independent() {
        let mut status = Status::default();
        status.set_nz(0x80);
        status.set_zero(true);
        assert_eq!(status.bits(), 0xA2);
        status.set_negative(false);
        assert_eq!(status.bits(), 0x22);
    }
}
