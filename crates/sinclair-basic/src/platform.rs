//! The 48K Spectrum as typein registers it.

use machine::cost::CostTable;
use machine::listing::{Containers, Dialect};
use machine::state::StateError;
use machine::{Firmware, KnownRom, Machine, Platform, RomSlot, Setup, StartError};
use roms::spectrum::font;
use spectrum::{ROM_SIZE, SpectrumContainers};

use crate::computer::Computer;
use crate::{charset, costs, original};

/// The 48K ZX Spectrum with Sinclair BASIC.
pub const SPECTRUM48: &dyn Platform = &Spectrum48;

struct Spectrum48;

impl Platform for Spectrum48 {
    fn name(&self) -> &'static str {
        "spectrum48"
    }

    fn title(&self) -> &'static str {
        "ZX Spectrum"
    }

    fn dialect(&self) -> &'static dyn Dialect {
        &crate::text::SinclairText
    }

    fn containers(&self) -> &'static dyn Containers {
        &SpectrumContainers
    }

    fn rom_slots(&self) -> &'static [RomSlot] {
        &[RomSlot { name: "48K", size: ROM_SIZE }]
    }

    fn identify_rom(&self, image: &[u8]) -> Option<KnownRom> {
        original::identify(image)
    }

    fn saves_extension(&self) -> &'static str {
        "tap"
    }

    fn charset(&self) -> Vec<u8> {
        font::shapes().to_vec()
    }

    fn glyph(&self, character: char) -> Option<[u8; 8]> {
        charset::shape_of(character)
    }

    fn costs(&self) -> &'static CostTable {
        costs::table()
    }

    fn start(&self, setup: &Setup) -> Result<Box<dyn Machine>, StartError> {
        Ok(Box::new(Computer::start(setup)?))
    }

    fn restore(&self, state: &[u8], firmware: Firmware) -> Result<Box<dyn Machine>, StateError> {
        Ok(Box::new(Computer::restore(state, firmware)?))
    }
}
