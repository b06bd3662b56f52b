//! typein as its users meet it: the real binary, on real files.

mod harness;

mod headless;
mod opening;
mod proof_reading;
