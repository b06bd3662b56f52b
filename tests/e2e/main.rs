//! typein as its users meet it: the real binary, on real files.

mod harness;

mod any_input;
mod capture;
mod compare;
mod conform;
mod debugger;
mod games;
mod headless;
mod opening;
mod probes;
mod proof_reading;
mod spectrum_media;
mod states;
mod window;
