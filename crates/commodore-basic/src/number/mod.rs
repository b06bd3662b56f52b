//! Commodore BASIC's five-byte floating point, bit for bit.
//!
//! Everything here is a pure function of its operands. Each operation also tells a [`Tally`] what
//! the original would have spent its time on.

mod arithmetic;
mod constants;
mod float;
mod format;
mod functions;
mod integer;
mod parse;
mod tally;

pub(crate) use constants::{HALF, ONE};
pub(crate) use float::{Float, Packed};
pub(crate) use integer::WHOLE;
pub(crate) use parse::Characters;
pub(crate) use tally::Tally;

use crate::costs::basic::Work;

/// Why an operation has no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum MathError {
    #[error("overflow")]
    Overflow,
    #[error("division by zero")]
    DivisionByZero,
    #[error("illegal quantity")]
    IllegalQuantity,
}

/// The outcome of an operation.
pub(crate) type Calculated = Result<Float, MathError>;

#[cfg(test)]
mod against_original;
#[cfg(test)]
mod tests;
