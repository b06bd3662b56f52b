//! The built-in firmware, through the same interface that the front end uses.

mod resuming;
mod robustness;
mod rom;
mod sessions;
mod support;
