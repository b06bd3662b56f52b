//! D64: the sectors of a 1541 disk, in order.

use std::collections::HashSet;

use machine::listing::{Certainty, ContainerError};
use serde::{Deserialize, Serialize};

use super::file::BLOCK_DATA;
use super::{File, FileType, Format, Medium, NAME_LENGTH};

/// The blocks free on a new disk.
pub const DISK_BLOCKS: usize = 664;
/// The files that a directory holds.
pub const DISK_FILES: usize = 144;

const SECTOR: usize = 256;
const STANDARD_TRACKS: u8 = 35;
const TRACK_COUNTS: [u8; 3] = [STANDARD_TRACKS, 40, 42];
const DIRECTORY_TRACK: u8 = 18;
/// The block availability map, which also holds the label.
const BAM: Block = Block { track: DIRECTORY_TRACK, sector: 0 };
const DIRECTORY: Block = Block { track: DIRECTORY_TRACK, sector: 1 };
const PADDING: u8 = 0xA0;
const DOS_VERSION: u8 = b'A';

const LABEL_NAME: usize = 0x90;
const LABEL_ID: usize = 0xA2;
const LABEL_END: usize = 0xAB;

const ENTRY: usize = 32;
const ENTRY_TYPE: usize = 2;
const ENTRY_FIRST_BLOCK: usize = 3;
const ENTRY_NAME: usize = 5;
const ENTRY_BLOCKS: usize = 30;
const CLOSED: u8 = 0x80;
const TYPES: [FileType; 5] =
    [FileType::Del, FileType::Seq, FileType::Prg, FileType::Usr, FileType::Rel];

/// The heading of a disk's directory, in PETSCII.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DiskLabel {
    /// The name, padded with shifted spaces.
    pub name: [u8; NAME_LENGTH],
    /// Two characters of identity, a shifted space, and the format.
    pub id: [u8; 5],
}

impl Default for DiskLabel {
    fn default() -> Self {
        Self { name: padded(b"TYPEIN SAVES"), id: *b"TI\xA02A" }
    }
}

