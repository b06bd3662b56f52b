//! Choosing a file in a zip. Nothing is unpacked to disk, so its names never become paths.

use std::io::Cursor;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use machine::Platform;
use zip::ZipArchive;

use super::{Opened, recognise};
use crate::{files, platforms};

const MOST_MEMBERS: usize = 2000;
/// The most that is unpacked in looking for a program.
const MOST_UNPACKED: u64 = 4 * files::LARGEST_FILE;

/// The extensions of listings. Notes come as `.txt` too, so it ranks below all others.
const TEXT_EXTENSIONS: [&str; 2] = ["bas", "basic"];

pub(super) fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

/// How likely a name is to be that of a program, from the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Promise {
    Container,
    Listing,
    Other,
}

struct Member {
    index: usize,
    name: String,
    promise: Promise,
}

impl Member {
    fn new(index: usize, name: String) -> Self {
        let extension =
            Path::new(&name).extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_container =
            |platform: &&dyn Platform| platform.containers().extensions().contains(&&*extension);
        let promise = match () {
            () if platforms::ALL.iter().any(is_container) => Promise::Container,
            () if TEXT_EXTENSIONS.contains(&&*extension) => Promise::Listing,
            () => Promise::Other,
        };
        Self { index, name, promise }
    }

    fn is_named(&self, wanted: &str) -> bool {
        let path = Path::new(&self.name);
        let names = [Some(path.as_os_str()), path.file_name(), path.file_stem()];
        names.into_iter().flatten().any(|name| name.eq_ignore_ascii_case(wanted))
    }
}

/// Opens the member that `program` names or that holds a program of that name, or else the first
/// that holds any.
pub(super) fn open(
    bytes: &[u8],
    label: &str,
    platform: Option<&'static dyn Platform>,
    program: Option<&str>,
) -> Result<Opened> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).context("damaged zip file")?;
    let members = members(&archive)?;
    let likely = members.iter().take_while(|member| member.promise != Promise::Other);
    let names: Vec<String> = likely.map(|member| member.name.clone()).collect();
    let is_named = |member: &&Member| program.is_some_and(|program| member.is_named(program));
    let (candidates, inner): (Vec<&Member>, _) = match members.iter().find(is_named) {
        Some(_) => (members.iter().filter(is_named).collect(), None),
        None => (members.iter().collect(), program),
    };

    let (mut unpacked, mut first_error) = (0, None);
    for member in candidates {
        let content = unpack(&mut archive, member).with_context(|| member.name.clone());
        unpacked += content.as_ref().map_or(files::LARGEST_FILE, |content| content.len() as u64);
        let label = format!("{label}/{}", member.name);
        let opened =
            content.and_then(|content| open_member(content, member, label, platform, inner));
        match opened {
            Ok(mut opened) => {
                if program.is_none() && names.len() > 1 {
                    let (name, count) = (&member.name, names.len());
                    opened.remarks.insert(
                        0,
                        format!(
                            "note: taking {name}, one of {count} files; --program picks another"
                        ),
                    );
                }
                return Ok(Opened { members: names, ..opened });
            }
            Err(error) => _ = first_error.get_or_insert(error),
        }
        if unpacked > MOST_UNPACKED {
            let limit = MOST_UNPACKED >> 20;
            let error = first_error.unwrap_or_else(|| anyhow!("no program was found"));
            return Err(error.context(format!("it unpacks to more than the limit of {limit} MiB")));
        }
    }
    match (inner, first_error) {
        (Some(wanted), _) => bail!("it holds nothing named {wanted:?}, only {names:?}"),
        (None, Some(error)) => Err(error),
        (None, None) => bail!("it is an empty zip file"),
    }
}

/// The files, the likeliest first.
fn members(archive: &ZipArchive<Cursor<&[u8]>>) -> Result<Vec<Member>> {
    ensure!(archive.len() <= MOST_MEMBERS, "it holds more than the limit of {MOST_MEMBERS} files");
    let names = archive.file_names().collect::<Result<Vec<_>, _>>().context("damaged zip file")?;
    // A Mac adds a `._` twin of each file.
    let is_file =
        |name: &str| !name.ends_with('/') && !name.split('/').any(|part| part.starts_with("._"));
    let files = names.into_iter().enumerate().filter(|(_, name)| is_file(name));
    let mut members: Vec<Member> =
        files.map(|(index, name)| Member::new(index, name.into_owned())).collect();
    members.sort_by_key(|member| member.promise);
    Ok(members)
}

fn unpack(archive: &mut ZipArchive<Cursor<&[u8]>>, member: &Member) -> Result<Vec<u8>> {
    let file = archive.by_index(member.index)?;
    let limit = files::LARGEST_FILE >> 20;
    ensure!(file.size() <= files::LARGEST_FILE, "it unpacks to more than the limit of {limit} MiB");
    Ok(files::read_all(file)?)
}

fn open_member(
    content: Vec<u8>,
    member: &Member,
    label: String,
    platform: Option<&'static dyn Platform>,
    program: Option<&str>,
) -> Result<Opened> {
    let attempt = || {
        ensure!(!is_zip(&content), "it is a zip inside a zip; unpack it first");
        let found = recognise(content, &label, Path::new(&member.name), platform)?;
        let opened = Opened::new(found, label, program)?;
        let containers = opened.platform.containers();
        match (&opened.listing, program) {
            (Some(listing), _) => ensure!(
                member.promise != Promise::Other || listing.is_mostly_sound(),
                "it is no listing"
            ),
            (None, Some(_)) => _ = containers.extract(&opened.medium, program)?,
            (None, None) => _ = containers.contents(&opened.medium)?,
        }
        Ok(opened)
    };
    attempt().with_context(|| member.name.clone())
}
