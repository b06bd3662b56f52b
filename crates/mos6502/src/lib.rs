//! An NMOS 6502 that makes every bus access of the real chip.
