//! The drive's language: file names with their options, commands, and the status in reply.

use std::sync::Arc;

use c64::containers::{File, FileType, NAME_LENGTH};

use super::shelf::Shelf;

/// What the command channel reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum DosStatus {
    Ok,
    Scratched(usize),
    WriteProtected,
    UnknownCommand,
    LongLine,
    WildName,
    NoName,
    FileNotOpen,
    FileNotFound,
    FileExists,
    TypeMismatch,
    DiskFull,
    SwitchedOn,
}

impl DosStatus {
    pub(super) fn message(self) -> Vec<u8> {
        let (number, text) = match self {
            Self::Ok => (0, " OK"),
            Self::Scratched(_) => (1, " FILES SCRATCHED"),
            Self::WriteProtected => (26, "WRITE PROTECT ON"),
            Self::UnknownCommand => (31, "SYNTAX ERROR"),
            Self::LongLine => (32, "SYNTAX ERROR"),
            Self::WildName => (33, "SYNTAX ERROR"),
            Self::NoName => (34, "SYNTAX ERROR"),
            Self::FileNotOpen => (61, "FILE NOT OPEN"),
            Self::FileNotFound => (62, "FILE NOT FOUND"),
            Self::FileExists => (63, "FILE EXISTS"),
            Self::TypeMismatch => (64, "FILE TYPE MISMATCH"),
            Self::DiskFull => (72, "DISK FULL"),
            Self::SwitchedOn => (73, "CBM DOS V2.6 1541"),
        };
        let track = if let Self::Scratched(files) = self { files } else { 0 };
        format!("{number:02},{text},{track:02},00\r").into_bytes()
    }
}

pub(super) fn unsupported(what: &str, shelf: &mut Shelf) -> DosStatus {
    shelf.warn(format!("the program uses {what}, which the emulated drive does not offer"));
    DosStatus::UnknownCommand
}

/// `?` stands for any character, and `*` for the rest of the name.
pub(super) fn matches(pattern: &[u8], name: &[u8]) -> bool {
    match (pattern, name) {
        ([b'*', ..], _) | ([], []) => true,
        ([wanted, pattern @ ..], [found, name @ ..]) => {
            (*wanted == b'?' || wanted == found) && matches(pattern, name)
        }
        _ => false,
    }
}

fn split_once(text: &[u8], separator: u8) -> Option<(&[u8], &[u8])> {
    let at = text.iter().position(|&byte| byte == separator)?;
    Some((&text[..at], &text[at + 1..]))
}

/// A name without the command or drive number that may come before a colon.
pub(super) fn after_colon(text: &[u8]) -> &[u8] {
    split_once(text, b':').map_or(text, |(_, name)| name)
}

/// The directory pads names with shifted spaces, so a name ends at one.
fn as_stored(name: &[u8]) -> Vec<u8> {
    name.iter().copied().take_while(|&code| code != 0xA0).take(NAME_LENGTH).collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    Read,
    Write,
    Append,
}

/// A name as given to `OPEN`: `@0:NAME,S,W`.
#[derive(Debug)]
pub(super) struct Request {
    name: Vec<u8>,
    replace: bool,
    pub(super) file_type: Option<FileType>,
    pub(super) mode: Mode,
}

impl Request {
    pub(super) fn parse(text: &[u8]) -> Result<Self, DosStatus> {
        let mut parts = after_colon(text).split(|&byte| byte == b',');
        let name = as_stored(parts.next().unwrap_or_default());
        if name.is_empty() {
            return Err(DosStatus::NoName);
        }
        let replace = text.starts_with(b"@");
        let mut request = Self { name, replace, file_type: None, mode: Mode::Read };
        for option in parts.filter_map(|part| part.first()) {
            match option {
                b'S' => request.file_type = Some(FileType::Seq),
                b'P' => request.file_type = Some(FileType::Prg),
                b'U' => request.file_type = Some(FileType::Usr),
                b'L' => return Ok(Self { file_type: Some(FileType::Rel), ..request }),
                b'W' => request.mode = Mode::Write,
                b'A' => request.mode = Mode::Append,
                _ => {}
            }
        }
        Ok(request)
    }

