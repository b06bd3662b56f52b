//! Printing on the screen: characters, control codes, and the quote and insert modes.

use super::cursor::{self, Retreat};
use super::io::{VIC_MEMORY, VIC_MEMORY_LOWER_CASE};
use super::rom::COLOUR_CODES;
use super::rows::{self, LONGEST_LINE_END, Row};
use crate::builtin::system::System;
use crate::costs::kernal::Editor;
use crate::petscii::{self, BLANK, Control, QUOTE, REVERSED};
use crate::sysvar::{COLOR, CRSW, DATA, INSRT, LNMX, MODE, PNT, PNTR, QTSW, RVS, USER};

const CASE_LOCKED: u8 = 0x80;

/// Prints one PETSCII code. Like the original, this lets interrupts in.
pub(super) fn print(system: &mut System, code: u8) {
    system.charge(Editor::CodePrinted);
    system.set(DATA, code);
    system.set(CRSW, 0);
    if !petscii::is_control(code) {
        print_character(system, code);
    } else if is_shown_as_symbol(system, code) {
        system.charge(Editor::ControlShown);
        put(system, petscii::screen_code(code));
    } else if let Some(control) = Control::from_code(code) {
        obey(system, control);
    } else {
        choose_colour(system, code);
    }
    if system.get(INSRT) != 0 {
        system.update(QTSW, |quoting| quoting >> 1);
    }
    system.cpu().p.set_interrupt_disable(false);
}

pub(super) fn note_quote(system: &mut System, code: u8) {
    if code == QUOTE {
        system.charge(Editor::QuoteNoted);
        system.update(QTSW, |quoting| quoting ^ 1);
    }
}

fn print_character(system: &mut System, code: u8) {
    system.charge(if code < 0x80 { Editor::PlainCharacter } else { Editor::ShiftedCharacter });
    note_quote(system, code);
    let reversed = if system.get(RVS) == 0 { 0 } else { REVERSED };
    put(system, petscii::screen_code(code) | reversed);
}

/// Between quotes and in inserted spaces, control codes appear reversed instead of acting.
fn is_shown_as_symbol(system: &mut System, code: u8) -> bool {
    let (quoting, inserting) = (system.get(QTSW) != 0, system.get(INSRT) != 0);
    match Control::from_code(code) {
        Some(Control::Return) => false,
        Some(Control::Delete) => inserting,
        Some(Control::Insert) => quoting,
        _ => quoting || inserting,
    }
}

fn put(system: &mut System, screen_code: u8) {
    system.update(INSRT, |spaces| spaces.saturating_sub(1));
    let colour = system.get(COLOR);
    cursor::show(system, screen_code, colour);
    cursor::advance(system);
}

fn obey(system: &mut System, control: Control) {
    match control {
        Control::Return => {
            system.charge(Editor::Return);
            for mode in [INSRT, RVS, QTSW, PNTR] {
                system.set(mode, 0);
            }
            cursor::next_line(system);
        }
        Control::Down => cursor::down(system),
        Control::Up => cursor::up(system),
        Control::Right => cursor::right(system),
        Control::Left => {
            system.charge(Editor::CursorLeft);
            cursor::left(system);
        }
        Control::Home => {
            system.charge(Editor::Home);
            cursor::move_to(system, Row::TOP, 0);
        }
        Control::Clear => {
            system.charge(Editor::Clear);
            rows::clear_all(system);
            cursor::move_to(system, Row::TOP, 0);
        }
        Control::Delete => delete(system),
        Control::Insert => insert(system),
        Control::ReverseOn => {
            system.charge(Editor::ReverseOn);
            system.set(RVS, petscii::REVERSE_ON);
        }
        Control::ReverseOff => {
            system.charge(Editor::ReverseOff);
            system.set(RVS, 0);
        }
        Control::LowerCase | Control::UpperCase => {
            system.charge(Editor::CaseChosen);
            let set = if control == Control::LowerCase { VIC_MEMORY_LOWER_CASE } else { 0 };
            system.update(VIC_MEMORY, |memory| memory & !VIC_MEMORY_LOWER_CASE | set);
        }
        Control::LockCase | Control::UnlockCase => {
            system.charge(Editor::CaseLocked);
            let set = if control == Control::LockCase { CASE_LOCKED } else { 0 };
            system.update(MODE, |mode| mode & !CASE_LOCKED | set);
        }
    }
}

fn choose_colour(system: &mut System, code: u8) {
    system.charge(if code < 0x80 { Editor::PlainColourCode } else { Editor::ShiftedColourCode });
    for colour in (0..16).rev() {
        if system.get(COLOUR_CODES.plus(colour)) == code {
            return system.set(COLOR, colour);
        }
        system.charge(Editor::ColourPassed);
    }
}

fn delete(system: &mut System) {
    system.charge(Editor::Delete);
    let retreat = cursor::left(system);
    if retreat == Retreat::AlreadyHome {
        return;
    }
    rows::select_colours(system);
    let (mut column, end) = (system.get(PNTR), system.get(LNMX));
    // From just past the line's end, this goes round all 256 columns, as in the original.
    let mut has_more = retreat == Retreat::WithinLine;
    while has_more {
        system.charge(Editor::CellPulledBack);
        let next = column.wrapping_add(1);
        move_cell(system, next, column);
        (column, has_more) = (next, next != end);
    }
    blank_cell(system, end);
}

fn insert(system: &mut System) {
    system.charge(Editor::Insert);
    let (cursor, end) = (system.get(PNTR), system.get(LNMX));
    if cursor == end || system.read_at(PNT, end) != BLANK {
        if end == LONGEST_LINE_END {
            return;
        }
        let row = Row::of_cursor(system);
        rows::insert_row_after(system, row);
    }
    rows::select_colours(system);
    let mut column = system.get(LNMX);
    while column != cursor {
        system.charge(Editor::CellPushedOn);
        let previous = column.wrapping_sub(1);
        move_cell(system, previous, column);
        column = previous;
    }
    blank_cell(system, cursor);
    system.update(INSRT, |spaces| spaces.wrapping_add(1));
}

fn move_cell(system: &mut System, from: u8, to: u8) {
    for line in [PNT, USER] {
        let byte = system.read_at(line, from);
        system.write_at(line, to, byte);
    }
}

fn blank_cell(system: &mut System, column: u8) {
    let colour = system.get(COLOR);
    system.write_at(PNT, column, BLANK);
    system.write_at(USER, column, colour);
}
