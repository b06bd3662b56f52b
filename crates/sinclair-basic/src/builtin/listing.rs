//! `LIST`, the listing that the prompt shows by itself, and the text of any line.

use super::print::PRINT_OUT;
use super::program::{self, HIDDEN_NUMBER_SIZE, LONGEST_CHAIN, Line};
use super::runtime::{Flow, Frame, System, routines};
use super::statement::print::{self, PRINTER_STREAM, SCREEN_STREAM};
use super::statement::syntax;
use super::{channels, expression, message, screen};
use crate::address::Address;
use crate::costs::Editing;
use crate::sysvar::*;
use crate::token::{ENTER, NUMBER_MARK, Token};

routines! {
    /// Lists the part of the program that has the program cursor in it.
    pub(crate) LIST_AUTOMATICALLY = 0x1795 => |sys| {
        let top = sys.stack_pointer();
        sys.set(LIST_SP, top);
        sys.set(TV_FLAG, AUTOMATIC_LISTING.mask);
        screen::clear_all(sys)?;
        list_automatically(sys)
    };
    /// Lists from the line at HL.
    LIST_FROM_HL = 0x1833 => |sys| {
        let line = Line(Address(sys.cpu().hl()));
        list_line(sys, line, true)
    };
    /// Prints BC, or 0 if that is negative, keeping DE and HL.
    PRINT_BC = 0x1A1B => |sys| {
        let number = sys.cpu().bc();
        message::print(sys, &line_number(if number < 0x8000 { number } else { 0 }, false))
    };
    /// Prints the line number at HL in four columns.
    PRINT_LINE_NUMBER = 0x1A28 => |sys| {
        let at = Address(sys.cpu().hl());
        let number = Line(at).number(sys);
        sys.cpu().set_hl((at + 1).0);
        message::print(sys, &line_number(number, true))
    };
    AFTER_LIST_STREAM = 0x1AE0 => |sys| {
        if sys.accept(b';') || sys.accept(b',') {
            return expression::number(sys, AFTER_LIST_START);
        }
        syntax::default_to_zero(sys).map(|()| AFTER_LIST_START)
    };
    AFTER_LIST_START = 0x1AE1 => |sys| syntax::when_running(sys, list_from_stacked_line);
    AFTER_AUTOMATIC_LISTING = 0x1AE3 => |sys| {
        sys.set(AUTOMATIC_LISTING, false);
        sys.ret()
    };
    AFTER_LINE_NUMBER = 0x1AE4 => after_line_number;
    AFTER_PROGRAM_CURSOR = 0x1AE5 => |sys| {
        let text = Address(sys.pop());
        list_text(sys, text, false)
    };
    AFTER_LISTED_TEXT = 0x1AE6 => |sys| {
        sys.return_to(AFTER_LISTED_LINE);
        message::print_code(sys, ENTER)
    };
    AFTER_LISTED_LINE = 0x1AE7 => after_line;
    LIST_ERROR_MARKER = 0x1AE8 => |sys| with_place(sys, error_marker);
    LIST_CURSOR = 0x1AE9 => |sys| with_place(sys, cursor);
    LIST_CHARACTER = 0x1AEA => |sys| with_place(sys, character);
    AFTER_MARKER = 0x1AEB => |sys| {
        let [colours, flags] = sys.leave(COLOURS);
        sys.set_word(ATTR_T.address(), colours);
        sys.set(P_FLAG, flags as u8);
        sys.ret()
    };
}

/// The temporary attributes with their mask, and `P FLAG`, while a marker flashes.
const COLOURS: Frame<2> = Frame::of_bytes(4);
const FLASHING: u8 = 0x80;
/// More text than this cannot be on the screen above the program cursor.
const SCREENFUL: u16 = 22 * 32;

pub(crate) fn list(sys: &mut System) -> Flow {
    list_to(sys, SCREEN_STREAM)
}

pub(crate) fn llist(sys: &mut System) -> Flow {
    list_to(sys, PRINTER_STREAM)
}

/// The digits of a line number. Thousands beyond 9 run on into the characters after `9`.
pub(crate) fn line_number(number: u16, padded: bool) -> Vec<u8> {
    let digits = [number / 1000, number / 100 % 10, number / 10 % 10, number % 10];
    let blanks = digits[..3].iter().take_while(|&&digit| digit == 0).count();
    let padding = std::iter::repeat_n(b' ', if padded { blanks } else { 0 });
    padding.chain(digits[blanks..].iter().map(|&digit| b'0' + digit as u8)).collect()
}

/// Prints text up to its Enter with any cursor or error marker, and returns with HL past it.
pub(crate) fn list_text(sys: &mut System, text: Address, space_before_keyword: bool) -> Flow {
    sys.set(NO_LEADING_SPACE, !space_before_keyword);
    sys.set(IN_QUOTES, false);
    let answering = sys.get(INPUT_MODE);
    sys.set(LISTING_LETTERS, answering);
    error_marker(sys, text)
}

fn list_to(sys: &mut System, stream: i8) -> Flow {
    sys.set(TV_FLAG, 0);
    if sys.is_running() {
        channels::select_stream(sys, stream)?;
    }
    if sys.accept(b'#') {
        sys.return_to(AFTER_LIST_STREAM);
        print::stream(sys)
    } else {
        sys.return_to(AFTER_LIST_START);
        syntax::optional_number(sys)
    }
}

fn list_from_stacked_line(sys: &mut System) -> Flow {
    let number = sys.pop_word()? % 0x4000;
    sys.set(E_PPC, number);
    let line = program::find_line(sys, number).line;
    list_line(sys, line, true)
}

