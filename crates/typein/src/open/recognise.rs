//! Telling by a file's content what it is, and which machine it is for.

use std::cmp::Reverse;
use std::ffi::OsStr;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use machine::Platform;
use machine::listing::{Certainty, Identity, TextError, Tokenised};

use super::{Listing, foreign};
use crate::{files, platforms};

/// The longest listing; a program that fills the memory with escapes makes under half of it.
const LARGEST_TEXT: usize = 1 << 20;

/// A reading with this many more habits than another leaves no doubt worth a note.
const TELLING_HABITS: usize = 4;

pub(super) struct Recognised {
    pub platform: &'static dyn Platform,
    pub medium: Vec<u8>,
    pub listing: Option<Listing>,
    pub clue: Option<foreign::Clue>,
    /// What the user should be told of any guess.
    pub remarks: Vec<String>,
}

/// The file's name counts only where its content leaves a doubt.
pub(super) fn recognise(
    bytes: Vec<u8>,
    label: &str,
    name: &Path,
    wanted: Option<&'static dyn Platform>,
) -> Result<Recognised> {
    ensure!(!bytes.is_empty(), "it is empty");
    let extension = name.extension().and_then(OsStr::to_str).unwrap_or_default().to_lowercase();
    let goes_by =
        |platform: &dyn Platform| platform.containers().extensions().contains(&&*extension);
    let is_wanted = |platform: &dyn Platform| wanted.is_none_or(|w| w.name() == platform.name());
    let identified = platforms::ALL
        .iter()
        .filter_map(|&platform| Some((platform, platform.containers().identify(&bytes)?)))
        .min_by_key(|&(platform, id)| {
            Reverse((id.certainty, is_wanted(platform), goes_by(platform)))
        });

    let is_certain =
        identified.is_some_and(|(_, identity)| identity.certainty == Certainty::Certain);
    let mut text_error = None;
    if !is_certain && let Some(text) = as_text(&bytes, identified.is_some())? {
        let stem = name.file_stem().unwrap_or_default().to_string_lossy();
        match read_text(&text, label, &stem, wanted) {
            Err(error) if error.downcast_ref() == Some(&TextError::NoLines) => {
                text_error = Some(error)
            }
            outcome => return outcome,
        }
    }
    match (identified, text_error) {
        (Some((platform, Identity { format, .. })), error)
            if error.is_none() || goes_by(platform) =>
        {
            let title = platform.title();
            ensure!(is_wanted(platform), "it is a {format} file, for the {title} only");
            Ok(Recognised {
                platform,
                medium: bytes,
                listing: None,
                clue: None,
                remarks: Vec::new(),
            })
        }
        _ if platforms::ALL.iter().any(|&platform| goes_by(platform)) => {
            bail!("it is damaged, or is not a .{extension} file for a machine that typein has")
        }
        (_, Some(error)) => Err(error),
        _ => {
            let known =
                platforms::ALL.iter().flat_map(|platform| platform.containers().extensions());
            let known: Vec<&str> = known.copied().collect();
            bail!("it is neither plain text nor in a known format ({})", known.join(", "))
        }
    }
}

/// The bytes as text, unless they are binary. A stray zero proves that only of a likely container.
fn as_text(bytes: &[u8], may_be_container: bool) -> Result<Option<String>> {
    let text = files::decode(&bytes[..bytes.len().min(LARGEST_TEXT)]);
    let text = text.trim_end_matches('\0');
    let controls = text.chars().filter(|c| c.is_control() && !c.is_whitespace()).count();
    if text.is_empty() || (text.contains('\0') && (may_be_container || controls * 16 > text.len()))
    {
        return Ok(None);
    }
    let limit = LARGEST_TEXT >> 20;
    ensure!(
        bytes.len() <= LARGEST_TEXT,
        "it is larger than the limit of {limit} MiB for a listing"
    );
    Ok(Some(text.to_owned()))
}

/// Reads a text in each machine's dialect, and keeps the reading that fits best.
fn read_text(
    text: &str,
    label: &str,
    name: &str,
    wanted: Option<&'static dyn Platform>,
) -> Result<Recognised> {
    let (mut readings, mut errors) = (Vec::new(), Vec::new());
    for &platform in wanted.as_ref().map_or(platforms::ALL, std::slice::from_ref) {
        match platform.dialect().tokenise(text, name) {
            Ok(read) => readings.push((platform, read)),
            Err(error) => errors.push(error),
        }
    }
    readings.sort_by_key(|(_, read)| misfit(read));
    errors.sort_by_key(|error| *error == TextError::NoLines);
    let mut readings = readings.into_iter();
    let (platform, read) = match (readings.next(), errors.into_iter().next()) {
        // One dialect's refusal says more than another's reading of it as nonsense.
        (Some((_, read)), Some(error)) if faulty(&read) * 2 > read.lines.len() => bail!(error),
        (Some(best), _) => best,
        (None, error) => bail!(error.unwrap_or(TextError::NoLines)),
    };

    let clue = foreign::find(text, &read, platform.name()).filter(|_| wanted.is_none());
    let rival = readings.find(|(_, other)| {
        let is_as_usual = other.evidence.habits + TELLING_HABITS > read.evidence.habits;
        clue.is_none() && misfit(other).0 == misfit(&read).0 && is_as_usual
    });
    let remarks = Vec::from_iter(rival.map(|(other, _)| {
        let (title, other) = (platform.title(), other.name());
        format!(
            "note: {label} fits both machines; taking it for the {title} (or add --machine {other})"
        )
    }));
    let medium = read.file.clone();
    let listing = Some(Listing::new(label.to_owned(), text, read));
    Ok(Recognised { platform, medium, listing, clue, remarks })
}

fn faulty(read: &Tokenised) -> usize {
    read.lines.iter().filter(|line| line.is_faulty).count()
}

/// How badly a reading fits its machine. A line that it refuses outweighs a mark in its favour,
/// and habits only break a tie.
fn misfit(read: &Tokenised) -> (isize, Reverse<usize>) {
    (3 * faulty(read) as isize - 2 * read.evidence.marks as isize, Reverse(read.evidence.habits))
}
