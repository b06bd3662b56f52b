//! Parts that every machine's firmware needs, whether it is built in or only observed.

mod debts;
mod meter;
mod progress;

pub use debts::{Debts, Place};
pub use meter::Meter;
pub use progress::Progress;
