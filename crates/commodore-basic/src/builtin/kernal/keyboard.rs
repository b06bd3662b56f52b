//! Scanning the key matrix, decoding and repeating keys, and the key queue.

use std::cmp::Ordering;

use super::io::{KEY_COLUMNS, KEY_ROWS, VIC_MEMORY, VIC_MEMORY_LOWER_CASE};
use super::rom::{KEY_TABLES, PLAIN_KEYS};
use crate::builtin::system::{Step, System};
use crate::builtin::traps::Trap;
use crate::costs::kernal::{Input, Interrupt};
use crate::petscii::Control;
use crate::sysvar::{
    DELAY, KEYD, KEYLOG, KEYTAB, KOUNT, LSTSHF, LSTX, MODE, NDX, RPTFLG, SFDX, SHFLAG, STKEY, XMAX,
};
use crate::variable::Var;

pub(super) const CHOOSE_TABLE: u16 = 0xEB48;

pub(super) const TRAPS: &[Trap] = &[
    Trap::new(0xE5B4, "take_key", take_key_into_a),
    Trap::new(0xEA87, "SCNKEY", scan),
    Trap::new(0xEAE0, "decode_key", decode),
    Trap::new(0xEB26, "accept_key", |system| {
        let code = system.cpu().x;
        accept(system, code)
    }),
    Trap::new(0xEB35, "queue_key", |system| {
        let code = system.cpu().a;
        queue(system, code);
        finish(system)
    }),
    Trap::new(0xEB42, "finish_scan", finish),
    Trap::new(CHOOSE_TABLE, "choose_key_table", choose_table),
    Trap::new(0xF142, "get_key", get),
];

/// The number of a key is its place in the matrix; this one is past them all.
const NO_KEY: u8 = 64;
/// In a decoding table, a key that types nothing.
const NO_CODE: u8 = 0xFF;

const ALL_COLUMNS: u8 = 0x00;
/// The column with STOP, CTRL and the space bar, which stays selected between scans.
pub(super) const STOP_COLUMN: u8 = 0x7F;
const SHIFT_COLUMNS: u8 = 0xBD;
const NOTHING_HELD: u8 = 0xFF;
pub(super) const ONLY_STOP_HELD: u8 = 0x7F;
const ONLY_CONTROL_HELD: u8 = 0xFB;

const JIFFIES_BEFORE_REPEATING: u8 = 16;
pub(super) const JIFFIES_BETWEEN_REPEATS: u8 = 4;

bitflags::bitflags! {
    /// In the plain decoding table, a shift key has its own bit for a code.
    #[derive(Clone, Copy, PartialEq, Eq)]
    struct Shifts: u8 {
        const SHIFT = 1;
        const COMMODORE = 2;
        const CONTROL = 4;
    }

    #[derive(Clone, Copy)]
    struct Repeating: u8 {
        const EVERY_KEY = 0x80;
        const NO_KEY = 0x40;
    }
}

/// Of several keys held, the highest numbered wins. A joystick in port 1 looks like keys.
fn scan(system: &mut System) -> Step {
    system.charge(Interrupt::KeysGlancedAt);
    system.set(SHFLAG, 0);
    system.set(SFDX, NO_KEY);
    if rows_of(system, ALL_COLUMNS) == NOTHING_HELD {
        return accept(system, NO_CODE);
    }
    system.charge(Interrupt::MatrixScanned);
    system.set(KEYTAB, PLAIN_KEYS.address);
    for column in 0..8 {
        let rows = rows_of(system, !(1 << column));
        for row in (0..8).filter(|row| rows & 1 << row == 0) {
            note_held(system, column * 8 + row);
        }
    }
    // The scan runs one key into a ninth column, so pushing that joystick up cancels all keys.
    if rows_of(system, NOTHING_HELD) & 1 == 0 {
        note_held(system, NO_KEY);
    }
    let chooser = system.get(KEYLOG);
    system.enter(chooser)
}

fn rows_of(system: &mut System, columns: u8) -> u8 {
    system.set(KEY_COLUMNS, columns);
    system.get(KEY_ROWS)
}

fn note_held(system: &mut System, key: u8) {
    system.charge(Interrupt::KeyFoundHeld);
    match Shifts::from_bits(system.read_at(KEYTAB, key)) {
        Some(shift) if shift.bits().count_ones() <= 1 => {
            system.update(SHFLAG, |held| held | shift.bits());
        }
        _ => system.set(SFDX, key),
    }
}

