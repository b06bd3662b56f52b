//! Programs in files: as text in a [`Dialect`], and tokenised in [`Containers`].

mod containers;
mod dialect;

pub use containers::*;
pub use dialect::*;
