//! Switching on, starting a program, and coming back from a saved state.

use std::sync::{Arc, LazyLock};

use c64::containers::{self, DISK_BLOCKS, File, FileType, Medium};
use c64::{C64, Model, Roms};
use machine::listing::ContainerError;
use machine::state::StateError;
use machine::{Cycles, Firmware, Hardware, Limits, Machine, Setup, StartError, Stop};

use super::{Booted, Computer};
use crate::builtin::IMAGE;
use crate::petscii::CLEAR;
use crate::storage::{DRIVE_DEVICE, Storage};
use crate::sysvar::{EAL, FA};
use crate::workspace::{ARRAYS_END, ARRAYS_START, VARIABLES_START};
use crate::{landmarks, original};

const CHARSET_SIZE: usize = 4096;
/// The originals take under three.
const MOST_SECONDS_TO_BOOT: u64 = 10;

const PROGRAM_START: u16 = 0x0801;
/// A longer program would load over the chips' registers.
const PROGRAM_LIMIT: u16 = 0xD000;

pub(crate) static CHARACTERS: LazyLock<[u8; CHARSET_SIZE]> = LazyLock::new(roms::c64::characters);

fn fit_roms(firmware: Firmware, charset: Option<&[u8]>) -> Result<(Roms, Booted), StartError> {
    let charset = charset.map(|shapes| {
        let wrong_size = StartError::CharsetSize { expected: CHARSET_SIZE, found: shapes.len() };
        shapes.try_into().map_err(|_| wrong_size)
    });
    let charset: Option<&[u8; CHARSET_SIZE]> = charset.transpose()?;
    match firmware {
        Firmware::BuiltIn => {
            let characters = charset.unwrap_or(&CHARACTERS);
            let roms = Roms::new(&IMAGE.basic, &IMAGE.kernal, characters, &landmarks::ALL);
            Ok((roms, Booted::BuiltIn))
        }
        Firmware::Original([basic, kernal, characters]) => {
            fn sized<const SIZE: usize>(image: &[u8]) -> Result<&[u8; SIZE], StartError> {
                image.try_into().map_err(|_| StartError::BadRoms)
            }
            let characters = charset.unwrap_or(sized(characters)?);
            let roms = Roms::new(sized(basic)?, sized(kernal)?, characters, &original::hooks());
            Ok((roms, Booted::Original(crc32fast::hash(&[&basic[..], kernal].concat()))))
        }
        Firmware::Original(_) => Err(StartError::BadRoms),
    }
}

/// Saves are written back whole, so a file of them that is damaged anywhere is left alone.
fn read_saves(file: &[u8]) -> Result<Medium, ContainerError> {
    let mut saves = containers::read(file)?;
    let refuse = |why: &str| Err(ContainerError::Unsupported(why.into()));
    match saves.damaged.pop() {
        Some((_, damage)) => Err(damage),
        None if saves.disk.is_none() => refuse("it is no D64"),
        None if saves.files.iter().any(|file| file.file_type == FileType::Rel) => {
            refuse("it holds a relative file, which could not be written back")
        }
        None if saves.files.iter().map(File::blocks).sum::<usize>() > DISK_BLOCKS => {
            refuse("it holds more than a disk of 35 tracks")
        }
        None => Ok(saves),
    }
}

impl Computer {
    pub(crate) fn start(setup: &Setup) -> Result<Self, StartError> {
        let (roms, booted) = fit_roms(setup.firmware, setup.charset)?;
        let saves = setup.saves.map(read_saves).transpose().map_err(StartError::Saves)?;
        let mut computer = Self {
            hardware: C64::new(if setup.ntsc { Model::Ntsc } else { Model::Pal }, roms),
            booted,
            charset: setup.charset.map(|shapes| Arc::new(shapes.to_vec().into())),
            storage: Storage::new(saves.map(|saves| saves.files), setup.drive),
            observer: Default::default(),
            bill: Default::default(),
            owed: Cycles(0),
            debts: Default::default(),
        };
        let patience = computer.hardware.timing().second * MOST_SECONDS_TO_BOOT;
        if computer.run(&Limits { key_wait: true, ..Limits::until(patience) }) != Stop::KeyWait {
            return Err(StartError::BadRoms);
        }
        computer.run(&Limits::until(computer.hardware.now() + setup.delay));
        if let Some(medium) = setup.medium {
            computer.insert_and_run(medium, setup.program)?;
        }
        Ok(computer)
    }

    pub(crate) fn restore(state: &[u8], firmware: Firmware) -> Result<Self, StateError> {
        let mut computer: Self = machine::state::decode(state)?;
        let charset = computer.charset.as_deref().map(|shapes| shapes.as_slice());
        let (roms, booted) = fit_roms(firmware, charset).map_err(|error| match error {
            StartError::BadRoms => StateError::DifferentRoms,
            other => StateError::Damaged(other.to_string()),
        })?;
        match (computer.booted, booted) {
            (saved, given) if saved == given => computer.hardware.set_roms(roms),
            (Booted::BuiltIn, _) => return Err(StateError::NeedsBuiltIn),
            (_, Booted::BuiltIn) => return Err(StateError::NeedsOriginalRoms),
            _ => return Err(StateError::DifferentRoms),
        }
        Ok(computer)
    }

    pub(super) fn insert_and_run(
        &mut self,
        medium: &[u8],
        program: Option<&str>,
    ) -> Result<(), StartError> {
        let medium = containers::read(medium)?;
        let index = medium.find_program(program)?;
        self.load(medium.files[index].basic_text().unwrap_or_default())?;
        self.storage.insert(medium, index);
        // Programs look here for the device that they were loaded from.
        if self.storage.has_drive() {
            FA.poke(&mut self.hardware, DRIVE_DEVICE);
        }
        self.type_codes(&[&[CLEAR], &b"RUN\r"[..]].concat());
        Ok(())
    }

    /// Leaves memory as `LOAD` would.
    fn load(&mut self, text: &[u8]) -> Result<(), ContainerError> {
        let room = PROGRAM_START..PROGRAM_LIMIT;
        if text.len() > room.len() {
            let (length, most) = (text.len(), room.len());
            let why = format!("the program has {length} bytes, and a C64 can load only {most}");
            return Err(ContainerError::Unsupported(why));
        }
        for (address, byte) in room.zip(relinked(text)) {
            self.hardware.poke(address, byte);
        }
        for pointer in [VARIABLES_START, ARRAYS_START, ARRAYS_END, EAL] {
            pointer.poke(&mut self.hardware, PROGRAM_START + text.len() as u16);
        }
        Ok(())
    }
}

/// Points each line at the next, wherever the program was saved from.
fn relinked(text: &[u8]) -> Vec<u8> {
    /// The link, the number and one character, which is never taken for the end.
    const SHORTEST_LINE: usize = 5;
    let (mut text, mut start) = (text.to_vec(), 0);
    while text.get(start + 1).is_some_and(|&link_page| link_page != 0) {
        let rest = text.get(start + SHORTEST_LINE..).unwrap_or_default();
        let next = start + SHORTEST_LINE + rest.iter().take_while(|&&byte| byte != 0).count() + 1;
        text[start..start + 2].copy_from_slice(&(PROGRAM_START + next as u16).to_le_bytes());
        start = next;
    }
    text
}
