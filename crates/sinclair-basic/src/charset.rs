//! The Spectrum's characters as Unicode, and the screen read as text.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use machine::Hardware;

use crate::address::Address;
use crate::display::{COLUMNS, Cell, ROWS};
use crate::sysvar::{CHARS, UDG, Variable};

/// The codes whose shapes are in the font.
pub(crate) const FONT_CODES: RangeInclusive<u8> = 32..=127;
/// The codes of the block graphics.
pub(crate) const BLOCK_CODES: RangeInclusive<u8> = 128..=143;
/// The codes of the user-defined graphics, A to U.
pub(crate) const UDG_CODES: RangeInclusive<u8> = 144..=164;
/// The value of `CHARS` for the font in the ROM.
const ROM_CHARS: Address = Address(0x3C00);

const BLOCKS: [char; 16] =
    [' ', '▝', '▘', '▀', '▗', '▐', '▚', '▜', '▖', '▞', '▌', '▛', '▄', '▟', '▙', '█'];
/// User-defined graphics are shown as circled letters.
const FIRST_UDG: char = 'Ⓐ';
/// Stands for a cell that holds a drawing.
const DRAWING: char = '▒';

/// The eight rows of pixels in a cell, the top one first.
pub(crate) type Shape = [u8; 8];

/// The character that a code prints; none for controls and keywords.
pub(crate) fn to_char(code: u8) -> Option<char> {
    match code {
        b'^' => Some('↑'),
        b'`' => Some('£'),
        127 => Some('©'),
        _ if FONT_CODES.contains(&code) => Some(code.into()),
        _ if BLOCK_CODES.contains(&code) => Some(BLOCKS[usize::from(code & 15)]),
        _ if UDG_CODES.contains(&code) => {
            char::from_u32(u32::from(FIRST_UDG) + u32::from(code - UDG_CODES.start()))
        }
        _ => None,
    }
}

/// The code that prints a character. `^` and `` ` `` stand for what has their codes, `↑` and `£`.
pub(crate) fn from_char(character: char) -> Option<u8> {
    match character {
        ' '..='~' => character.try_into().ok(),
        _ => (0..=u8::MAX).find(|&code| to_char(code) == Some(character)),
    }
}

/// The built-in shape of a character.
pub(crate) fn shape_of(character: char) -> Option<Shape> {
    let code = from_char(character)?;
    if BLOCK_CODES.contains(&code) {
        return Some(block_shape(code));
    }
    let start = 8 * usize::from(code - FONT_CODES.start());
    roms::spectrum::font::shapes().get(start..)?.first_chunk().copied()
}

/// The shape of a block graphic, whose low four bits each fill a quarter.
pub(crate) fn block_shape(code: u8) -> Shape {
    let halves = |bits: u8| [0x00, 0x0F, 0xF0, 0xFF][usize::from(bits & 3)];
    std::array::from_fn(|row| halves(if row < 4 { code } else { code >> 2 }))
}

/// The screen as a string for each row.
///
/// A cell is matched, plain or inverted, with the font in use, the ROM's font, the block graphics
/// and the user-defined graphics, in that order.
pub(crate) fn read_screen(hardware: &dyn Hardware) -> Vec<String> {
    read_screen_from(&|at| hardware.peek(at.0))
}

fn read_screen_from(peek: &dyn Fn(Address) -> u8) -> Vec<String> {
    let known = known_shapes(peek);
    let character = |cell: Cell| {
        let shape: Shape = std::array::from_fn(|line| peek(cell.pixels() + ((line as u16) << 8)));
        *known.get(&shape).or_else(|| known.get(&shape.map(|row| !row))).unwrap_or(&DRAWING)
    };
    (0..ROWS)
        .map(|row| (0..COLUMNS).map(|column| character(Cell { row, column })).collect())
        .collect()
}

fn known_shapes(peek: &dyn Fn(Address) -> u8) -> HashMap<Shape, char> {
    let pointer = |variable: Variable<Address>| {
        Address(u16::from_le_bytes([peek(variable.address()), peek(variable.address() + 1)]))
    };
    let shape = |table: Address, index: u8| -> Shape {
        std::array::from_fn(|row| peek(table + u16::from(index) * 8 + row as u16))
    };
    let font = |chars| FONT_CODES.map(move |code| (shape(chars, code), code));
    let shapes = [(Shape::default(), b' ')]
        .into_iter()
        .chain(font(pointer(CHARS)))
        .chain(font(ROM_CHARS))
        .chain(BLOCK_CODES.map(|code| (block_shape(code), code)))
        .chain(UDG_CODES.map(|code| (shape(pointer(UDG), code - UDG_CODES.start()), code)));
    // The first meaning of a shape is inserted last, and so stays.
    shapes.rev().filter_map(|(shape, code)| Some((shape, to_char(code)?))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_character_leads_back_to_its_code() {
        for code in (32..=164).filter(|&code| code != 128) {
            assert_eq!(to_char(code).and_then(from_char), Some(code));
        }
        assert_eq!((to_char(96), to_char(164), to_char(165)), (Some('£'), Some('Ⓤ'), None));
        assert_eq!((from_char('^'), from_char('é')), (Some(94), None));
    }

    #[test]
    fn the_screen_is_read_in_the_font_in_use() {
        let mut memory = vec![0; 0x10000];
        let (letter, graphic) = ([1, 2, 3, 4, 5, 6, 7, 8], [9; 8]);
        memory[usize::from(CHARS.address().0) + 1] = 0x80;
        memory[usize::from(UDG.address().0) + 1] = 0x90;
        memory[0x8000 + 8 * usize::from(b'q')..][..8].copy_from_slice(&letter);
        memory[0x9008..][..8].copy_from_slice(&graphic);
        let shapes = [letter, letter.map(|row| !row), block_shape(134), graphic, [0x55; 8]];
        for (column, shape) in (0..).zip(shapes) {
            for (line, row) in shape.into_iter().enumerate() {
                memory[usize::from(Cell { row: 9, column }.pixels().0) + 256 * line] = row;
            }
        }
        let text = read_screen_from(&|at| memory[usize::from(at.0)]);
        assert_eq!(text[9], format!("{:32}", "qq▚Ⓑ▒"));
    }
}
