//! Measures the built-in BASICs against the original ROMs.
