//! What all dialects do alike.
//!
//! Reading goes from text to [`Source`] lines, which a dialect tokenises into [`Line`]s; these are
//! put in order by [`arrange`] and proof-read into [`Findings`]. Listing goes back by [`spell`].

mod directive;
mod line;
mod look_alike;
mod proof;
mod rows;
mod source;
mod source_line;
mod spell;
mod wrap;

pub use directive::{Directive, write_hex_directive};
pub use line::{Line, MOST_PROGRAM_BYTES, arrange};
pub use proof::{Fault, Findings, Kind, MOST_NESTING};
pub use source::{Aside, Layout, Source};
pub use source_line::SourceLine;
pub use spell::{Piece, spell};
