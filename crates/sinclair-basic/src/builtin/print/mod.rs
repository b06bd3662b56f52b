//! The output routine of both screens and the printer, and what prints through a channel.

mod controls;
mod glyph;
mod numbers;
mod words;

pub(crate) use numbers::{PRINT_NUMBER, take_numeral};

use super::runtime::{Flow, Routine, System, routines};
use crate::token::Token;

routines! {
    /// Prints or obeys the code in A.
    pub(crate) PRINT_OUT = 0x09F4 => print_out;
    PO_ABLE = 0x0AD9 => print_visible;
}

pub(crate) const TABLES: &[&[Routine]] =
    &[ROUTINES, controls::ROUTINES, glyph::ROUTINES, numbers::ROUTINES, words::ROUTINES];

fn print_out(sys: &mut System) -> Flow {
    match sys.cpu().a {
        control @ ..b' ' => controls::obey(sys, control),
        _ => print_visible(sys),
    }
}

fn print_visible(sys: &mut System) -> Flow {
    let code = sys.cpu().a;
    match Token::from_byte(code) {
        Some(keyword) => words::print_keyword(sys, keyword),
        None => glyph::print(sys, code),
    }
}
