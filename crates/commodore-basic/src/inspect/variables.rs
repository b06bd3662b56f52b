//! The tables of simple variables and of arrays.

use std::ops::Range;
use std::sync::LazyLock;

use machine::{Shape, Value, Variable};

use super::Memory;
use crate::petscii::{CharacterSet, key_code, screen_code};
use crate::workspace::{ARRAYS_END, ARRAYS_START, VARIABLES_START};

const SIMPLE_SIZE: u16 = 7;
/// A name, a length and the number of dimensions.
const ARRAY_HEADER_SIZE: u16 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Float,
    Integer,
    String,
}

impl Kind {
    fn size(self) -> u16 {
        match self {
            Self::Float => 5,
            Self::Integer => 2,
            Self::String => 3,
        }
    }
}

/// Where one variable or array lies.
pub(super) struct Entry {
    pub(super) name: String,
    pub(super) kind: Kind,
    pub(super) addresses: Range<u16>,
    /// The first element.
    pub(super) data: u16,
    /// In the order of the subscripts.
    dimensions: Vec<u16>,
}

impl Entry {
    /// None for a `DEF FN`, which shares the table.
    fn simple(start: u16, memory: Memory) -> Option<Self> {
        let letters = memory.word(start).to_le_bytes();
        let (kind, suffix) = match letters.map(|letter| letter >= 0x80) {
            [false, false] => (Kind::Float, ""),
            [true, true] => (Kind::Integer, "%"),
            [false, true] => (Kind::String, "$"),
            [true, false] => return None,
        };
        let letters = letters.into_iter().map(|letter| char::from(letter & 0x7F));
        let name =
            letters.filter(char::is_ascii_graphic).collect::<String>().to_lowercase() + suffix;
        let addresses = start..start.checked_add(SIMPLE_SIZE)?;
        Some(Self { name, kind, addresses, data: start + 2, dimensions: Vec::new() })
    }

    fn array(start: u16, memory: Memory) -> Option<Self> {
        let named = Self::simple(start, memory)?;
        let end = start.checked_add(memory.word(start + 2))?;
        let count = u16::from(memory.byte(start + 4));
        let data = start.checked_add(ARRAY_HEADER_SIZE + 2 * count)?;
        let dimensions: Vec<u16> =
            (1..=count).map(|n| memory.word(data - 2 * n).swap_bytes()).collect();
        let size = dimensions.iter().try_fold(named.kind.size(), |size, &n| size.checked_mul(n))?;
        let is_whole = count > 0 && size > 0 && data.checked_add(size)? <= end;
        is_whole.then_some(Self { addresses: start..end, data, dimensions, ..named })
    }

    pub(super) fn shape(&self) -> Shape {
        if self.dimensions.is_empty() { Shape::Simple } else { Shape::Array }
    }

    /// The address of each element, the last subscript changing fastest. In memory it is the first.
    pub(super) fn elements(&self) -> impl Iterator<Item = u16> {
        (0..self.dimensions.iter().product()).map(|mut index: u16| {
            let slot = self.dimensions.iter().rev().fold(0, |slot, &length| {
                let subscript = index % length;
                index /= length;
                slot * length + subscript
            });
            self.data + slot * self.kind.size()
        })
    }

    /// Where the text of each of its strings is.
    pub(super) fn texts(&self, memory: Memory) -> Vec<Range<u16>> {
        self.elements().filter(|_| self.kind == Kind::String).map(|at| text(at, memory)).collect()
    }

    pub(super) fn read(&self, memory: Memory) -> Variable {
        let value = |at| match self.kind {
            Kind::Float => Value::from_five_bytes(memory.float(at).to_f64()),
            Kind::Integer => Value::Number((memory.word(at).swap_bytes() as i16).into()),
            Kind::String => {
                let codes: Vec<u8> = text(at, memory).map(|at| memory.byte(at)).collect();
                Value::from_codes(&codes, to_char)
            }
        };
        Variable {
            name: self.name.clone(),
            bounds: self.dimensions.iter().map(|&length| 0..=length - 1).collect(),
            values: self.elements().map(value).collect(),
        }
    }
}

/// The character that types a code, so that a string reads as a listing or a script would write it.
fn to_char(code: u8) -> Option<char> {
    static CHARACTERS: LazyLock<[Option<char>; 256]> = LazyLock::new(|| {
        std::array::from_fn(|code| {
            let character = CharacterSet::LowerCase.shown(screen_code(code as u8));
            (key_code(character) == Some(code as u8)).then_some(character)
        })
    });
    CHARACTERS[usize::from(code)]
}

fn text(descriptor: u16, memory: Memory) -> Range<u16> {
    let start = memory.word(descriptor + 1);
    start..start.saturating_add(memory.byte(descriptor).into())
}

pub(super) fn entries(memory: Memory<'_>) -> impl Iterator<Item = Entry> {
    let [variables, arrays, end] =
        [VARIABLES_START, ARRAYS_START, ARRAYS_END].map(|pointer| memory.get(pointer));
    let simple = (variables..arrays).step_by(SIMPLE_SIZE.into());
    let array_at =
        move |start| Entry::array(start, memory).filter(|array| array.addresses.end <= end);
    let arrays =
        std::iter::successors(array_at(arrays), move |array| array_at(array.addresses.end));
    simple.filter_map(move |start| Entry::simple(start, memory)).chain(arrays)
}

/// Only the first two characters of a name count.
pub(super) fn find(memory: Memory, name: &str, shape: Shape) -> Option<Entry> {
    let stem = name.trim_end_matches(['$', '%']);
    let name = stem.chars().take(2).collect::<String>().to_lowercase() + &name[stem.len()..];
    entries(memory).find(|entry| entry.name == name && entry.shape() == shape)
}
