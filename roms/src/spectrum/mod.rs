//! The built-in ZX Spectrum ROM.
