//! Commodore's own ROMs, which run on the CPU but for the routines that would need real devices.

use std::sync::LazyLock;

use machine::{AddressSet, KnownRom, RomSlot};

use crate::builtin::kernal::{DECK_TRAPS, DRIVE_TRAPS, LISTEN, cue_tape};
use crate::builtin::{System, Trap};
use crate::landmarks;
use crate::storage::tape::Wanted;

pub(crate) const SLOTS: [RomSlot; 3] = [
    RomSlot { name: "BASIC", size: 8192 },
    RomSlot { name: "KERNAL", size: 8192 },
    RomSlot { name: "character", size: 4096 },
];
const BASIC: Option<usize> = Some(0);
const KERNAL: Option<usize> = Some(1);
const CHARACTERS: Option<usize> = Some(2);

/// By CRC-32.
const KNOWN: [(u32, Option<usize>, &str); 9] = [
    (0xF833_D117, BASIC, "BASIC 901226-01"),
    (0xDCE7_82FA, KERNAL, "KERNAL 901227-01"),
    (0xA5C6_87B3, KERNAL, "KERNAL 901227-02"),
    (0xDBE3_E7C7, KERNAL, "KERNAL 901227-03"),
    (0xEC42_72EE, CHARACTERS, "characters 901225-01"),
    (0xDB4C_43C1, None, "VIC-20 BASIC 901486-01"),
    (0xE5E7_C174, None, "VIC-20 KERNAL 901486-06"),
    (0x4BE0_7CB4, None, "VIC-20 KERNAL 901486-07"),
    (0x83E0_32A6, None, "VIC-20 characters 901460-03"),
];

pub(crate) fn identify(image: &[u8]) -> Option<KnownRom> {
    let checksum = crc32fast::hash(image);
    let &(_, slot, title) = KNOWN.iter().find(|(known, ..)| *known == checksum)?;
    Some(KnownRom { slot, title })
}

/// Where the KERNAL starts to search the tape, and for what.
const TAPE_SEARCHES: [(u16, Wanted); 3] =
    [(0xF399, Wanted::Data), (0xF541, Wanted::Program), (0xF7EA, Wanted::Anything)];

fn device_hooks() -> impl Iterator<Item = u16> {
    let stand_ins = DECK_TRAPS.iter().chain(DRIVE_TRAPS).map(|trap| trap.address);
    stand_ins.chain(TAPE_SEARCHES.map(|(address, _)| address))
}

/// Every address at which the CPU must pause.
pub(crate) fn hooks() -> Vec<u16> {
    device_hooks().chain(landmarks::ALL).collect()
}

/// Whether the ROM's code at an address is about to use the tape or the serial bus.
#[inline]
pub(crate) fn needs_device(address: u16) -> bool {
    static HOOKS: LazyLock<AddressSet> = LazyLock::new(|| device_hooks().collect());
    HOOKS.contains(address)
}

/// The routine that runs instead of the ROM's. Without a drive, the ROM finds the bus empty itself.
pub(crate) fn stand_in(address: u16, has_drive: bool) -> Option<&'static Trap> {
    let drive = if has_drive { DRIVE_TRAPS } else { &[] };
    DECK_TRAPS.iter().chain(drive).find(|trap| trap.address == address)
}

/// Winds the tape if the ROM is about to search it, and notices a call to a drive that is not there.
pub(crate) fn overhear(system: &mut System, address: u16) {
    if let Some(&(_, wanted)) = TAPE_SEARCHES.iter().find(|(start, _)| *start == address) {
        cue_tape(system, wanted);
    } else if address == LISTEN {
        let device = system.cpu().a;
        system.storage.warn_if_missing(device);
    }
}
