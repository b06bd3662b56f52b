//! The built-in Commodore 64 ROMs.
