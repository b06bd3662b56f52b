//! The writes that change a variable.

use machine::{AssignmentError, Patch, Shape, Value};

use super::Memory;
use super::variables::{Entry, Kind, find};
use crate::address::Address;
use crate::charset::from_char;
use crate::number::Number;
use crate::sysvar::{STKEND, VARS};

/// The system variables from `VARS` to `STKEND`, which follow what they point at when it moves.
const MOVING_POINTERS: u16 = 14;
/// What BASIC leaves free under the machine stack.
const STACK_MARGIN: u16 = 80;

pub(super) fn patches(
    memory: Memory,
    name: &str,
    element: Option<usize>,
    value: &Value,
) -> Result<Vec<Patch>, AssignmentError> {
    let shape = if element.is_some() { Shape::Array } else { Shape::Simple };
    let entry = find(memory, name, shape).ok_or(AssignmentError::Missing)?;
    let at = entry.elements().nth(element.unwrap_or(0)).ok_or(AssignmentError::Missing)?;
    let bytes = match entry.kind {
        Kind::String => return replace_string(memory, &entry, &value.codes(from_char)?),
        Kind::Characters => {
            let mut codes = value.codes(from_char)?;
            if codes.len() > entry.element_size.into() {
                return Err(AssignmentError::TooBig);
            }
            codes.resize(entry.element_size.into(), b' ');
            codes
        }
        _ => Number::from_f64(value.number()?).ok_or(AssignmentError::TooBig)?.to_bytes().to_vec(),
    };
    Ok(vec![Patch { address: at.0, bytes }])
}

/// Moves all that lies above a string to fit its new text.
fn replace_string(
    memory: Memory,
    entry: &Entry,
    codes: &[u8],
) -> Result<Vec<Patch>, AssignmentError> {
    let length = u16::try_from(codes.len()).map_err(|_| AssignmentError::TooBig)?;
    let above = memory.pointer(STKEND).0.checked_sub(entry.end.0).ok_or(AssignmentError::NoRoom)?;
    let needed: u32 = [entry.data.0, length, above, STACK_MARGIN].map(u32::from).iter().sum();
    if length > entry.element_size && needed > memory.0.stack_pointer().into() {
        return Err(AssignmentError::NoRoom);
    }
    let moved = |index| {
        let old = Address(memory.word(VARS.address() + 2 * index));
        let new = if old >= entry.end { old - entry.element_size + length } else { old };
        new.0.to_le_bytes()
    };
    let pointers = (0..MOVING_POINTERS).flat_map(moved).collect();
    let bytes = [&length.to_le_bytes(), codes, &memory.bytes(entry.end, above)].concat();
    Ok(vec![
        Patch { address: (entry.start + 1).0, bytes },
        Patch { address: VARS.address().0, bytes: pointers },
    ])
}
