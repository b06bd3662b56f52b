//! The screen as rows, one or two of which make a logical line.
//!
//! Listings poke the cursor's row and the link table, so a row may be any byte and every walk over
//! the table is bounded.

use machine::Warning;

use super::keyboard;
use super::rom::ROW_ADDRESSES;
use crate::builtin::system::System;
use crate::costs::kernal::Editor;
use crate::petscii::BLANK;
use crate::sysvar::{
    AUTODN, COLOR, EAL, HIBASE, LDTB1, LINTMP, LNMX, LSXP, NDX, PNT, SAL, TBLX, USER,
};
use crate::variable::Var;

pub(super) const COLUMNS: u8 = 40;
pub(super) const ROWS: u8 = 25;
/// The last column of a line of two rows.
pub(super) const LONGEST_LINE_END: u8 = 2 * COLUMNS - 1;

const COLOUR_RAM: u16 = 0xD800;
const STARTS_LINE: u8 = 0x80;

/// A row of the screen, from 0 at the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Row(pub(super) u8);

impl Row {
    pub(super) const TOP: Self = Self(0);
    pub(super) const BOTTOM: Self = Self(ROWS - 1);
    /// Where the cursor is for a moment before the screen scrolls.
    pub(super) const OFF_SCREEN: Self = Self(ROWS);

    pub(super) fn of_cursor(system: &mut System) -> Self {
        Self(system.get(TBLX))
    }

    pub(super) fn below(self) -> Self {
        Self(self.0.wrapping_add(1))
    }

    pub(super) fn above(self) -> Self {
        Self(self.0.wrapping_sub(1))
    }

    fn link(self) -> Var<u8> {
        Var::at((LDTB1.address + u16::from(self.0)) & 0xFF)
    }

    pub(super) fn link_byte(self, system: &mut System) -> u8 {
        system.get(self.link())
    }

    pub(super) fn starts_line(self, system: &mut System) -> bool {
        self.link_byte(system) & STARTS_LINE != 0
    }

    fn set_starts_line(self, system: &mut System, starts: bool) {
        system.update(self.link(), |link| link & !STARTS_LINE | u8::from(starts) << 7);
    }

    /// The first row further down that starts a line.
    pub(super) fn next_line(self, system: &mut System) -> Self {
        let mut below = (1..=u8::MAX).map(|distance| Self(self.0.wrapping_add(distance)));
        below.find(|row| row.starts_line(system)).unwrap_or(self)
    }

    /// The row in which this one's line starts. From the top row, the search wraps off the screen.
    pub(super) fn line_start(self, system: &mut System) -> Self {
        let mut row = self;
        while !row.starts_line(system) {
            row = row.above();
            if row == Self::TOP {
                break;
            }
        }
        row
    }

    fn address(self, system: &mut System) -> u16 {
        if self > Self::BOTTOM {
            // The original takes the address from the code that follows its table.
            system.progress.warn(Warning::RomCodeRead);
        }
        let page = system.get(self.link()) & 3 | system.get(HIBASE);
        u16::from_le_bytes([system.get(ROW_ADDRESSES.plus(self.0)), page])
    }

    /// Points [`PNT`] at the row.
    pub(super) fn select(self, system: &mut System) {
        let address = self.address(system);
        system.set(PNT, address);
    }

    fn clear(self, system: &mut System) {
        self.clear_up_to(system, COLUMNS - 1);
    }

    pub(super) fn clear_up_to(self, system: &mut System, last_column: u8) {
        system.charge(Editor::RowCleared);
        system.charge_times(Editor::CellCleared, u32::from(last_column) + 1);
        self.select(system);
        let (codes, colours) = (system.get(PNT), select_colours(system));
        let colour = system.get(COLOR);
        for column in 0..=u16::from(last_column) {
            system.write(colours.wrapping_add(column), colour);
            system.write(codes.wrapping_add(column), BLANK);
        }
    }

    fn copy_from(self, system: &mut System, source: Self) {
        let (from, to) = (source.address(system), self.address(system));
        copy_row(system, from, to);
    }

    fn copy_link_from(self, system: &mut System, source: Self) {
        let starts = source.starts_line(system);
        self.set_starts_line(system, starts);
    }
}

fn copy_row(system: &mut System, from: u16, to: u16) {
    system.charge(Editor::RowCopied);
    for (from, to) in [(from, to), (colours_of(from), colours_of(to))] {
        for column in (0..u16::from(COLUMNS)).rev() {
            let byte = system.read(from.wrapping_add(column));
            system.write(to.wrapping_add(column), byte);
        }
    }
}

