//! The built-in ZX Spectrum ROM.

pub mod font;
