//! The hardware with a firmware on it.

mod observer;
mod running;
mod start;

use c64::C64;
use machine::cost::Reading;
use machine::firmware::Debts;
use machine::{
    Cycles, Hardware, Inspector, Limits, Machine, Platform, Report, StartError, Status, Stop,
    Warning,
};
use serde::{Deserialize, Serialize};

use crate::builtin::{self, Bill};
use crate::petscii::{self, CharacterSet};
use crate::storage::Storage;
use observer::Observer;
pub(crate) use start::CHARACTERS;

const COLUMNS: usize = 40;
const ROWS: usize = 25;
/// The bit of the character shapes' address that picks the second set.
const SECOND_SET: u16 = 0x0800;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Booted {
    BuiltIn,
    /// With the CRC-32 of BASIC and the KERNAL.
    Original(u32),
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Computer {
    hardware: C64,
    booted: Booted,
    /// Shapes that the user gave in place of the firmware's.
    charset: Option<std::sync::Arc<serde_bytes::ByteBuf>>,
    storage: Storage,
    observer: Observer,
    bill: Bill,
    /// What the last firmware step still has to pay before the CPU moves on.
    owed: Cycles,
    debts: Debts<Cycles>,
}

impl Machine for Computer {
    fn platform(&self) -> &'static dyn Platform {
        &crate::C64
    }

    fn hardware(&self) -> &dyn Hardware {
        &self.hardware
    }

    fn hardware_mut(&mut self) -> &mut dyn Hardware {
        &mut self.hardware
    }

    fn is_built_in(&self) -> bool {
        self.booted == Booted::BuiltIn
    }

    fn start_program(&mut self, medium: &[u8]) -> Result<(), StartError> {
        self.insert_and_run(medium, None)
    }

    fn run(&mut self, limits: &Limits) -> Stop {
        let stop = self.run_to_stop(limits);
        self.hardware.catch_up();
        stop
    }

    fn status(&self) -> Status {
        self.observer.status(&self.hardware)
    }

    fn report(&self) -> Option<Report> {
        self.observer.progress.report().cloned()
    }

    fn key_code(&self, character: char) -> Option<u8> {
        petscii::key_code(character)
    }

    fn type_codes(&mut self, codes: &[u8]) {
        self.observer.progress.type_codes(codes);
        self.observer.top_up_key_queue(&mut self.hardware);
    }

    fn screen_text(&self) -> Vec<String> {
        let is_second_set = self.hardware.character_base() & SECOND_SET != 0;
        let set = if is_second_set { CharacterSet::LowerCase } else { CharacterSet::Graphics };
        let codes = &self.hardware.ram()[self.hardware.video_matrix().into()..];
        let rows = codes.chunks(COLUMNS).take(ROWS);
        rows.map(|row| row.iter().map(|&code| set.shown(code)).collect()).collect()
    }

    fn inspector(&self) -> &'static dyn Inspector {
        &crate::inspect::MemoryInspector
    }

    fn trap_name(&self, address: u16) -> Option<&'static str> {
        let trap = builtin::standing_at(&self.hardware, address)?;
        self.is_built_in().then_some(trap.name)
    }

    fn take_warnings(&mut self) -> Vec<Warning> {
        let patch = self.is_built_in().then(|| builtin::useless_patch(&self.hardware)).flatten();
        let patch = patch.map(|address| Warning::UselessPatch { address });
        for warning in self.storage.take_warnings().into_iter().map(Warning::Medium).chain(patch) {
            self.observer.progress.warn(warning);
        }
        self.observer.progress.take_warnings()
    }

    fn take_saves(&mut self) -> Option<Vec<u8>> {
        self.storage.take_saves()
    }

    fn duplicate(&self) -> Box<dyn Machine> {
        Box::new(self.clone())
    }

    fn save(&self) -> Vec<u8> {
        machine::state::encode(self)
    }

    fn read_meter(&mut self) -> Reading {
        self.bill.meter.get_or_insert_default().take()
    }
}
