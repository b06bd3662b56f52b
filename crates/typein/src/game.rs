//! From a [`Launch`] to a machine running it, and the files that go with that.

use std::path::Path;

use anyhow::{Context, Result};
use debugger::Session;
use machine::{Cycles, Firmware, Machine, Platform, Report, Setup, StartError};

use crate::launch::Launch;
use crate::open::{self, Opened};
use crate::saves::SaveFile;
use crate::state_file::StateFile;
use crate::{console, files, roms};

/// The wait between power-on and `RUN` is under 2 to this power cycles: ten to thirty seconds.
const LONGEST_DELAY_BITS: u32 = 25;

/// Who is at the controls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Player {
    /// Gets a new game each time, and a disk drive.
    Person,
    /// Gets the same run each time.
    Script,
}

enum Source {
    Prompt,
    Medium(Box<Opened>),
    State(StateFile),
}

/// Everything that a [`Launch`] names, read and ready to start any number of times.
pub(crate) struct Game {
    launch: Launch,
    player: Player,
    platform: &'static dyn Platform,
    source: Source,
    roms: Option<Vec<Vec<u8>>>,
    charset: Option<Vec<u8>>,
    saves: SaveFile,
}

impl Game {
    pub(crate) fn open(launch: &Launch, player: Player) -> Result<Self> {
        let (platform, source, path) = match &launch.file {
            None => {
                let platform =
                    launch.machine.context("name a file to run, or a --machine to start")?;
                (platform, Source::Prompt, None)
            }
            Some(file) if StateFile::recognise(file) => {
                let state = StateFile::read(file)?
                    .of_machine(launch.machine)
                    .with_context(|| file.display().to_string())?;
                (state.platform, Source::State(state), Some(file.clone()))
            }
            Some(file) => {
                let opened = open::open(file, launch.machine, launch.program.as_deref())?;
                let (platform, path) = (opened.platform, opened.path.clone());
                (platform, Source::Medium(Box::new(opened)), path)
            }
        };
        let saves = launch.own_file(platform, &format!("saves.{}", platform.saves_extension()));
        let mut saves = SaveFile::new(saves, path);
        if matches!(source, Source::State(_)) {
            saves.fall_behind();
        }
        Ok(Self {
            roms: launch
                .rom
                .as_ref()
                .map(|folder| roms::load(platform, folder.as_deref()))
                .transpose()?,
            charset: launch.charset.as_deref().map(files::read).transpose()?,
            saves,
            launch: launch.clone(),
            player,
            platform,
            source,
        })
    }

