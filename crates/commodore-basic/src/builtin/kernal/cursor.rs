//! Where the cursor is, how it moves, and its blinking.
//!
//! Its column counts from the start of its logical line, so it runs to 79.

use super::rows::{self, COLUMNS, LONGEST_LINE_END, Row};
use crate::builtin::system::System;
use crate::costs::kernal::{Editor, Interrupt};
use crate::petscii::REVERSED;
use crate::sysvar::{BLNCT, BLNON, BLNSW, COLOR, GDBLN, GDCOL, LNMX, LSXP, PNT, PNTR, TBLX, USER};

const JIFFIES_PER_BLINK: u8 = 20;
/// After a character is printed, the cursor shows again almost at once.
const JIFFIES_AFTER_PRINTING: u8 = 2;
/// No real line has this many rows, but a poked link table may claim so.
const MOST_LINKS: u8 = 127;

/// Makes the line's address and length agree with the cursor's row, and returns the row after it.
pub(super) fn locate(system: &mut System) -> Row {
    system.charge(Editor::LineLocated);
    let mut first = Row::of_cursor(system);
    while !first.starts_line(system) {
        system.charge(Editor::LinkFollowedUp);
        let column = system.get(PNTR);
        let column = add_row(system, column);
        system.set(PNTR, column);
        first = first.above();
        if first.0 > MOST_LINKS {
            break;
        }
    }
    first.select(system);
    rows::select_colours(system);

    let (mut after, mut end) = (first.below(), COLUMNS - 1);
    while !after.starts_line(system) {
        system.charge(Editor::LinkFollowedDown);
        (after, end) = (after.below(), add_row(system, end));
        if after.0 > MOST_LINKS {
            break;
        }
    }
    system.set(LNMX, end);
    after
}

/// A column one row further on, with the flags that `SYS` then reports.
fn add_row(system: &mut System, column: u8) -> u8 {
    let (sum, carry) = column.overflowing_add(COLUMNS);
    let flags = &mut system.cpu().p;
    flags.set_carry(carry);
    flags.set_overflow(column.cast_signed().checked_add_unsigned(COLUMNS).is_none());
    sum
}

pub(super) fn move_to(system: &mut System, row: Row, column: u8) -> Row {
    system.set(TBLX, row.0);
    system.set(PNTR, column);
    locate(system)
}

/// Goes to the same column of the next line, scrolling if there is none. Returns the row after it.
pub(super) fn next_line(system: &mut System) -> Row {
    system.charge(Editor::NextLine);
    // Halving the row in which input began makes it another row, so the next line is read whole.
    system.update(LSXP, |row| row >> 1);
    let mut row = Row::of_cursor(system);
    for _ in 0..=u8::MAX {
        row = row.below();
        if row == Row::OFF_SCREEN {
            rows::scroll(system);
            row = Row::of_cursor(system);
        }
        if row.starts_line(system) {
            break;
        }
        system.charge(Editor::RowSkipped);
    }
    system.set(TBLX, row.0);
    locate(system)
}

/// Adds one to the column, and to the row at a row's end. Returns the row that was left, if one was.
fn step_forward(system: &mut System) -> Option<Row> {
    let column = system.get(PNTR);
    system.set(PNTR, column.wrapping_add(1));
    if column != COLUMNS - 1 && column != LONGEST_LINE_END {
        return None;
    }
    let row = Row::of_cursor(system);
    if row != Row::OFF_SCREEN {
        system.set(TBLX, row.below().0);
    }
    Some(row)
}

fn wrap_to_next_line(system: &mut System) {
    system.charge(Editor::Wrapped);
    system.update(TBLX, |row| row.wrapping_sub(1));
    next_line(system);
    system.set(PNTR, 0);
}

/// Moves past a character just printed: a line of one row grows, and one of two ends.
pub(super) fn advance(system: &mut System) {
    let left_row = step_forward(system);
    match system.get(LNMX) {
        end if system.get(PNTR) <= end => {}
        LONGEST_LINE_END => wrap_to_next_line(system),
        _ => rows::extend_line(system, left_row.unwrap_or(Row::TOP)),
    }
}