    pub(super) fn find(&self, shelf: &mut Shelf) -> Result<Arc<File>, DosStatus> {
        let is_wanted = |file: &File| self.file_type.is_none_or(|wanted| wanted == file.file_type);
        let named = shelf.files().filter(|file| matches(&self.name, &file.name));
        let found = named.clone().find(|file| is_wanted(file)).or(named.clone().next()).cloned();
        drop(named);
        if found.as_ref().map(|file| file.file_type).or(self.file_type) == Some(FileType::Rel) {
            return Err(unsupported("a relative file", shelf));
        }
        match found {
            Some(file) if is_wanted(&file) => Ok(file),
            Some(_) => Err(DosStatus::TypeMismatch),
            None => Err(DosStatus::FileNotFound),
        }
    }

    pub(super) fn create(self, shelf: &mut Shelf) -> Result<File, DosStatus> {
        let file_type = self.file_type.unwrap_or(FileType::Seq);
        let file = File { name: self.name, file_type, data: Vec::new() };
        let refusal = if file_type == FileType::Rel {
            return Err(unsupported("a relative file", shelf));
        } else if file.name.iter().any(|code| b"*?".contains(code)) {
            DosStatus::WildName
        } else if !self.replace && shelf.files().any(|other| other.name == file.name) {
            DosStatus::FileExists
        } else {
            return Ok(file);
        };
        // A real drive only blinks, which is easy to miss and cannot be seen here at all.
        let status = String::from_utf8_lossy(&refusal.message()).trim_end().to_owned();
        shelf.warn(format!("{:?} was not saved; the drive says {status}", file.display_name()));
        Err(refusal)
    }
}

/// Carries out what was sent on the command channel. Only a command's first letter counts.
pub(super) fn execute(command: &[u8], shelf: &mut Shelf) -> Result<DosStatus, DosStatus> {
    let operands = || split_once(command, b':').map(|(_, rest)| rest).ok_or(DosStatus::NoName);
    match command {
        [b'I' | b'V', ..] => Ok(DosStatus::Ok),
        [b'U', b'I' | b'J' | b'9' | b':' | b';'] => Ok(DosStatus::SwitchedOn),
        [b'S', ..] => {
            let patterns: Vec<_> = names(operands()?).collect();
            let is_named = |file: &File| patterns.iter().any(|each| matches(each, &file.name));
            Ok(DosStatus::Scratched(shelf.remove(is_named)))
        }
        [b'C', ..] => copy(operands()?, shelf).map(|_| DosStatus::Ok),
        [b'R', ..] => {
            let originals = copy(operands()?, shelf)?;
            shelf.remove(|file| file.name == originals[0].name);
            Ok(DosStatus::Ok)
        }
        [b'N', ..] => {
            shelf.warn("the program tried to format the disk, which was left as it is".into());
            Err(DosStatus::WriteProtected)
        }
        [b'B' | b'U', ..] => Err(unsupported("a disk's raw blocks", shelf)),
        [b'M', ..] => Err(unsupported("the drive's own memory", shelf)),
        [b'P', ..] => Err(unsupported("a relative file", shelf)),
        _ => Err(DosStatus::UnknownCommand),
    }
}

fn names(list: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    list.split(|&byte| byte == b',').map(|name| as_stored(after_colon(name)))
}

/// `NEW=OLD,OLD...` joins files into a new one. Gives the old ones, of which there is at least one.
fn copy(operands: &[u8], shelf: &mut Shelf) -> Result<Vec<Arc<File>>, DosStatus> {
    let (new, old) = split_once(operands, b'=').ok_or(DosStatus::NoName)?;
    let originals: Vec<_> =
        names(old).map(|name| Request::parse(&name)?.find(shelf)).collect::<Result<_, _>>()?;
    let request = Request { file_type: Some(originals[0].file_type), ..Request::parse(new)? };
    let mut file = request.create(shelf)?;
    file.data = originals.iter().flat_map(|original| &original.data).copied().collect();
    shelf.save(file).map_err(|_| DosStatus::DiskFull)?;
    Ok(originals)
}
