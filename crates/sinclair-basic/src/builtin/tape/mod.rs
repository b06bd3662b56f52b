//! `SAVE`, `LOAD`, `VERIFY` and `MERGE`: what a statement asks for, as a header in the workspace.
//!
//! While a file is moved, IX points to that header, and HL to the memory that it describes.

pub(crate) mod blocks;
pub(crate) mod load;
mod merge;
pub(crate) mod save;

use spectrum::{FileKind, Header};

use super::reader::ends_statement;
use super::runtime::{Flow, Routine, System, routines};
use super::statement::syntax::{self, when_running};
use super::variables::{self, HIGH_BIT, Kind, SIZED_HEADER};
use super::{expression, memory};
use crate::address::Address;
use crate::report::Report;
use crate::sysvar::{PROG, VARS};
use crate::token::Token;

routines! {
    AFTER_CODE_START = 0x1AF0 => |sys| {
        if sys.accept(b',') { expression::number(sys, AFTER_CODE_LENGTH) } else { leave_out(sys, 1) }
    };
    AFTER_CODE_LENGTH = 0x1AF1 => |sys| when_running(sys, |sys| {
        let (length, start) = (sys.pop_word()?, sys.pop_word()?);
        code(sys, Address(start), length)
    });
    AFTER_START_LINE = 0x1AF2 => |sys| when_running(sys, |sys| {
        let line = sys.pop_word()?;
        program(sys, line)
    });
}

pub(crate) const TABLES: &[&[Routine]] =
    &[ROUTINES, blocks::ROUTINES, load::ROUTINES, save::ROUTINES];

const HEADER_SIZE: u16 = 17;
const NAME_SIZE: usize = 10;
/// The first character of the name when any file will do.
const ANY_NAME: u8 = 0xFF;
/// In place of the line at which a program starts by itself.
const NO_START_LINE: u16 = 0x8000;
const SCREEN_SIZE: u16 = 6912;

/// Reads what follows the file's name, which is on the calculator stack.
pub(crate) fn statement(sys: &mut System) -> Flow {
    let keyword = syntax::keyword(sys);
    let part = Token::from_byte(sys.current());
    match (keyword, part) {
        (Some(Token::Save), Some(Token::Line)) => {
            sys.advance();
            expression::number(sys, AFTER_START_LINE)
        }
        (Some(Token::Merge), Some(Token::Data | Token::Screen | Token::Code))
        | (_, Some(Token::Line)) => Err(Report::Nonsense),
        (_, Some(Token::Data)) => array(sys),
        (_, Some(Token::Screen)) => {
            sys.advance();
            when_running(sys, |sys| code(sys, Address::RAM, SCREEN_SIZE))
        }
        (_, Some(Token::Code)) if ends_statement(sys.advance()) => leave_out(sys, 2),
        (_, Some(Token::Code)) => expression::number(sys, AFTER_CODE_START),
        _ => when_running(sys, |sys| program(sys, NO_START_LINE)),
    }
}

fn is_saving(sys: &mut System) -> bool {
    syntax::keyword(sys) == Some(Token::Save)
}

/// Only `SAVE` must be told both the start and the length of code.
fn leave_out(sys: &mut System, numbers: u8) -> Flow {
    if is_saving(sys) {
        return Err(Report::Nonsense);
    }
    (0..numbers).try_for_each(|_| syntax::default_to_zero(sys))?;
    Ok(AFTER_CODE_LENGTH)
}

fn code(sys: &mut System, start: Address, length: u16) -> Flow {
    transfer(sys, FileKind::Code, start, [length, start.0, NO_START_LINE])
}

fn program(sys: &mut System, start_line: u16) -> Flow {
    let start = sys.get(PROG);
    let (length, program_length) = (memory::variables_end(sys) - start, sys.get(VARS) - start);
    transfer(sys, FileKind::Program, start, [length, start_line, program_length])
}

fn array(sys: &mut System) -> Flow {
    sys.advance();
    let array = variables::read_reference(sys)?;
    if array.missing && syntax::keyword(sys) != Some(Token::Load) {
        return Err(Report::VariableNotFound);
    }
    if !array.selects {
        return Err(Report::Nonsense);
    }
    sys.advance();
    sys.expect(b')')?;
    when_running(sys, |sys| {
        let kind =
            if array.kind() == Kind::String { FileKind::Characters } else { FileKind::Numbers };
        let (contents, length) = if array.missing {
            (Address(0), 0)
        } else {
            (array.at + SIZED_HEADER, sys.word(array.at + 1))
        };
        transfer(
            sys,
            kind,
            contents,
            [length, u16::from_be_bytes([array.tag | HIGH_BIT, 0]), NO_START_LINE],
        )
    })
}

/// Makes the header from the name on the calculator stack and its three numbers, and goes on.
fn transfer(sys: &mut System, kind: FileKind, contents: Address, numbers: [u16; 3]) -> Flow {
    let (saving, given) = (is_saving(sys), sys.pop_string());
    if saving && !(1..=NAME_SIZE).contains(&given.length.into()) {
        return Err(Report::InvalidFileName);
    }
    let mut name = [b' '; NAME_SIZE];
    name[0] = ANY_NAME;
    for (offset, character) in (0..given.length).zip(&mut name) {
        *character = sys.byte(given.start + offset);
    }
    // A second header is loaded after the first, to be compared with it.
    let header =
        memory::reserve_workspace(sys, if saving { HEADER_SIZE } else { 2 * HEADER_SIZE })?;
    sys.set_bytes(
        header,
        &[&[kind as u8], &name[..], numbers.map(u16::to_le_bytes).as_flattened()].concat(),
    );
    sys.cpu().ix = header.0;
    sys.cpu().set_hl(contents.0);
    Ok(if saving { save::SAVE_FILE } else { load::FIND_FILE })
}

fn read_header(sys: &mut System, at: Address) -> Option<Header> {
    Header::from_fields(&sys.bytes::<{ HEADER_SIZE as usize }>(at))
}
