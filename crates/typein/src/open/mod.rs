//! From whatever file a user has to a machine and a medium for it.

mod archive;
mod foreign;
mod listing;
mod recognise;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use machine::Platform;

use crate::{console, files, platforms};
pub(crate) use listing::Listing;
use recognise::{Recognised, recognise};

/// A file, ready for [`Platform::start`].
pub(crate) struct Opened {
    pub(crate) platform: &'static dyn Platform,
    pub(crate) medium: Vec<u8>,
    /// The program to start, if the medium holds several.
    pub(crate) program: Option<String>,
    /// The file on the host; none for a bundled game.
    pub(crate) path: Option<PathBuf>,
    /// What messages call it.
    pub(crate) label: String,
    /// The text that the medium was made from, if it was.
    pub(crate) listing: Option<Listing>,
    /// The files in its zip that could be opened, itself among them.
    pub(crate) members: Vec<String>,
    /// A sign that it is for a machine that typein does not have.
    clue: Option<foreign::Clue>,
    /// What was guessed in opening it.
    remarks: Vec<String>,
}

/// Opens a file or bundled game, with any warnings on standard error.
pub(crate) fn open(
    file: &Path,
    platform: Option<&'static dyn Platform>,
    program: Option<&str>,
) -> Result<Opened> {
    let opened = open_quietly(file, platform, program)?;
    if let Some(clue) = opened.clue.as_ref().filter(|clue| clue.is_settled) {
        bail!("{}: {clue}; to try it anyway, name a --machine", opened.label);
    }
    opened.warn();
    Ok(opened)
}

/// As [`open`], leaving the warnings, and the refusal of a foreign listing, to the caller.
pub(crate) fn open_quietly(
    file: &Path,
    platform: Option<&'static dyn Platform>,
    program: Option<&str>,
) -> Result<Opened> {
    let label = file.display().to_string();
    if !file.is_file()
        && let Some(game) = bundled(&label, platform)?
    {
        let platform = platforms::named(game.machine);
        let found = recognise(game.source.into(), &label, file, platform)?;
        return Opened::new(found, label, program);
    }
    open_bytes(files::read(file)?, file, platform, program)
}

/// Opens what has been read from a file.
pub(crate) fn open_bytes(
    bytes: Vec<u8>,
    file: &Path,
    platform: Option<&'static dyn Platform>,
    program: Option<&str>,
) -> Result<Opened> {
    let label = file.display().to_string();
    let opened = if archive::is_zip(&bytes) {
        archive::open(&bytes, &label, platform, program)
    } else {
        recognise(bytes, &label, file, platform)
            .and_then(|found| Opened::new(found, label.clone(), program))
    };
    Ok(Opened { path: Some(file.into()), ..opened.context(label)? })
}

fn bundled(name: &str, platform: Option<&dyn Platform>) -> Result<Option<&'static listings::Game>> {
    let versions = || listings::GAMES.iter().filter(|game| game.name.eq_ignore_ascii_case(name));
    let fits = |game: &&listings::Game| platform.is_none_or(|p| p.name() == game.machine);
    match (versions().find(fits), versions().next()) {
        (None, Some(game)) => bail!("{} is only for --machine {}", game.title, game.machine),
        (found, _) => Ok(found),
    }
}

impl Opened {
    fn new(found: Recognised, label: String, program: Option<&str>) -> Result<Self> {
        let Recognised { platform, medium, listing, clue, remarks } = found;
        if let (Some(program), Some(_)) = (program, &listing) {
            bail!("it is a single listing, with no program named {program:?} to choose");
        }
        let program = program.map(str::to_owned);
        let members = Vec::new();
        Ok(Self { platform, medium, program, path: None, label, listing, members, clue, remarks })
    }

    /// Says which machine or file was chosen, where there was a choice.
    pub(crate) fn tell_guesses(&self) {
        self.remarks.iter().for_each(console::note);
        if let Some(clue) = &self.clue {
            console::warn(format_args!("{}: {clue}", self.label));
        }
    }

    /// Whether it is plainly a listing for a machine that typein does not have.
    pub(crate) fn is_foreign(&self) -> bool {
        self.clue.as_ref().is_some_and(|clue| clue.is_settled)
    }

    /// Tells of any guesses, and of what is wrong with the text.
    pub(crate) fn warn(&self) {
        self.tell_guesses();
        self.listing.iter().for_each(Listing::warn);
    }

    /// The chosen program in a file of its own, and what else the medium holds.
    pub(crate) fn extract(&self) -> Result<machine::listing::Extracted> {
        if self.listing.is_some() {
            let file = self.medium.clone();
            return Ok(machine::listing::Extracted { file, left_out: Vec::new() });
        }
        let extracted = self.platform.containers().extract(&self.medium, self.program.as_deref());
        extracted.with_context(|| self.label.clone())
    }

    /// A program file of this machine as text.
    pub(crate) fn text_of(&self, file: &[u8]) -> Result<String> {
        self.platform.dialect().list(file).with_context(|| self.label.clone())
    }

    /// A tokenised program as a [`Listing`] of typein's own text.
    pub(crate) fn listed(&self) -> Result<Listing> {
        let text = self.text_of(&self.extract()?.file)?;
        let read =
            self.platform.dialect().tokenise(&text, "").with_context(|| self.label.clone())?;
        Ok(Listing::new(format!("{} (as listed)", self.label), &text, read))
    }
}
