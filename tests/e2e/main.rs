//! typein as its users meet it: the real binary, on real files.

mod harness;

mod capture;
mod compare;
mod games;
mod headless;
mod opening;
mod probes;
mod proof_reading;
mod states;
#[cfg(all(feature = "window", target_os = "linux"))]
mod window;
