//! Commodore BASIC V2 and the KERNAL without Commodore's ROMs.
