//! What the tests of several crates share: the original ROMs, skipping aloud, and proof-reading.
//!
//! ```no_run
//! # fn test(platform: &dyn machine::Platform) {
//! let Some(roms) = typein_test_support::original_roms(platform) else { return };
//! let firmware = machine::Firmware::Original(&roms);
//! # }
//! ```

mod remarks;

use std::io::{self, Write};
use std::path::Path;
use std::{env, fs, thread};

use machine::Platform;
pub use remarks::Remarks;

/// Says that the running test lacks something, past the test runner's capture of output.
pub fn skip(what: &str) {
    let notice =
        format!("skipped: {} needs {what}\n", thread::current().name().unwrap_or("a test"));
    io::stderr().write_all(notice.as_bytes()).expect("standard error is open");
}

/// The folder that `TYPEIN_ROMS` names. Without one, the test is said to be skipped.
pub fn rom_folder() -> Option<String> {
    env::var("TYPEIN_ROMS").inspect_err(|_| skip("the original ROMs, in TYPEIN_ROMS")).ok()
}

/// A machine's ROMs from [`rom_folder`].
pub fn original_roms(platform: &dyn Platform) -> Option<Vec<Vec<u8>>> {
    Some(read_roms(platform, rom_folder()?.as_ref()).expect("TYPEIN_ROMS holds every ROM"))
}

/// An image from a folder for each of a machine's ROM slots.
pub fn read_roms(platform: &dyn Platform, folder: &Path) -> io::Result<Vec<Vec<u8>>> {
    let in_folder = |what: String| io::Error::other(format!("{}: {what}", folder.display()));
    let files = fs::read_dir(folder).map_err(|error| in_folder(error.to_string()))?;
    let images: Vec<Vec<u8>> = files.filter_map(|file| fs::read(file.ok()?.path()).ok()).collect();
    let slot_of = |image: &[u8]| platform.identify_rom(image)?.slot;
    (platform.rom_slots().iter().enumerate())
        .map(|(index, slot)| {
            let image = images.iter().find(|image| slot_of(image) == Some(index));
            image.cloned().ok_or_else(|| in_folder(format!("no {} ROM", slot.name)))
        })
        .collect()
}
