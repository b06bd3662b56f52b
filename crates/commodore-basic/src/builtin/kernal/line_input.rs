//! The screen editor as an input device: keys edit the screen, and RETURN reads a line back off it.

use super::rom::RUN_KEY_TEXT;
use super::rows::Row;
use super::{cursor, keyboard, printing};
use crate::builtin::system::{Step, System};
use crate::builtin::traps::Trap;
use crate::costs::kernal::Input;
use crate::landmarks::{KEY_ARRIVED, KEY_AWAITED};
use crate::petscii::{self, BLANK, RETURN, RUN_KEY};
use crate::sysvar::{
    AUTODN, BLNSW, CRSW, DATA, DFLTN, DFLTO, INDX, KEYD, LNMX, LSTP, LSXP, NDX, PNT, PNTR, QTSW,
    TBLX,
};

use super::files::Device;

pub(super) const TRAPS: &[Trap] = &[
    Trap::new(0xE5CA, "echo_key", |system| {
        let key = system.cpu().a;
        echo(system, key)
    }),
    Trap::new(KEY_AWAITED, "await_key", await_key),
    Trap::new(KEY_ARRIVED, "edit_line", edit),
    Trap::new(0xE632, "read_line", read),
];

/// `LOAD`, RETURN, `RUN`, RETURN.
const RUN_KEY_LENGTH: u8 = 9;

/// Nothing but an interrupt or the host fills the queue, so looking more often would gain nothing.
const CYCLES_BETWEEN_LOOKS: u32 = 104;

/// `CHRIN` from the keyboard, which remembers where input began so as to leave a prompt out.
pub(super) fn read_keyboard(system: &mut System) -> Step {
    let (row, column) = (system.get(TBLX), system.get(PNTR));
    system.set(LSXP, row);
    system.set(LSTP, column);
    read(system)
}

/// `CHRIN` from the screen, which reads on from the cursor to the end of its line.
pub(super) fn read_screen(system: &mut System) -> Step {
    let end = system.get(LNMX);
    system.set(INDX, end);
    system.set(CRSW, Device::SCREEN_NUMBER);
    read(system)
}

fn read(system: &mut System) -> Step {
    let (x, y) = (system.cpu().x, system.cpu().y);
    system.push(y);
    system.push(x);
    if system.get(CRSW) == 0 {
        system.charge(Input::EditingBegun);
        return system.jump(KEY_AWAITED);
    }
    let code = next_character(system);
    deliver(system, code)
}

fn await_key(system: &mut System) -> Step {
    let queued = system.get(NDX);
    system.set(BLNSW, queued);
    system.set(AUTODN, queued);
    if queued == 0 {
        system.wait(CYCLES_BETWEEN_LOOKS);
        return system.jump(KEY_AWAITED);
    }
    system.charge(Input::KeyNoticed);
    system.jump(KEY_ARRIVED)
}

fn edit(system: &mut System) -> Step {
    cursor::hide(system);
    match keyboard::take_key(system) {
        RETURN => {
            let code = accept_line(system);
            deliver(system, code)
        }
        RUN_KEY => {
            for index in 0..RUN_KEY_LENGTH {
                let code = system.get(RUN_KEY_TEXT.plus(index));
                system.set(KEYD.plus(index), code);
            }
            system.set(NDX, RUN_KEY_LENGTH);
            system.jump(KEY_AWAITED)
        }
        key => echo(system, key),
    }
}

fn echo(system: &mut System, key: u8) -> Step {
    system.charge(Input::KeyEchoed);
    printing::print(system, key);
    system.jump(KEY_AWAITED)
}

/// Finds the extent of the line on which RETURN was pressed, and gives its first character.
fn accept_line(system: &mut System) -> u8 {
    system.charge(Input::LineAccepted);
    let end = system.get(LNMX);
    system.set(CRSW, end);
    let last = (1..=end).rev().find(|&column| system.read_at(PNT, column) != BLANK).unwrap_or(0);
    system.charge_times(Input::SpaceTrimmed, (end - last).into());
    let length = last.wrapping_add(1);
    system.set(INDX, length);
    for variable in [AUTODN, PNTR, QTSW] {
        system.set(variable, 0);
    }
    if is_on_line_where_input_began(system) {
        let start = system.get(LSTP);
        system.set(PNTR, start);
        if start >= length {
            return end_line(system);
        }
    }
    next_character(system)
}

fn is_on_line_where_input_began(system: &mut System) -> bool {
    let (began, row) = (Row(system.get(LSXP)), Row::of_cursor(system));
    // Scrolling the row off the top leaves its number negative.
    if began.0.cast_signed() < 0 {
        return false;
    }
    if row == began {
        return true;
    }
    let first = row.line_start(system);
    first.select(system);
    first == began
}

fn next_character(system: &mut System) -> u8 {
    system.charge(Input::CharacterRead);
    let column = system.get(PNTR);
    let quoting = system.get(QTSW) != 0;
    let code = petscii::from_screen_code(system.read_at(PNT, column), quoting);
    system.set(PNTR, column.wrapping_add(1));
    printing::note_quote(system, code);
    if column == system.get(INDX) { end_line(system) } else { code }
}

/// The RETURN is left for the caller to print, unless the caller's output goes elsewhere.
fn end_line(system: &mut System) -> u8 {
    system.charge(Input::LineEnded);
    system.set(CRSW, 0);
    if system.get(DFLTN) == Device::SCREEN_NUMBER || system.get(DFLTO) != Device::SCREEN_NUMBER {
        printing::print(system, RETURN);
    }
    RETURN
}

fn deliver(system: &mut System, code: u8) -> Step {
    system.set(DATA, code);
    system.cpu().x = system.pull();
    system.cpu().y = system.pull();
    if code == petscii::PI_KEY {
        system.load_a(petscii::PI);
    } else {
        system.cpu().a = code;
        system.test(code.wrapping_sub(petscii::PI_KEY));
    }
    system.cpu().p.set_carry(false);
    Ok(())
}
