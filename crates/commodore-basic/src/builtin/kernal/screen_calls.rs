//! The editor's entry points, with the registers that each takes and leaves.
//!
//! `SYS` keeps the registers from one call to the next, so what a routine leaves behind matters.

use super::rows::{self, COLUMNS, ROWS, Row};
use super::{cursor, keyboard, printing};
use crate::builtin::system::{Step, System};
use crate::builtin::traps::Trap;
use crate::costs::kernal::Editor;
use crate::petscii::BLANK;
use crate::sysvar::{COLOR, PNT, PNTR, SAL, TBLX, USER};

pub(super) const TRAPS: &[Trap] = &[
    Trap::new(0xE4DA, "colour_cell", |system| {
        let (colour, column) = (system.get(COLOR), system.cpu().y);
        system.write_at(USER, column, colour);
        system.load_a(colour);
        Ok(())
    }),
    Trap::new(0xE505, "SCREEN", |system| {
        (system.cpu().x, system.cpu().y) = (COLUMNS, ROWS);
        system.test(ROWS);
        system.charge(Editor::PositionRead);
        Ok(())
    }),
    Trap::new(0xE50A, "PLOT", |system| {
        if system.cpu().p.carry() { read_position(system) } else { set_position(system) }
    }),
    Trap::new(0xE50C, "set_cursor", set_position),
    Trap::new(0xE50E, "set_cursor_column", set_column),
    Trap::new(0xE510, "place_cursor", place),
    Trap::new(0xE513, "read_cursor", read_position),
    Trap::new(0xE544, "clear_screen", clear),
    Trap::new(0xE55E, "clear_rows", |system| clear_rows(system, Row::BOTTOM)),
    Trap::new(0xE560, "clear_rows_down_to_x", |system| {
        let last = Row(system.cpu().x);
        clear_rows(system, last)
    }),
    Trap::new(0xE566, "home", home),
    Trap::new(0xE56A, "set_cursor_row_from_y", |system| {
        let row = system.cpu().y;
        system.set(TBLX, row);
        locate(system)
    }),
    Trap::new(0xE56C, "locate_cursor", locate),
    Trap::new(0xE6B6, "advance_cursor", |system| {
        cursor::advance(system);
        Ok(())
    }),
    Trap::new(0xE716, "print_to_screen", print),
    Trap::new(0xE87C, "next_line", |system| {
        let scrolls = Row::of_cursor(system).next_line(system) == Row::OFF_SCREEN;
        system.cpu().p.set_carry(scrolls);
        let after = cursor::next_line(system);
        leave_line_end(system, after)
    }),
    Trap::new(0xE8EA, "scroll", scroll),
    Trap::new(0xE965, "insert_row", |system| {
        let row = Row::of_cursor(system);
        rows::insert_row_after(system, row);
        Ok(())
    }),
    Trap::new(0xE967, "insert_row_after_x", insert_row_after_x),
    Trap::new(0xE968, "insert_row_at_x", |system| {
        system.cpu().x = system.cpu().x.wrapping_sub(1);
        insert_row_after_x(system)
    }),
    Trap::new(0xE981, "insert_chosen_row", |system| {
        rows::open_chosen_row(system);
        Ok(())
    }),
    Trap::new(0xE9C8, "copy_row", |system| {
        let page = system.cpu().a;
        rows::copy_to_selected_row(system, page);
        system.cpu().y = 0xFF;
        system.test(0xFF);
        Ok(())
    }),
    Trap::new(0xE9F0, "select_row", |system| {
        system.charge(Editor::RowSelected);
        Row(system.cpu().x).select(system);
        let page = system.get(PNT.high());
        system.load_a(page);
        Ok(())
    }),
    Trap::new(0xE9FF, "clear_row", |system| clear_row(system, COLUMNS - 1)),
    Trap::new(0xEA01, "clear_row_up_to_y", |system| {
        let last_column = system.cpu().y;
        clear_row(system, last_column)
    }),
    Trap::new(0xEA13, "show_at_cursor", |system| store(system, cursor::show)),
    Trap::new(0xEA1C, "store_at_cursor", |system| store(system, cursor::store)),
    Trap::new(0xEA24, "select_colours", |system| {
        system.charge(Editor::ColoursSelected);
        rows::select_colours(system);
        leave_colour_page(system)
    }),
];

/// Prints A and keeps every register.
pub(super) fn print(system: &mut System) -> Step {
    let code = system.cpu().a;
    printing::print(system, code);
    system.test(code);
    system.cpu().p.set_carry(false);
    Ok(())
}

fn read_position(system: &mut System) -> Step {
    system.charge(Editor::PositionRead);
    let (row, column) = (system.get(TBLX), system.get(PNTR));
    (system.cpu().x, system.cpu().y) = (row, column);
    system.test(column);
    Ok(())
}

fn set_position(system: &mut System) -> Step {
    let row = system.cpu().x;
    system.set(TBLX, row);
    set_column(system)
}

fn set_column(system: &mut System) -> Step {
    system.charge(Editor::PositionSet);
    let column = system.cpu().y;
    system.set(PNTR, column);
    place(system)
}

fn place(system: &mut System) -> Step {
    locate(system)?;
    read_position(system)
}

fn locate(system: &mut System) -> Step {
    let after = cursor::locate(system);
    leave_line_end(system, after)
}

fn leave_line_end(system: &mut System, after: Row) -> Step {
    system.cpu().x = after.0;
    system.cpu().y = after.link_byte(system);
    leave_colour_page(system)
}

fn scroll(system: &mut System) -> Step {
    rows::scroll(system);
    system.cpu().x = system.get(TBLX);
    // The link that the bottom row had, whose top bit has moved up with the text.
    let (moved, page) = (Row::BOTTOM.above().link_byte(system), Row::BOTTOM.link_byte(system));
    system.cpu().y = moved & 0x80 | page & 0x7F;
    let restored = system.get(SAL.low());
    system.load_a(restored);
    let keys = keyboard::compare_with_control(system);
    system.cpu().p.set_carry(keys.is_ge());
    Ok(())
}

pub(super) fn home(system: &mut System) -> Step {
    system.set(TBLX, 0);
    system.set(PNTR, 0);
    locate(system)
}

pub(super) fn clear(system: &mut System) -> Step {
    rows::clear_all(system);
    system.cpu().p.set_carry(true);
    home(system)
}

fn clear_rows(system: &mut System, last: Row) -> Step {
    rows::clear_down_to(system, last);
    home(system)
}

fn leave_colour_page(system: &mut System) -> Step {
    let page = system.get(USER.high());
    system.load_a(page);
    Ok(())
}

fn insert_row_after_x(system: &mut System) -> Step {
    let row = Row(system.cpu().x);
    rows::insert_row_after(system, row);
    Ok(())
}

fn clear_row(system: &mut System, last_column: u8) -> Step {
    Row(system.cpu().x).clear_up_to(system, last_column);
    (system.cpu().a, system.cpu().y) = (BLANK, 0xFF);
    system.test(0xFF);
    Ok(())
}

/// The screen code is in A and its colour in X.
fn store(system: &mut System, put: fn(&mut System, u8, u8)) -> Step {
    let (code, colour) = (system.cpu().a, system.cpu().x);
    put(system, code, colour);
    system.cpu().y = system.get(PNTR);
    system.load_a(colour);
    Ok(())
}
