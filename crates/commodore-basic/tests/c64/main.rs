//! The whole machine through its public interface.

mod bench;
mod extensions;
mod keyboard;
mod language;
mod media;
mod robustness;
mod running;
