//! Looking at memory without disturbing it.

use machine::Hardware;

use crate::number::Packed;
use crate::variable::{Stored, Var};

#[derive(Clone, Copy)]
pub(super) struct Memory<'a>(pub(super) &'a dyn Hardware);

impl Memory<'_> {
    pub(super) fn byte(self, at: u16) -> u8 {
        self.0.peek(at)
    }

    pub(super) fn word(self, at: u16) -> u16 {
        self.get(Var::at(at))
    }

    pub(super) fn get<T: Stored>(self, variable: Var<T>) -> T {
        T::load(variable.address, |at| self.byte(at))
    }

    pub(super) fn bytes(self, from: u16, length: u16) -> Vec<u8> {
        (0..length).map(|offset| self.byte(from.wrapping_add(offset))).collect()
    }

    pub(super) fn float(self, at: u16) -> Packed {
        Packed(std::array::from_fn(|offset| self.byte(at.wrapping_add(offset as u16))))
    }
}
