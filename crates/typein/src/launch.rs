//! From the arguments that name a file and a machine to a machine running it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use debugger::Session;
use machine::{Cycles, Firmware, Machine, Platform, Report, Setup, StartError};

use crate::open::{self, Opened};
use crate::saves::SaveFile;
use crate::state_file::StateFile;
use crate::{console, files, platforms, roms};

/// The wait between power-on and `RUN` is under 2 to this power cycles: ten to thirty seconds.
const LONGEST_DELAY_BITS: u32 = 25;

/// What to run, and on what.
#[derive(Clone, Default, clap::Args)]
pub(crate) struct Launch {
    /// A listing, tape, disk, snapshot, zip or saved state, or the name of a bundled game
    pub(crate) file: Option<PathBuf>,
    /// The machine, if not the one that the file is for; with no file, start at its prompt
    #[arg(long, short, value_parser = platforms::parser(), ignore_case = true, help_heading = "Machine")]
    pub(crate) machine: Option<&'static dyn Platform>,
    /// The program to start, where the file holds several
    #[arg(long, value_name = "NAME", help_heading = "Machine")]
    program: Option<String>,
    /// Run the original ROMs, from this folder or from where `typein roms` finds them
    #[arg(long, value_name = "DIR", help_heading = "Machine")]
    pub(crate) rom: Option<Option<PathBuf>>,
    /// Replace the character shapes: 768 bytes on the Spectrum, 4096 on the C64
    #[arg(long, value_name = "FILE", help_heading = "Machine")]
    charset: Option<PathBuf>,
    /// Emulate the American C64
    #[arg(long, help_heading = "Machine")]
    ntsc: bool,
    /// Give the Spectrum a Kempston joystick interface
    #[arg(long, help_heading = "Machine")]
    pub(crate) kempston: bool,
    /// Enter Spectrum keywords by one key each, as on the original
    #[arg(long, help_heading = "Machine")]
    one_key: bool,
    /// Pin the moment of RUN, and so the random numbers that are seeded from the clock
    #[arg(long, value_name = "N", help_heading = "Machine")]
    pub(crate) seed: Option<u64>,
    /// The folder for the program's saves, and for states and captures made by hot key [default: the current one]
    #[arg(long, value_name = "DIR", help_heading = "Machine")]
    saves: Option<PathBuf>,
}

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

impl Launch {
    pub(crate) fn open(&self, player: Player) -> Result<Game> {
        let (platform, source, path) = match &self.file {
            None => {
                let platform =
                    self.machine.context("name a file to run, or a --machine to start")?;
                (platform, Source::Prompt, None)
            }
            Some(file) if StateFile::recognise(file) => {
                let state = StateFile::read(file)?
                    .of_machine(self.machine)
                    .with_context(|| file.display().to_string())?;
                (state.platform, Source::State(state), Some(file.clone()))
            }
            Some(file) => {
                let opened = open::open(file, self.machine, self.program.as_deref())?;
                let (platform, path) = (opened.platform, opened.path.clone());
                (platform, Source::Medium(Box::new(opened)), path)
            }
        };
        let saves = self.own_file(platform, &format!("saves.{}", platform.saves_extension()));
        let mut saves = SaveFile::new(saves, path);
        if matches!(source, Source::State(_)) {
            saves.fall_behind();
        }
        Ok(Game {
            roms: self
                .rom
                .as_ref()
                .map(|folder| roms::load(platform, folder.as_deref()))
                .transpose()?,
            charset: self.charset.as_deref().map(files::read).transpose()?,
            saves,
            launch: self.clone(),
            player,
            platform,
            source,
        })
    }

    fn name(&self, platform: &dyn Platform) -> String {
        let stem = self.file.as_deref().and_then(Path::file_stem);
        stem.map_or(platform.name().into(), |stem| stem.to_string_lossy().into_owned())
    }

    fn own_file(&self, platform: &dyn Platform, suffix: &str) -> PathBuf {
        self.saves.clone().unwrap_or_default().join(format!("{}.{suffix}", self.name(platform)))
    }
}

impl Game {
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
        self.launch.open(self.player)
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
    pub(crate) fn own_file(&self, suffix: &str) -> Result<PathBuf> {
        let path = self.launch.own_file(self.platform, suffix);
        files::make_folder_for(&path)?;
        Ok(path)
    }

    /// As [`Game::own_file`], numbered so that it replaces nothing.
    pub(crate) fn new_file(&self, extension: &str) -> Result<PathBuf> {
        Ok(files::unused(&self.own_file(extension)?))
    }
}
