//! The variables area.

use std::cmp::Reverse;

use machine::{LineNumber, Loop, Shape, Value, Variable};

use super::Memory;
use crate::address::Address;
use crate::charset::to_char;
use crate::sysvar::{E_LINE, VARS};

const NUMBER_SIZE: u16 = 5;
/// A value, a limit, a step, and the line and statement to loop to.
const LOOP_SIZE: u16 = 3 * NUMBER_SIZE + 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Number,
    Loop,
    String,
    Numbers,
    /// An array of characters, whose last dimension is the length of its strings.
    Characters,
}

/// Where one variable or array lies.
pub(super) struct Entry {
    pub(super) name: String,
    pub(super) kind: Kind,
    pub(super) start: Address,
    /// The first element.
    pub(super) data: Address,
    pub(super) end: Address,
    /// Of an array of strings, all but the last.
    dimensions: Vec<u16>,
    pub(super) element_size: u16,
}

impl Entry {
    fn at(start: Address, memory: Memory) -> Option<Self> {
        let first = memory.byte(start);
        let mut name = char::from(first & 0x1F | 0x60).to_string();
        let mut data = start + 1;
        let kind = match first >> 5 {
            _ if first & 0x1F == 0 => return None,
            0b010 => Kind::String,
            0b011 => Kind::Number,
            0b100 => Kind::Numbers,
            0b101 => {
                data += read_rest_of_name(&mut name, data, memory)?;
                Kind::Number
            }
            0b110 => Kind::Characters,
            0b111 => Kind::Loop,
            _ => return None,
        };
        let length = match kind {
            Kind::Number => NUMBER_SIZE,
            Kind::Loop => LOOP_SIZE,
            Kind::String | Kind::Numbers | Kind::Characters => {
                data += 2;
                memory.word(start + 1)
            }
        };
        let end = Address(data.0.checked_add(length)?);
        let mut dimensions = Vec::new();
        if matches!(kind, Kind::Numbers | Kind::Characters) {
            let count = u16::from(memory.byte(data));
            dimensions = (0..count).map(|index| memory.word(data + 1 + 2 * index)).collect();
            data += 1 + 2 * count;
        }
        let element_size = match kind {
            Kind::String => length,
            Kind::Characters => dimensions.pop()?,
            _ => NUMBER_SIZE,
        };
        let entry = Self { name, kind, start, data, end, dimensions, element_size };
        let size =
            (entry.dimensions.iter()).try_fold(element_size, |size, &n| size.checked_mul(n))?;
        let is_whole = start < data && data <= end && size <= end - data;
        let has_elements = size > 0 || kind == Kind::String;
        (is_whole && has_elements).then(|| entry.with_type_in_name())
    }

    fn with_type_in_name(mut self) -> Self {
        self.name.extend(self.holds_text().then_some('$'));
        self
    }

    pub(super) fn holds_text(&self) -> bool {
        matches!(self.kind, Kind::String | Kind::Characters)
    }

    pub(super) fn shape(&self) -> Shape {
        if self.dimensions.is_empty() { Shape::Simple } else { Shape::Array }
    }

    /// The address of each element.
    pub(super) fn elements(&self) -> impl Iterator<Item = Address> {
        (0..self.dimensions.iter().product())
            .map(|index: u16| self.data + index * self.element_size)
    }

    pub(super) fn read(&self, memory: Memory) -> Variable {
        let value = |at| {
            if self.holds_text() {
                Value::from_codes(&memory.bytes(at, self.element_size), to_char)
            } else {
                Value::from_five_bytes(memory.number(at))
            }
        };
        Variable {
            name: self.name.clone(),
            bounds: self.dimensions.iter().map(|&last| 1..=last).collect(),
            values: self.elements().map(value).collect(),
        }
    }
}

/// Adds the characters after a long name's first, of which the last has bit 7 set, and counts them.
fn read_rest_of_name(name: &mut String, from: Address, memory: Memory) -> Option<u16> {
    let length = (0..=u16::MAX - from.0).find(|&offset| memory.byte(from + offset) >= 0x80)? + 1;
    name.extend(
        memory.bytes(from, length).into_iter().map(|code| to_char(code & 0x7F).unwrap_or('?')),
    );
    Some(length)
}

pub(super) fn entries(memory: Memory<'_>) -> impl Iterator<Item = Entry> {
    let limit = memory.pointer(E_LINE);
    let entry_at = move |start| Entry::at(start, memory).filter(|entry| entry.end <= limit);
    std::iter::successors(entry_at(memory.pointer(VARS)), move |entry| entry_at(entry.end))
}

pub(super) fn find(memory: Memory, name: &str, shape: Shape) -> Option<Entry> {
    entries(memory).find(|entry| entry.name.eq_ignore_ascii_case(name) && entry.shape() == shape)
}

/// There is no stack of loops: one is in progress while its variable has not passed its limit.
pub(super) fn loops(memory: Memory) -> Vec<Loop> {
    let in_progress = |entry: Entry| {
        let [value, limit, step] = [0, 1, 2].map(|n| memory.number(entry.data + n * NUMBER_SIZE));
        let line = LineNumber(memory.word(entry.end - 3));
        let finished = if step < 0.0 { value < limit } else { value > limit };
        let [limit, step] = [limit, step].map(Value::from_five_bytes);
        let statement = memory.byte(entry.end - 1);
        (!finished).then_some((statement, Loop { variable: entry.name, limit, step, line }))
    };
    let mut loops: Vec<_> =
        entries(memory).filter(|entry| entry.kind == Kind::Loop).filter_map(in_progress).collect();
    loops.sort_by_key(|(statement, each)| Reverse((each.line, *statement)));
    loops.into_iter().map(|(_, each)| each).collect()
}
