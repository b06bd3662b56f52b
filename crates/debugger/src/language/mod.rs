//! The language of scripts and of the debugger's prompt.

mod command;
mod evaluate;
mod expression;
mod grammar;
pub(crate) mod manual;
mod script;
mod words;

pub(crate) use command::{Action, Backward, Change, Expectation, Forward, Query, Target, TraceOf};
pub use command::{Command, Cue};
pub(crate) use evaluate::{Scope, within_memory};
pub(crate) use expression::Expression;
pub use script::Script;
pub(crate) use words::is_name;
