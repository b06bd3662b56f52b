//! The C64 as a front end registers it.

use c64::containers::C64Containers;
use machine::cost::CostTable;
use machine::listing::{Containers, Dialect};
use machine::state::StateError;
use machine::{Firmware, KnownRom, Machine, Platform, RomSlot, Setup, StartError};

use crate::computer::{CHARACTERS, Computer};
use crate::petscii::CharacterSet;
use crate::{costs, original};

/// The Commodore 64.
#[derive(Clone, Copy, Debug)]
pub struct C64;

impl Platform for C64 {
    fn name(&self) -> &'static str {
        "c64"
    }

    fn title(&self) -> &'static str {
        "Commodore 64"
    }

    fn dialect(&self) -> &'static dyn Dialect {
        &crate::text::CommodoreText
    }

    fn containers(&self) -> &'static dyn Containers {
        &C64Containers
    }

    fn rom_slots(&self) -> &'static [RomSlot] {
        &original::SLOTS
    }

    fn identify_rom(&self, image: &[u8]) -> Option<KnownRom> {
        original::identify(image)
    }

    fn saves_extension(&self) -> &'static str {
        "d64"
    }

    fn charset(&self) -> Vec<u8> {
        CHARACTERS.to_vec()
    }

    fn glyph(&self, character: char) -> Option<[u8; 8]> {
        let sets = [CharacterSet::Graphics, CharacterSet::LowerCase].into_iter();
        let shown = sets.flat_map(|set| (0..=u8::MAX).map(move |code| set.shown(code)));
        let mut shapes = shown.zip(CHARACTERS.as_chunks().0);
        shapes.find_map(|(shown, shape)| (shown == character).then_some(*shape))
    }

    fn costs(&self) -> &'static CostTable {
        &costs::TABLE
    }

    fn start(&self, setup: &Setup) -> Result<Box<dyn Machine>, StartError> {
        Ok(Box::new(Computer::start(setup)?))
    }

    fn restore(&self, state: &[u8], firmware: Firmware) -> Result<Box<dyn Machine>, StateError> {
        Ok(Box::new(Computer::restore(state, firmware)?))
    }
}
