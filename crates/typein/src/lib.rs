//! A ZX Spectrum and Commodore 64 emulator for BASIC listings that needs no ROMs.
