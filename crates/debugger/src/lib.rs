//! Scripts, breakpoints, stepping and rewind, written once for every machine.
//!
//! A [`Session`] owns a machine and records every input to it, so that it can go back to any
//! earlier instant by replaying from a snapshot. It carries out the [`Command`]s of the language
//! that scripts and the debugger's prompt share. Files are reached only through a [`Host`].
//!
//! ```
//! use typein_debugger::{Host, Script, Session};
//!
//! /// What the score was one statement before line 500.
//! fn score(session: &mut Session, host: &mut dyn Host) -> Result<(), Box<dyn std::error::Error>> {
//!     let text = "break line 500 \n continue \n back statement \n print score";
//!     for (_line, command) in Script::parse(text, session.machine())?.commands() {
//!         if let Some(json) = session.execute(command, host)?.json() {
//!             println!("{json}");
//!         }
//!     }
//!     Ok(())
//! }
//! ```

mod breakpoints;
mod code;
pub mod compare;
mod error;
mod history;
mod host;
mod language;
mod motion;
mod reply;
mod session;
mod symbols;
mod variables;

pub use code::CodeLine;
pub use error::{Error, ScriptError};
pub use history::Input;
pub use host::{Host, NoFiles};
pub use language::{Command, Cue, Script};
pub use reply::Reply;
pub use session::Session;
