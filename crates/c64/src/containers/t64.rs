//! T64: a directory of programs. Many tools wrote its counts and end addresses wrongly.

use machine::listing::ContainerError;

use super::{File, Format, Medium};

const HEADER: usize = 64;
const SLOT_COUNT: usize = 34;
const ENTRY: usize = 32;
const TAPE_FILE: u8 = 1;
/// What one popular converter wrote for every end address.
const FALSE_END: u16 = 0xC3C6;
/// Far more than any tape holds; it bounds the memory that a false directory can ask for.
const MOST_ENTRIES: usize = 1024;

struct Entry<'a> {
    start: u16,
    end: u16,
    offset: usize,
    name: &'a [u8],
}

impl<'a> Entry<'a> {
    fn parse(slot: &'a [u8; ENTRY]) -> Self {
        let word = |at: usize| u16::from_le_bytes([slot[at], slot[at + 1]]);
        let offset = usize::from(word(8)) | usize::from(word(10)) << 16;
        Self { start: word(2), end: word(4), offset, name: &slot[16..] }
    }

    fn most_bytes(&self) -> usize {
        let up_to_top_of_memory = 0x1_0000 - usize::from(self.start);
        match self.end.checked_sub(self.start) {
            Some(length @ 1..) if self.end != FALSE_END => length.into(),
            _ => up_to_top_of_memory,
        }
    }
}

pub(super) fn read(file: &[u8]) -> Result<Medium, ContainerError> {
    let entries = directory(file)?;
    let mut medium = Medium::default();
    for entry in &entries {
        let later = entries.iter().map(|other| other.offset).filter(|&other| other > entry.offset);
        let end = later.chain([file.len(), entry.offset + entry.most_bytes()]).min();
        match end.and_then(|end| file.get(entry.offset..end)).filter(|bytes| !bytes.is_empty()) {
            Some(bytes) => {
                let data = [&entry.start.to_le_bytes(), bytes].concat();
                medium.files.push(File::program(entry.name, &data));
            }
            None => {
                let name = File::program(entry.name, &[]).display_name();
                let damage = Format::T64.damaged(format!("it ends before {name:?} starts"));
                medium.damaged.push((name, damage));
            }
        }
    }
    Ok(medium)
}

/// The directory ends where its count says, or else where the first program starts.
fn directory(file: &[u8]) -> Result<Vec<Entry<'_>>, ContainerError> {
    let Some((header, rest)) =
        file.split_at_checked(HEADER).filter(|(_, rest)| rest.len() >= ENTRY)
    else {
        return Err(Format::T64.damaged("it ends before its directory"));
    };
    let slots = usize::from(u16::from_le_bytes([header[SLOT_COUNT], header[SLOT_COUNT + 1]]));
    let mut entries: Vec<Entry> = Vec::new();
    let mut data_start = usize::MAX;
    for (index, slot) in rest.as_chunks().0.iter().take(slots.max(1)).enumerate() {
        if HEADER + (index + 1) * ENTRY > data_start {
            break;
        }
        if slot[0] == TAPE_FILE {
            let entry = Entry::parse(slot);
            data_start = data_start.min(entry.offset);
            entries.push(entry);
        }
        if entries.len() > MOST_ENTRIES {
            return Err(Format::T64.damaged(format!("it lists more than {MOST_ENTRIES} files")));
        }
    }
    Ok(entries)
}
