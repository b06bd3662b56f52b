//! A Spectrum with a firmware on it.

use std::sync::Arc;

use machine::cost::Reading;
use machine::firmware::Progress;
use machine::state::{self, StateError};
use machine::{
    Firmware, Hardware, Inspector, Limits, Machine, Platform, Report, StartError, Status, Stop,
    Warning,
};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteArray;
use spectrum::{ROM_SIZE, Spectrum};

use crate::builtin::{self, BuiltIn};
use crate::original::{self, Observer};
use crate::token::ENTER;
use crate::{SPECTRUM48, charset};

/// The shapes of the codes 32 to 127, which end the ROM.
pub(crate) const CHARSET_SIZE: usize = 768;
pub(crate) type Charset = Arc<ByteArray<CHARSET_SIZE>>;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Computer {
    pub(crate) spectrum: Spectrum,
    pub(crate) progress: Progress,
    driver: Driver,
    /// Shapes that replace the ROM's.
    charset: Option<Charset>,
}

/// What runs the hardware and keeps the [`Progress`].
#[derive(Clone, Serialize, Deserialize)]
enum Driver {
    BuiltIn(BuiltIn),
    Original(Observer),
}

impl Computer {
    /// A machine at the instant that it is switched on.
    pub(crate) fn new(
        firmware: Firmware,
        charset: Option<Charset>,
        one_key_entry: bool,
    ) -> Result<Self, StartError> {
        let driver = match firmware {
            Firmware::BuiltIn => Driver::BuiltIn(BuiltIn::new(one_key_entry)),
            Firmware::Original(images) => {
                Driver::Original(Observer::new(original::rom(images).ok_or(StartError::BadRoms)?))
            }
        };
        let mut computer =
            Self { spectrum: Spectrum::new(), progress: Progress::default(), driver, charset };
        computer.fit_rom(firmware).map_err(|_| StartError::BadRoms)?;
        Ok(computer)
    }

    pub(crate) fn restore(bytes: &[u8], firmware: Firmware) -> Result<Self, StateError> {
        let mut computer: Self = state::decode(bytes)?;
        computer.fit_rom(firmware)?;
        Ok(computer)
    }

    fn fit_rom(&mut self, firmware: Firmware) -> Result<(), StateError> {
        let mut rom = match (&self.driver, firmware) {
            (Driver::BuiltIn(_), Firmware::BuiltIn) => {
                self.spectrum.set_hooks(builtin::hooks());
                self.spectrum.set_filler(builtin::filler());
                *builtin::rom_image()
            }
            (Driver::BuiltIn(_), Firmware::Original(_)) => return Err(StateError::NeedsBuiltIn),
            (Driver::Original(observer), Firmware::Original(images)) => {
                self.spectrum.set_hooks(original::hooks());
                let rom = original::rom(images).filter(|rom| observer.belongs_to(rom));
                *rom.ok_or(StateError::DifferentRoms)?
            }
            (Driver::Original(_), Firmware::BuiltIn) => return Err(StateError::NeedsOriginalRoms),
        };
        if let Some(charset) = &self.charset {
            rom[ROM_SIZE - CHARSET_SIZE..].copy_from_slice(&charset[..]);
        }
        self.spectrum.set_rom(&rom);
        Ok(())
    }
}

impl Machine for Computer {
    fn platform(&self) -> &'static dyn Platform {
        SPECTRUM48
    }

    fn hardware(&self) -> &dyn Hardware {
        &self.spectrum
    }

    fn hardware_mut(&mut self) -> &mut dyn Hardware {
        &mut self.spectrum
    }

    fn is_built_in(&self) -> bool {
        !matches!(self.driver, Driver::Original(_))
    }

    fn start_program(&mut self, medium: &[u8]) -> Result<(), StartError> {
        self.start_medium(medium, None)
    }

    fn run(&mut self, limits: &Limits) -> Stop {
        let Self { spectrum, progress, .. } = self;
        match &mut self.driver {
            Driver::BuiltIn(firmware) => firmware.run(spectrum, progress, limits),
            Driver::Original(observer) => observer.run(spectrum, progress, limits),
        }
    }

    fn status(&self) -> Status {
        self.progress.status()
    }

    fn report(&self) -> Option<Report> {
        self.progress.report().cloned()
    }

    fn key_code(&self, character: char) -> Option<u8> {
        if character == '\n' { Some(ENTER) } else { charset::from_char(character) }
    }

    fn type_codes(&mut self, codes: &[u8]) {
        self.progress.type_codes(codes);
    }

    fn screen_text(&self) -> Vec<String> {
        charset::read_screen(&self.spectrum)
    }

    fn inspector(&self) -> &'static dyn Inspector {
        &crate::inspect::MemoryInspector
    }

    fn trap_name(&self, address: u16) -> Option<&'static str> {
        match self.driver {
            Driver::BuiltIn(_) => builtin::trap_name(address),
            Driver::Original(_) => None,
        }
    }

    fn take_warnings(&mut self) -> Vec<Warning> {
        if self.spectrum.has_read_filler() {
            self.progress.warn(Warning::RomCodeRead);
        }
        self.progress.take_warnings()
    }

    fn take_saves(&mut self) -> Option<Vec<u8>> {
        self.spectrum.deck_mut().take_saves()
    }

    fn duplicate(&self) -> Box<dyn Machine> {
        Box::new(self.clone())
    }

    fn save(&self) -> Vec<u8> {
        state::encode(self)
    }

    fn read_meter(&mut self) -> Reading {
        match &mut self.driver {
            Driver::BuiltIn(firmware) => firmware.read_meter(),
            Driver::Original(observer) => observer.read_meter(),
        }
    }
}
