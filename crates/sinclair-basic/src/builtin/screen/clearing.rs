//! Clearing the screen and its lower part.

use super::{Place, use_permanent_colours};
use crate::address::Address;
use crate::builtin::channels::{KEYBOARD_STREAM, SCREEN_STREAM, select_stream, set_output};
use crate::builtin::print::PRINT_OUT;
use crate::builtin::runtime::{Flow, System, routines};
use crate::costs::Printing::*;
use crate::display::{ATTRIBUTES, COLUMNS, Cell, LINE_STRIDE, ROWS, attributes_of};
use crate::report::Report;
use crate::sysvar::{
    ATTR_P, BORDCR, CLEAR_ON_KEY, COORDS_X, COORDS_Y, CURCHL, DF_SZ, LOWER_SCREEN, SCR_CT,
    SCREEN_USED,
};

routines! {
    CLS = 0x0D6B => |sys| { clear(sys)?; sys.ret() };
    CLS_LOWER = 0x0D6E => |sys| { clear_lower(sys)?; sys.ret() };
    CL_CHAN = 0x0D94 => |sys| { reset_keyboard_channel(sys)?; sys.ret() };
    CL_ALL = 0x0DAF => |sys| { clear_all(sys)?; sys.ret() };
    /// Clears the bottom B rows.
    CL_LINE = 0x0E44 => |sys| { let rows = sys.cpu().b; clear_lines(sys, rows); sys.ret() };
    CL_ATTR = 0x0E88 => attributes_of_lines;
}

/// The keyboard's input routine.
const KEY_INPUT: Address = Address(0x10A8);
/// The height of the lower screen when it is empty.
const LOWER_ROWS: u8 = 2;

/// `CLS`.
pub(crate) fn clear(sys: &mut System) -> Result<(), Report> {
    clear_all(sys)?;
    clear_lower(sys)
}

/// Clears every row in the permanent colours, and selects the upper screen.
pub(crate) fn clear_all(sys: &mut System) -> Result<(), Report> {
    sys.charge(UpperScreenCleared);
    sys.set(COORDS_X, 0);
    sys.set(COORDS_Y, 0);
    sys.set(SCREEN_USED, false);
    reset_keyboard_channel(sys)?;
    select_stream(sys, SCREEN_STREAM)?;
    use_permanent_colours(sys);
    clear_lines(sys, ROWS);
    set_output(sys, PRINT_OUT);
    sys.set(SCR_CT, 1);
    Place::at(0, 0).go(sys);
    Ok(())
}

/// Clears and selects the lower screen, and gives back the rows that it has taken.
pub(crate) fn clear_lower(sys: &mut System) -> Result<(), Report> {
    sys.charge(LowerScreenCleared);
    sys.set(CLEAR_ON_KEY, false);
    sys.set(LOWER_SCREEN, true);
    use_permanent_colours(sys);
    let rows = sys.get(DF_SZ).min(ROWS);
    clear_lines(sys, rows);
    let given_back = rows.saturating_sub(LOWER_ROWS);
    sys.charge_times(RowGivenBack, given_back);
    let attributes = sys.get(ATTR_P);
    colour_rows(sys, ROWS - rows, given_back, attributes);
    sys.set(DF_SZ, LOWER_ROWS);
    reset_keyboard_channel(sys)
}

fn reset_keyboard_channel(sys: &mut System) -> Result<(), Report> {
    select_stream(sys, KEYBOARD_STREAM)?;
    set_output(sys, PRINT_OUT);
    let input = sys.get(CURCHL) + 2;
    sys.set_word(input, KEY_INPUT.0);
    Place::at(1, 0).go(sys);
    Ok(())
}

/// Clears the bottom rows in the colours of the current screen, and leaves their start in BC.
pub(crate) fn clear_lines(sys: &mut System, count: u8) {
    let rows = count.min(ROWS);
    sys.charge(Clearing);
    sys.charge_times(RowCleared, rows);
    sys.charge_times(ThirdCleared, rows.div_ceil(8));
    for row in ROWS - rows..ROWS {
        for line in 0..8 {
            let pixels = Cell { row, column: 0 }.pixels() + line * LINE_STRIDE;
            sys.hardware.fill(pixels.0, COLUMNS.into(), 0);
        }
    }
    let attributes = if sys.get(LOWER_SCREEN) { sys.get(BORDCR) } else { sys.get(ATTR_P) };
    colour_rows(sys, ROWS - rows, rows, attributes);
    sys.cpu().set_bc(Place::start_of(count).into());
    sys.end_step();
}

pub(super) fn colour_rows(sys: &mut System, first: u8, rows: u8, attributes: u8) {
    let cells = |rows| u16::from(rows) * u16::from(COLUMNS);
    sys.hardware.fill((ATTRIBUTES + cells(first)).0, cells(rows), attributes);
}

/// From HL just below a cell's last line, points DE to its attributes; turns B rows into BC cells.
fn attributes_of_lines(sys: &mut System) -> Flow {
    let cpu = sys.cpu();
    let cells = cpu.bc().swap_bytes().wrapping_mul(COLUMNS.into());
    cpu.set_de(attributes_of(Address(cpu.hl()) - LINE_STRIDE).0);
    cpu.set_bc(cells);
    cpu.set_hl(cells);
    sys.ret()
}
