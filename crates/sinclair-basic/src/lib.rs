//! Sinclair BASIC without the Sinclair ROM.

mod address;
mod charset;
mod costs;
mod display;
mod number;
mod report;
mod sysvar;
mod token;