fn padded(name: &[u8]) -> [u8; NAME_LENGTH] {
    std::array::from_fn(|index| name.get(index).copied().unwrap_or(PADDING))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Block {
    track: u8,
    sector: u8,
}

impl Block {
    fn offset(self) -> usize {
        (sectors_up_to(self.track - 1) + usize::from(self.sector)) * SECTOR
    }

    fn all_on(track: u8) -> impl Iterator<Item = Self> {
        (0..sectors_on(track)).map(move |sector| Self { track, sector })
    }
}

/// The outer tracks are longer, and hold more.
fn sectors_on(track: u8) -> u8 {
    match track {
        0 => 0,
        1..=17 => 21,
        18..=24 => 19,
        25..=30 => 18,
        _ => 17,
    }
}

fn sectors_up_to(track: u8) -> usize {
    (1..=track).map(|track| usize::from(sectors_on(track))).sum()
}

/// An image may end with a byte of error status for each sector.
fn track_count(image: &[u8]) -> Option<u8> {
    TRACK_COUNTS.into_iter().find(|&tracks| {
        [SECTOR, SECTOR + 1].map(|size| size * sectors_up_to(tracks)).contains(&image.len())
    })
}

fn has_directory_heading(image: &[u8]) -> bool {
    image
        .get(BAM.offset()..)
        .is_some_and(|bam| bam.starts_with(&[DIRECTORY.track, DIRECTORY.sector, DOS_VERSION]))
}

pub(super) fn recognise(image: &[u8]) -> Option<Certainty> {
    match (track_count(image).is_some(), has_directory_heading(image)) {
        (true, true) => Some(Certainty::Certain),
        (false, false) => None,
        _ => Some(Certainty::Plausible),
    }
}

/// The sectors of a chain, in which each starts with the place of the next.
fn chain(image: &[u8], tracks: u8, first: Block) -> Result<Vec<&[u8]>, String> {
    let (mut sectors, mut seen, mut block) = (Vec::new(), HashSet::new(), first);
    while block.track != 0 {
        let Block { track, sector } = block;
        if track > tracks || sector >= sectors_on(track) {
            return Err(format!("leads to track {track}, sector {sector}, which no disk has"));
        }
        if !seen.insert(block) {
            return Err(format!("loops back to track {track}, sector {sector}"));
        }
        let bytes = &image[block.offset()..][..SECTOR];
        sectors.push(bytes);
        block = Block { track: bytes[0], sector: bytes[1] };
    }
    Ok(sectors)
}

/// The last sector has the index of its last byte in place of a link.
fn data_in(sector: &[u8]) -> &[u8] {
    let last = if sector[0] == 0 { usize::from(sector[1]) } else { SECTOR - 1 };
    sector.get(2..=last).unwrap_or_default()
}

pub(super) fn read(image: &[u8]) -> Result<Medium, ContainerError> {
    let tracks = track_count(image).ok_or_else(|| {
        Format::D64.damaged(format!("no 1541 disk has {} bytes; most have 174848", image.len()))
    })?;
    let directory = chain(image, tracks, DIRECTORY)
        .map_err(|cause| Format::D64.damaged(format!("its directory {cause}")))?;
    let bam = &image[BAM.offset()..];
    let label = DiskLabel {
        name: std::array::from_fn(|index| bam[LABEL_NAME + index]),
        id: std::array::from_fn(|index| bam[LABEL_ID + index]),
    };
    let mut medium = Medium { disk: Some(label), ..Medium::default() };
    let entries = directory.iter().flat_map(|sector| sector.chunks(ENTRY));
    for entry in entries.filter(|entry| entry[ENTRY_TYPE] != 0).take(DISK_FILES) {
        let name = entry[ENTRY_NAME..][..NAME_LENGTH].iter().take_while(|&&code| code != PADDING);
        let file_type = TYPES.get(usize::from(entry[ENTRY_TYPE] & 7)).unwrap_or(&FileType::Del);
        let mut file = File { name: name.copied().collect(), file_type: *file_type, data: vec![] };
        let first = Block { track: entry[ENTRY_FIRST_BLOCK], sector: entry[ENTRY_FIRST_BLOCK + 1] };
        match chain(image, tracks, first) {
            // These are the rules and notes that decorate a directory.
            _ if file.file_type == FileType::Del => medium.files.push(file),
            Ok(sectors) => {
                file.data = sectors.into_iter().flat_map(data_in).copied().collect();
                medium.files.push(file);
            }
            Err(cause) => {
                let name = file.display_name();
                let damage = Format::D64.damaged(format!("{name:?} {cause}"));
                medium.damaged.push((name, damage));
            }
        }
    }
    Ok(medium)
}

/// A disk that holds these files, which must fit in [`DISK_BLOCKS`] and [`DISK_FILES`].
pub fn write_disk<'a>(files: impl IntoIterator<Item = &'a File>) -> Vec<u8> {
    let mut image = vec![0; sectors_up_to(STANDARD_TRACKS) * SECTOR];
    let mut used = HashSet::from([BAM]);
    let mut free =
        (1..=STANDARD_TRACKS).filter(|&track| track != DIRECTORY_TRACK).flat_map(Block::all_on);

    let mut entries = Vec::new();
    for file in files {
        let blocks: Vec<Block> = free.by_ref().take(file.blocks()).collect();
        let Some(first) = blocks.first() else { break };
        let mut entry = [0; ENTRY];
        entry[ENTRY_TYPE] = CLOSED | file.file_type as u8;
        entry[ENTRY_FIRST_BLOCK..][..2].copy_from_slice(&[first.track, first.sector]);
        entry[ENTRY_NAME..][..NAME_LENGTH].copy_from_slice(&padded(&file.name));
        entry[ENTRY_BLOCKS..].copy_from_slice(&(blocks.len() as u16).to_le_bytes());
        entries.extend(entry);
        write_chain(&mut image, &blocks, file.data.chunks(BLOCK_DATA));
        used.extend(blocks);
    }

    entries.resize(entries.len().max(1).next_multiple_of(SECTOR), 0);
    let blocks: Vec<Block> =
        Block::all_on(DIRECTORY_TRACK).skip(1).take(entries.len() / SECTOR).collect();
    write_chain(&mut image, &blocks, entries.chunks(SECTOR).map(|sector| &sector[2..]));
    used.extend(blocks);
    write_bam(&mut image[BAM.offset()..][..SECTOR], &used);
    image
}

fn write_chain<'a>(image: &mut [u8], blocks: &[Block], mut data: impl Iterator<Item = &'a [u8]>) {
    for (index, block) in blocks.iter().enumerate() {
        let data = data.next().unwrap_or_default();
        let next = blocks.get(index + 1);
        let link = next.map_or([0, data.len() as u8 + 1], |next| [next.track, next.sector]);
        image[block.offset()..][..2 + data.len()].copy_from_slice(&[&link, data].concat());
    }
}

fn write_bam(bam: &mut [u8], used: &HashSet<Block>) {
    bam[..3].copy_from_slice(&[DIRECTORY.track, DIRECTORY.sector, DOS_VERSION]);
    for track in 1..=STANDARD_TRACKS {
        let free = Block::all_on(track).filter(|block| !used.contains(block));
        let map: u32 = free.map(|block| 1 << block.sector).sum();
        let count_and_map = map << 8 | map.count_ones();
        bam[4 * usize::from(track)..][..4].copy_from_slice(&count_and_map.to_le_bytes());
    }
    let label = DiskLabel::default();
    bam[LABEL_NAME..LABEL_END].fill(PADDING);
    bam[LABEL_NAME..][..label.name.len()].copy_from_slice(&label.name);
    bam[LABEL_ID..][..label.id.len()].copy_from_slice(&label.id);
}
