//! What the built-in firmware pays for its work.

mod arithmetic;

pub(crate) use arithmetic::Arithmetic;
