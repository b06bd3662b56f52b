//! The whole machine through its public interface.

mod bench;
mod keyboard;
mod media;
mod running;