/// Copies the row whose address is the low byte of [`SAL`] in a page of the screen.
pub(super) fn copy_to_selected_row(system: &mut System, page: u8) {
    let page = page & 3 | system.get(HIBASE);
    system.set(SAL.high(), page);
    let (from, to) = (system.get(SAL), system.get(PNT));
    select_colours(system);
    system.set(EAL, colours_of(from));
    copy_row(system, from, to);
}

fn colours_of(codes: u16) -> u16 {
    COLOUR_RAM | codes & 0x03FF
}

/// Points [`USER`] at the colours of the selected row.
pub(super) fn select_colours(system: &mut System) -> u16 {
    let colours = colours_of(system.get(PNT));
    system.set(USER, colours);
    colours
}

/// Blanks the screen and makes each row a line of its own.
pub(super) fn clear_all(system: &mut System) {
    system.charge(Editor::LinksReset);
    let first_page = system.get(HIBASE) | STARTS_LINE;
    for row in 0..=ROWS {
        let [_, page] = (u16::from(row) * u16::from(COLUMNS)).to_le_bytes();
        system.set(Row(row).link(), first_page.wrapping_add(page));
    }
    clear_down_to(system, Row::BOTTOM);
}

pub(super) fn clear_down_to(system: &mut System, last: Row) {
    for row in (0..=last.0).rev() {
        Row(row).clear(system);
    }
}

/// Scrolls the top line away, whether it has one row or two.
///
/// The cursor's row follows the text, and then moves down by one.
pub(super) fn scroll(system: &mut System) {
    for _ in 0..ROWS {
        system.charge(Editor::Scrolled);
        for row_variable in [TBLX, LSXP, LINTMP] {
            system.update(row_variable, |row| row.wrapping_sub(1));
        }
        for row in (0..Row::BOTTOM.0).map(Row) {
            row.copy_from(system, row.below());
            row.copy_link_from(system, row.below());
        }
        Row::BOTTOM.clear(system);
        Row::BOTTOM.set_starts_line(system, true);
        if Row::TOP.starts_line(system) {
            break;
        }
    }
    for row_variable in [TBLX, LINTMP] {
        system.update(row_variable, |row| row.wrapping_add(1));
    }
    system.charge(Editor::ScrollFinished);
    if keyboard::compare_with_control(system).is_eq() {
        system.charge(Editor::ScrollSlowed);
        system.set(NDX, 0);
    }
}

/// Gives a second row to the line that the cursor has just run off.
///
/// What is typed pushes the rows below out of the way; what a program prints runs over them.
pub(super) fn extend_line(system: &mut System, full_row: Row) {
    if system.get(AUTODN) != 0 {
        return insert_row_after(system, full_row);
    }
    if Row::of_cursor(system) >= Row::OFF_SCREEN {
        scroll(system);
        system.update(TBLX, |row| row.wrapping_sub(1));
    }
    let row = Row::of_cursor(system);
    join_to_line_above(system, row);
}

/// Opens a blank row at the end of a line, as part of that line.
pub(super) fn insert_row_after(system: &mut System, row: Row) {
    let opened = row.next_line(system);
    system.set(LINTMP, opened.0);
    if opened > Row::BOTTOM {
        scroll(system);
        system.update(TBLX, |row| row.wrapping_sub(1));
        let opened = Row(system.get(LINTMP)).above();
        return join_to_line_above(system, opened);
    }
    open_chosen_row(system);
}

/// Moves the row in [`LINTMP`] and all below it down, and joins the gap to the line above.
pub(super) fn open_chosen_row(system: &mut System) {
    system.charge(Editor::RowInserted);
    let opened = Row(system.get(LINTMP)).min(Row::BOTTOM);
    for row in (opened.0 + 1..ROWS).rev().map(Row) {
        row.copy_from(system, row.above());
        row.copy_link_from(system, row.above());
    }
    opened.clear(system);
    join_to_line_above(system, opened);
}

fn join_to_line_above(system: &mut System, row: Row) {
    system.charge(Editor::RowJoined);
    row.set_starts_line(system, false);
    row.below().set_starts_line(system, true);
    system.update(LNMX, |end| end.wrapping_add(COLUMNS));
    row.line_start(system).select(system);
}
