//! The hardware and file formats of the Commodore 64.
