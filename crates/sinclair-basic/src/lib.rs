//! Sinclair BASIC without the Sinclair ROM.