pub(super) fn right(system: &mut System) {
    system.charge(Editor::CursorRight);
    let at_end = system.get(PNTR) >= system.get(LNMX);
    step_forward(system);
    if at_end {
        wrap_to_next_line(system);
    }
}

/// What a move to the left came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Retreat {
    WithinLine,
    ToEndOfLineAbove,
    AlreadyHome,
}

pub(super) fn left(system: &mut System) -> Retreat {
    let (row, column) = (Row::of_cursor(system), system.get(PNTR));
    if column != 0 {
        system.charge(Editor::SteppedBack);
        if column == COLUMNS {
            system.set(TBLX, row.above().0);
        }
        system.set(PNTR, column - 1);
        Retreat::WithinLine
    } else if row == Row::TOP {
        Retreat::AlreadyHome
    } else {
        system.charge(Editor::SteppedToLineAbove);
        move_to(system, row.above(), 0);
        let end = system.get(LNMX);
        system.set(PNTR, end);
        Retreat::ToEndOfLineAbove
    }
}

pub(super) fn down(system: &mut System) {
    system.charge(Editor::CursorDown);
    let column = system.get(PNTR).wrapping_add(COLUMNS);
    if column <= system.get(LNMX) {
        system.set(PNTR, column);
        system.update(TBLX, |row| row.wrapping_add(1));
    } else {
        system.charge(Editor::CursorDownToNextLine);
        system.set(PNTR, column % COLUMNS);
        next_line(system);
    }
}

pub(super) fn up(system: &mut System) {
    system.charge(Editor::CursorUp);
    let (row, column) = (Row::of_cursor(system), system.get(PNTR));
    if row == Row::TOP {
        return;
    }
    match column.checked_sub(COLUMNS) {
        Some(column) => {
            system.set(TBLX, row.above().0);
            system.set(PNTR, column);
        }
        None => {
            move_to(system, row.above(), column);
        }
    }
}

/// Stores a screen code and its colour at the cursor, in the row already selected.
pub(super) fn store(system: &mut System, code: u8, colour: u8) {
    let column = system.get(PNTR);
    system.write_at(PNT, column, code);
    system.write_at(USER, column, colour);
}

/// Prints a screen code at the cursor without moving.
pub(super) fn show(system: &mut System, code: u8, colour: u8) {
    system.set(BLNCT, JIFFIES_AFTER_PRINTING);
    rows::select_colours(system);
    store(system, code, colour);
}

/// Puts back the character that the cursor covers, if it is showing.
pub(super) fn hide(system: &mut System) {
    if system.get(BLNON) != 0 {
        system.charge(Editor::CursorHidden);
        system.set(BLNON, 0);
        let (code, colour) = (system.get(GDBLN), system.get(GDCOL));
        show(system, code, colour);
    }
}

/// One jiffy of blinking.
pub(super) fn blink(system: &mut System) {
    if system.get(BLNSW) != 0 {
        return;
    }
    system.charge(Interrupt::BlinkCounted);
    if system.update(BLNCT, |jiffies| jiffies.wrapping_sub(1)) != 0 {
        return;
    }
    system.charge(Interrupt::Blinked);
    system.set(BLNCT, JIFFIES_PER_BLINK);
    let column = system.get(PNTR);
    let code = system.read_at(PNT, column);
    let phase = system.get(BLNON);
    let colour = if phase & 1 == 0 {
        system.set(BLNON, (phase >> 1) + 1);
        system.set(GDBLN, code);
        rows::select_colours(system);
        let covered = system.read_at(USER, column);
        system.set(GDCOL, covered);
        system.get(COLOR)
    } else {
        system.set(BLNON, phase >> 1);
        system.get(GDCOL)
    };
    store(system, code ^ REVERSED, colour);
}
