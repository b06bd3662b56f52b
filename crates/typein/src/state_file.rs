//! The file that holds a saved machine.
//!
//! A line of text, `typein state VERSION MACHINE`, is followed by [`Machine::save`] in gzip, whose
//! checksum reveals damage.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use machine::{Firmware, Machine, Platform};

use crate::{files, platforms};

pub(crate) const EXTENSION: &str = "state";
const SIGNATURE: &str = "typein state ";
const VERSION: u32 = 1;

/// A state that has been read but not yet given its firmware.
pub(crate) struct StateFile {
    pub(crate) platform: &'static dyn Platform,
    state: Vec<u8>,
}

impl StateFile {
    /// Whether a file is meant as a state, however damaged.
    pub(crate) fn recognise(path: &Path) -> bool {
        let mut start = [0; SIGNATURE.len()];
        // Only a regular file can be read twice.
        path.is_file()
            && (path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION))
                || File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
                    && start == SIGNATURE.as_bytes())
    }

    pub(crate) fn read(path: &Path) -> Result<Self> {
        Self::parse(&files::read(path)?).with_context(|| path.display().to_string())
    }

    fn parse(file: &[u8]) -> Result<Self> {
        const DAMAGED: &str = "the saved state is damaged";
        let rest = file.strip_prefix(SIGNATURE.as_bytes()).context("it is not a saved state")?;
        let end = rest.iter().position(|&byte| byte == b'\n').context(DAMAGED)?;
        let header = str::from_utf8(&rest[..end]).context(DAMAGED)?;
        let (version, name) = header.split_once(' ').unwrap_or((header, ""));
        let version: u32 = version.parse().context(DAMAGED)?;
        ensure!(
            version <= VERSION,
            "the state is of version {version}, from a newer typein; this one reads up to {VERSION}"
        );
        let Some(platform) = platforms::named(name).filter(|_| version > 0) else { bail!(DAMAGED) };
        let state = files::read_all(GzDecoder::new(&rest[end + 1..])).context(DAMAGED)?;
        Ok(Self { platform, state })
    }

    /// Refuses the state of another machine than the one wanted.
    pub(crate) fn of_machine(self, wanted: Option<&dyn Platform>) -> Result<Self> {
        let fits = wanted.is_none_or(|wanted| wanted.name() == self.platform.name());
        ensure!(fits, "the state is of a {}", self.platform.title());
        Ok(self)
    }

    pub(crate) fn restore(&self, firmware: Firmware) -> Result<Box<dyn Machine>> {
        Ok(self.platform.restore(&self.state, firmware)?)
    }

    pub(crate) fn write(path: &Path, machine: &dyn Machine) -> Result<()> {
        let header = format!("{SIGNATURE}{VERSION} {}\n", machine.platform().name());
        let mut file = GzEncoder::new(header.into_bytes(), Compression::default());
        file.write_all(&machine.save())?;
        files::write(path, &file.finish()?)
    }
}