fn list_automatically(sys: &mut System) -> Flow {
    sys.set(LOWER_SCREEN, true);
    let rows = sys.get(DF_SZ);
    screen::clear_lines(sys, rows);
    sys.set(LOWER_SCREEN, false);
    sys.set(SCREEN_USED, true);
    let top = top_line(sys);
    sys.set(S_TOP, top);
    let found = program::find_line(sys, top);
    sys.return_to(AFTER_AUTOMATIC_LISTING);
    list_line(sys, if found.exact { found.line } else { found.previous }, true)
}

/// The last listing's first line, moved as little as will bring the program cursor into view.
fn top_line(sys: &mut System) -> u16 {
    let (current, mut top) = (sys.get(E_PPC), sys.get(S_TOP));
    if current < top {
        return current;
    }
    let earliest = program::find_line(sys, current).line.0 - SCREENFUL;
    let mut line = program::find_line(sys, top).line;
    for _ in 0..LONGEST_CHAIN {
        if line.0 >= earliest {
            break;
        }
        line = line.next(sys);
        top = line.number(sys);
    }
    top
}

/// Lists from a line on. While the program cursor is yet to come, an automatic listing scrolls.
fn list_line(sys: &mut System, line: Line, cursor_to_come: bool) -> Flow {
    let (number, current) = (line.number(sys), sys.get(E_PPC));
    let cursor_to_come = if number == current { cursor_to_come } else { number < current };
    sys.set(BREG, cursor_to_come.into());
    if !line.exists(sys) {
        return sys.ret();
    }
    sys.charge(Editing::LineListed);
    sys.push(cursor_to_come.into());
    sys.return_to(AFTER_LISTED_TEXT);
    sys.push(line.0.0);
    sys.return_to(AFTER_LINE_NUMBER);
    message::print(sys, &line_number(number, true))
}

fn after_line_number(sys: &mut System) -> Flow {
    let line = Line(Address(sys.pop()));
    if line.number(sys) != sys.get(E_PPC) {
        return list_text(sys, line.text(), true);
    }
    sys.push(line.text().0);
    sys.return_to(AFTER_PROGRAM_CURSOR);
    message::print_code(sys, b'>')
}

fn after_line(sys: &mut System) -> Flow {
    let (next, cursor_to_come) = (Line(Address(sys.cpu().hl())), sys.pop() != 0);
    let [_, row] = sys.get(S_POSN).to_le_bytes();
    if sys.get(AUTOMATIC_LISTING) && row == sys.get(DF_SZ) {
        if !cursor_to_come {
            return sys.ret();
        }
        let top = sys.get(S_TOP);
        let top = program::find_line(sys, top.wrapping_add(1)).nearest_number(sys);
        sys.set(S_TOP, top);
    }
    list_line(sys, next, cursor_to_come)
}

fn with_place(sys: &mut System, stage: fn(&mut System, Address) -> Flow) -> Flow {
    let at = Address(sys.pop());
    stage(sys, at)
}

fn error_marker(sys: &mut System, at: Address) -> Flow {
    if at == sys.get(X_PTR) { flash(sys, b'?', at, LIST_CURSOR) } else { cursor(sys, at) }
}

/// The cursor's letter tells what the next key gives, and settles that too.
fn cursor(sys: &mut System, at: Address) -> Flow {
    if at != sys.get(K_CUR) {
        return character(sys, at);
    }
    let letter = match sys.get(MODE) {
        0 => {
            let letters = sys.get(LISTING_LETTERS);
            sys.set(LETTER_MODE, letters || !sys.one_key_entry);
            match (letters, sys.get(CAPS_LOCK)) {
                (false, _) => b'K',
                (true, false) => b'L',
                (true, true) => b'C',
            }
        }
        // 1 and 2 give E and G. Listings poke other values for a cursor of their own.
        mode => mode.rotate_left(1).wrapping_add(b'C'),
    };
    flash(sys, letter, at, LIST_CHARACTER)
}

fn character(sys: &mut System, mut at: Address) -> Flow {
    if sys.byte(at) == NUMBER_MARK {
        sys.charge(Editing::NumberListed);
        at += HIDDEN_NUMBER_SIZE;
    }
    let code = sys.byte(at);
    if code == ENTER {
        sys.cpu().set_hl((at + 1).0);
        return sys.ret();
    }
    sys.charge(Editing::CharacterListed);
    note_what_may_follow(sys, code);
    sys.push((at + 1).0);
    sys.return_to(LIST_ERROR_MARKER);
    message::print_code(sys, code)
}

/// A keyword is due at the start of a statement, and stays due over digits and spaces.
fn note_what_may_follow(sys: &mut System, code: u8) {
    if code <= b' ' || code.is_ascii_digit() {
        return;
    }
    let quoted = sys.get(IN_QUOTES);
    sys.set(IN_QUOTES, quoted != (code == b'"'));
    let new_statement =
        code == Token::Then.byte() || code == b':' && !quoted && !sys.get(INPUT_MODE);
    sys.set(LISTING_LETTERS, !new_statement);
}

/// Prints a flashing character, then goes on at `then` with the place `at` in the text.
fn flash(sys: &mut System, marker: u8, at: Address, then: Address) -> Flow {
    sys.charge(Editing::MarkerListed);
    sys.push(at.0);
    sys.return_to(then);
    let (attributes, mask, flags) = (sys.get(ATTR_T), sys.get(MASK_T), sys.get(P_FLAG));
    sys.enter(COLOURS, [u16::from_le_bytes([attributes, mask]), flags.into()]);
    sys.set(ATTR_T, attributes | FLASHING);
    sys.set(MASK_T, mask & !FLASHING);
    sys.set(P_FLAG, 0);
    sys.cpu().a = marker;
    sys.call(PRINT_OUT, AFTER_MARKER)
}
