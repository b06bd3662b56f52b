//! Reading within limits, and writing all or nothing.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

/// The most that is read of any one file; a full tape or disk is a small part of it.
pub(crate) const LARGEST_FILE: u64 = 16 << 20;

/// Reads to the end, which must come within [`LARGEST_FILE`].
pub(crate) fn read_all(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(LARGEST_FILE + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > LARGEST_FILE {
        let limit = LARGEST_FILE >> 20;
        return Err(io::Error::other(format!("it is larger than the limit of {limit} MiB")));
    }
    Ok(bytes)
}

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    File::open(path).and_then(read_all).with_context(|| format!("cannot read {}", path.display()))
}

/// Text in whichever encoding it was saved. The British hint keeps a lone `£` from passing for `Ł`.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let mut detector = chardetng::EncodingDetector::new();
    detector.feed(bytes, true);
    detector.guess(Some(b"uk"), true).decode(bytes).0.into_owned()
}

/// A file beside `path`, to be renamed to it once it is whole.
pub(crate) fn draft(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new("."));
    // Made as any other file is, since tempfile's own are readable only by their owner.
    tempfile::Builder::new().prefix(".typein").make_in(folder, |path| File::create_new(path))
}

/// Puts a [`draft`] in its place.
pub(crate) fn publish(draft: NamedTempFile, path: &Path) -> io::Result<()> {
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}

/// Replaces a file in one step, so that a crash leaves either the old one or the new.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A rename would replace a device or pipe, not feed it.
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return std::fs::write(path, bytes);
    }
    let mut draft = draft(path)?;
    draft.write_all(bytes)?;
    publish(draft, path)
}

/// [`replace`], with an error that names the file.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    replace(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}

pub(crate) fn make_folder_for(path: &Path) -> Result<()> {
    let folder = path.parent().unwrap_or(path);
    std::fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))
}

/// `path` with the first number before its extension that no file has: `game.1.png`.
pub(crate) fn unused(path: &Path) -> PathBuf {
    let extension = path.extension().unwrap_or_default().display();
    let mut numbered = (1u64..).map(|number| path.with_extension(format!("{number}.{extension}")));
    numbered.find(|path| !path.exists()).expect("no folder holds every number")
}

/// Whether two paths lead to one existing file.
pub(crate) fn is_same(one: &Path, other: &Path) -> bool {
    matches!((one.canonicalize(), other.canonicalize()), (Ok(one), Ok(other)) if one == other)
}
