//! Recognising Sinclair's ROMs.

use machine::KnownRom;
use spectrum::ROM_SIZE;

/// By CRC-32. Only those with a slot have their routines where the hooks expect them.
const KNOWN: [(u32, KnownRom); 4] = [
    (0xDDEE_531F, KnownRom { slot: Some(0), title: "Spectrum 48K ROM" }),
    (
        0x246B_0125,
        KnownRom { slot: Some(0), title: "Spectrum 48K ROM with the NMI routine corrected" },
    ),
    (0xE767_99D2, KnownRom { slot: None, title: "Spectrum 128K editor ROM" }),
    (0xB96A_36BE, KnownRom { slot: None, title: "Spectrum 128K BASIC ROM" }),
];

pub(crate) fn identify(image: &[u8]) -> Option<KnownRom> {
    let crc = (image.len() == ROM_SIZE).then(|| crc32fast::hash(image))?;
    KNOWN.iter().find(|known| known.0 == crc).map(|known| known.1)
}

/// The one image of the right size that the machine takes.
pub(crate) fn rom(images: &[Vec<u8>]) -> Option<&[u8; ROM_SIZE]> {
    images.first()?.as_slice().try_into().ok()
}
