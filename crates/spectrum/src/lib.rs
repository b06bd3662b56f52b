//! The hardware and file formats of the 48K ZX Spectrum.
