//! Sinclair BASIC without the Sinclair ROM.
//!
//! [`SPECTRUM48`] reads the 48K Spectrum's listings, tapes and snapshots. It runs them on a
//! firmware of typein's own, or on the original ROM, whose behaviour that firmware reproduces.
//!
//! ```no_run
//! use machine::{Cycles, Limits, Setup};
//! use typein_sinclair_basic::SPECTRUM48;
//!
//! let tape = std::fs::read("game.tap")?;
//! let mut machine = SPECTRUM48.start(&Setup { medium: Some(&tape), ..Setup::default() })?;
//! machine.run(&Limits { key_wait: true, ..Limits::until(Cycles::NEVER) });
//! println!("{}", machine.screen_text().join("\n"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod address;
mod builtin;
mod charset;
mod computer;
mod costs;
mod display;
mod inspect;
mod landmark;
mod number;
mod original;
mod platform;
mod report;
mod snapshot;
mod start;
mod sysvar;
mod text;
mod token;

pub use platform::SPECTRUM48;
