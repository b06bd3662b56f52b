//! Programs in files: as text in a [`Dialect`], and tokenised in [`Containers`].
//!
//! A dialect is built from the parts in [`text`], which know no BASIC in particular.

mod containers;
mod diagnostic;
mod dialect;
pub mod text;
mod token;

pub use containers::*;
pub use diagnostic::*;
pub use dialect::*;
