//! Looking at memory without disturbing it.

use machine::Hardware;

use crate::address::Address;
use crate::number::Number;
use crate::sysvar::Variable;

#[derive(Clone, Copy)]
pub(super) struct Memory<'a>(pub(super) &'a dyn Hardware);

impl Memory<'_> {
    pub(super) fn byte(self, at: Address) -> u8 {
        self.0.peek(at.0)
    }

    pub(super) fn word(self, at: Address) -> u16 {
        u16::from_le_bytes([self.byte(at), self.byte(at + 1)])
    }

    pub(super) fn pointer(self, variable: Variable<Address>) -> Address {
        Address(self.word(variable.address()))
    }

    pub(super) fn bytes(self, from: Address, length: u16) -> Vec<u8> {
        (0..length).map(|offset| self.byte(from + offset)).collect()
    }

    pub(super) fn number(self, at: Address) -> f64 {
        Number::from_bytes(std::array::from_fn(|offset| self.byte(at + offset as u16))).to_f64()
    }
}