    /// The firmware that was asked for.
    pub(crate) fn firmware(&self) -> Firmware<'_> {
        self.roms.as_deref().map_or(Firmware::BuiltIn, Firmware::Original)
    }

    /// A new machine, about to run the program.
    pub(crate) fn start(&self) -> Result<Box<dyn Machine>> {
        self.boot(&self.source, self.firmware(), self.charset.as_deref())
    }

    /// As [`Game::start`], on the given firmware and with the built-in character shapes by default.
    pub(crate) fn start_comparable(&self, firmware: Firmware) -> Result<Box<dyn Machine>> {
        let built_in = self.platform.charset();
        self.boot(&self.source, firmware, self.charset.as_deref().or(Some(&built_in)))
    }

    fn boot(
        &self,
        source: &Source,
        firmware: Firmware,
        charset: Option<&[u8]>,
    ) -> Result<Box<dyn Machine>> {
        let file = || {
            self.launch
                .file
                .as_deref()
                .unwrap_or(Path::new(self.platform.name()))
                .display()
                .to_string()
        };
        let opened = match source {
            Source::State(state) => return state.restore(firmware).with_context(file),
            Source::Medium(opened) => Some(opened),
            Source::Prompt => None,
        };
        let saves = self.saves.load()?;
        let started = self.platform.start(&Setup {
            firmware,
            charset,
            medium: opened.map(|opened| opened.medium.as_slice()),
            program: opened.and_then(|opened| opened.program.as_deref()),
            saves: saves.as_deref(),
            delay: self.delay(),
            ntsc: self.launch.ntsc,
            joystick: self.launch.kempston,
            drive: self.player == Player::Person || self.launch.saves.is_some(),
            one_key_entry: self.launch.one_key,
        });
        started.map_err(|error| {
            let culprit = match (&error, &self.launch.charset) {
                (StartError::Saves(_), _) => self.saves.path().display().to_string(),
                (StartError::CharsetSize { .. }, Some(charset)) => charset.display().to_string(),
                _ => file(),
            };
            anyhow::Error::new(error).context(culprit)
        })
    }

    /// A person never types `RUN` at the same instant twice.
    fn delay(&self) -> Cycles {
        /// Spreads neighbouring seeds far apart, in the same way in every release.
        const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
        let seed = self.launch.seed.unwrap_or_else(|| match self.player {
            Player::Person => rand::random(),
            Player::Script => 0,
        });
        Cycles(seed.wrapping_mul(GOLDEN_RATIO) >> (u64::BITS - LONGEST_DELAY_BITS))
    }

    /// Passes on the machine's warnings, and keeps whatever its program has saved.
    pub(crate) fn tend(&mut self, session: &mut Session) -> Result<()> {
        session.take_warnings().into_iter().for_each(console::warn);
        if session.take_saves_undone() {
            self.saves.fall_behind();
        }
        session.take_saves().map_or(Ok(()), |saves| self.saves.store(&saves))
    }

    /// Tells the user of a BASIC error, with the line that caused it.
    pub(crate) fn show_error(&self, report: &Report, machine: &dyn Machine) {
        let Some(line) = report.line else { return console::error(&report.message) };
        console::error(format_args!("{} in line {line}", report.message));
        // A tape or disk may have loaded another program by now, so only text is quoted from file.
        let listing = match &self.source {
            Source::Medium(opened) => opened.listing.as_ref(),
            _ => None,
        };
        if let Some(quote) = listing.and_then(|listing| listing.quote(line)) {
            return console::note(quote);
        }
        for listed in machine.inspector().listing(machine.hardware(), line..=line).iter().take(1) {
            console::note(format_args!("   | {line} {}", listed.statements.concat()));
        }
    }
}

/// What the window's hot keys need.
#[cfg(feature = "window")]
impl Game {
    pub(crate) fn name(&self) -> String {
        self.launch.name(self.platform)
    }

    /// The opened file, unless the game is bundled.
    pub(crate) fn path(&self) -> Option<&Path> {
        self.saves.opened()
    }

    /// The same, from the files as they are now.
    pub(crate) fn reopen(&self) -> Result<Self> {
        Self::open(&self.launch, self.player)
    }

    /// A new machine at its prompt.
    pub(crate) fn start_empty(&self) -> Result<Box<dyn Machine>> {
        self.boot(&Source::Prompt, self.firmware(), self.charset.as_deref())
    }

    pub(crate) fn restore(&mut self, path: &Path) -> Result<Box<dyn Machine>> {
        self.saves.fall_behind();
        let state = StateFile::read(path)?.of_machine(Some(self.platform));
        state
            .and_then(|state| state.restore(self.firmware()))
            .with_context(|| path.display().to_string())
    }

    /// The path of a file that belongs with this game, in a folder that exists.
    pub(crate) fn own_file(&self, suffix: &str) -> Result<std::path::PathBuf> {
        let path = self.launch.own_file(self.platform, suffix);
        files::make_folder_for(&path)?;
        Ok(path)
    }

    /// As [`Game::own_file`], numbered so that it replaces nothing.
    pub(crate) fn new_file(&self, extension: &str) -> Result<std::path::PathBuf> {
        Ok(files::unused(&self.own_file(extension)?))
    }
}
