//! Running the original ROM, with the few hooks that tell what it is doing.
//!
//! The hooks change nothing but what a host asks for: typed keys, and a tape that takes no time.

mod hooks;
mod images;
mod tape;

use machine::cost::Reading;
use machine::firmware::Progress;
use machine::{Hardware, Limits, Stop};
use serde::{Deserialize, Serialize};
use spectrum::{ROM_SIZE, Spectrum};

use hooks::TapeHook;
pub(crate) use hooks::hooks;
pub(crate) use images::{identify, rom};

use crate::costs::Gauge;
use crate::landmark::{self, Landmark};

/// Follows the original ROM through a program.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Observer {
    rom_crc: u32,
    #[serde(skip)]
    gauge: Option<Box<Gauge>>,
}

impl Observer {
    pub(crate) fn new(rom: &[u8; ROM_SIZE]) -> Self {
        Self { rom_crc: crc32fast::hash(rom), gauge: None }
    }

    pub(crate) fn belongs_to(&self, rom: &[u8; ROM_SIZE]) -> bool {
        self.rom_crc == crc32fast::hash(rom)
    }

    pub(crate) fn read_meter(&mut self) -> Reading {
        self.gauge.get_or_insert_default().take()
    }

    pub(crate) fn run(
        &mut self,
        spectrum: &mut Spectrum,
        progress: &mut Progress,
        limits: &Limits,
    ) -> Stop {
        if spectrum.now() >= limits.deadline {
            return Stop::Deadline;
        }
        landmark::offer_typed_key(spectrum, progress);
        loop {
            if let Some(gauge) = &mut self.gauge {
                gauge.step(spectrum);
            } else if limits.step {
                spectrum.step();
            } else {
                spectrum.run(limits.deadline);
            }
            let arrival =
                Landmark::reached(spectrum).and_then(|at| at.arrive(spectrum, progress, limits));
            match TapeHook::at(spectrum) {
                Some(TapeHook::Search) => tape::search(spectrum, progress),
                Some(TapeHook::Load) => tape::load(spectrum, progress),
                Some(TapeHook::Save) => tape::save(spectrum, progress),
                None => {}
            }
            if let Some(stop) = spectrum.debug_stop().or(arrival) {
                return stop;
            } else if limits.step {
                return Stop::Step;
            } else if spectrum.now() >= limits.deadline {
                return Stop::Deadline;
            }
        }
    }
}