fn choose_table(system: &mut System) -> Step {
    let held = Shifts::from_bits_truncate(system.get(SHFLAG));
    if held == Shifts::SHIFT | Shifts::COMMODORE {
        if system.get(LSTSHF) == held.bits() {
            return finish(system);
        }
        if system.get(MODE).cast_signed() >= 0 {
            system.update(VIC_MEMORY, |memory| memory ^ VIC_MEMORY_LOWER_CASE);
        }
    } else {
        let table = system.get(Var::at(KEY_TABLES + 2 * u16::from(held.bits().min(3))));
        system.set(KEYTAB, table);
    }
    decode(system)
}

fn decode(system: &mut System) -> Step {
    let key = system.get(SFDX);
    let code = system.read_at(KEYTAB, key);
    if key != system.get(LSTX) {
        system.set(DELAY, JIFFIES_BEFORE_REPEATING);
        return accept(system, code);
    }
    system.charge(Interrupt::KeyStillHeld);
    let repeating = Repeating::from_bits_truncate(system.get(RPTFLG));
    let due = if repeating.contains(Repeating::EVERY_KEY) {
        is_repeat_due(system)
    } else if repeating.contains(Repeating::NO_KEY) {
        false
    } else {
        code == NO_CODE || always_repeats(code) && is_repeat_due(system)
    };
    if due { accept(system, code) } else { finish(system) }
}

fn always_repeats(code: u8) -> bool {
    let unshifted = code & 0x7F;
    unshifted == b' '
        || matches!(
            Control::from_code(unshifted),
            Some(Control::Delete | Control::Down | Control::Right)
        )
}

/// Counts a jiffy. A key repeats only into an empty queue, so that it stops when released.
fn is_repeat_due(system: &mut System) -> bool {
    system.charge(Interrupt::RepeatCounted);
    if system.update(DELAY, |jiffies| jiffies.saturating_sub(1)) != 0
        || system.update(KOUNT, |jiffies| jiffies.wrapping_sub(1)) != 0
    {
        return false;
    }
    system.set(KOUNT, JIFFIES_BETWEEN_REPEATS);
    system.get(NDX) == 0
}

fn accept(system: &mut System, code: u8) -> Step {
    system.charge(Interrupt::KeyAccepted);
    let (key, shifts) = (system.get(SFDX), system.get(SHFLAG));
    system.set(LSTX, key);
    system.set(LSTSHF, shifts);
    (system.cpu().x, system.cpu().y) = (code, shifts);
    let is_queued = code != NO_CODE && queue(system, code);
    system.cpu().p.set_carry(!is_queued);
    finish(system)
}

/// Says whether there was room.
fn queue(system: &mut System, code: u8) -> bool {
    let queued = system.get(NDX);
    let has_room = queued < system.get(XMAX);
    if has_room {
        system.set(KEYD.plus(queued), code);
        system.set(NDX, queued + 1);
    }
    has_room
}

fn finish(system: &mut System) -> Step {
    system.set(KEY_COLUMNS, STOP_COLUMN);
    system.load_a(STOP_COLUMN);
    Ok(())
}

/// Records the selected column for the `STOP` routine. With a shift key down, STOP is RUN instead.
pub(super) fn note_stop_key(system: &mut System) -> u8 {
    let rows = system.get(KEY_ROWS);
    let stop_is_held = rows & !ONLY_STOP_HELD == 0;
    let shifted = stop_is_held && rows_of(system, SHIFT_COLUMNS) != NOTHING_HELD;
    if stop_is_held {
        system.set(KEY_COLUMNS, rows);
    }
    if !shifted {
        system.set(STKEY, rows);
    }
    rows
}

/// How the keys of the STOP column compare with CTRL alone.
pub(super) fn compare_with_control(system: &mut System) -> Ordering {
    rows_of(system, STOP_COLUMN).cmp(&ONLY_CONTROL_HELD)
}

/// Takes the first key off the queue. Like the original, this lets interrupts in.
pub(super) fn take_key(system: &mut System) -> u8 {
    system.charge(Input::KeyTaken);
    let (key, queued) = (system.get(KEYD), system.get(NDX));
    system.charge_times(Input::KeyMovedUp, queued.into());
    for place in 0..queued {
        let behind = system.get(KEYD.plus(place).plus(1));
        system.set(KEYD.plus(place), behind);
    }
    system.set(NDX, queued.wrapping_sub(1));
    system.cpu().p.set_interrupt_disable(false);
    key
}

fn take_key_into_a(system: &mut System) -> Step {
    system.cpu().x = system.get(NDX);
    let key = take_key(system);
    system.cpu().y = key;
    super::succeed_with(system, key)
}

/// `GETIN` from the keyboard: a key, or zero.
pub(super) fn get(system: &mut System) -> Step {
    system.charge(Input::QueueLookedAt);
    if system.get(NDX) == 0 { super::succeed_with(system, 0) } else { take_key_into_a(system) }
}
