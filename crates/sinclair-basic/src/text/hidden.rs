//! The five bytes that the editor hides after each number and each `DEF FN` parameter.

use machine::listing::text::{Line, SourceLine};
use machine::listing::{Diagnostic, Diagnostics};

use super::scan::{Holds, Scanned};
use crate::number::{Number, parse_decimal};
use crate::token::{ENTER, NUMBER_MARK};

/// No longer run of digits is worth the machine's slow arithmetic.
const LONGEST_NUMBER: usize = 200;

/// What the machine makes of a decimal literal; none if it is too big.
pub(super) fn decimal(digits: &[u8]) -> Option<[u8; 5]> {
    (digits.len() <= LONGEST_NUMBER).then(|| parse_decimal(digits).ok())?.map(Number::to_bytes)
}

/// What the machine makes of the digits after `BIN`; none if they are too many.
pub(super) fn binary(digits: &[u8]) -> Option<[u8; 5]> {
    let shift_in = |value: u16, digit: &u8| Some(value.checked_mul(2)? + u16::from(digit & 1));
    digits.iter().try_fold(0, shift_in).map(|value| Number::from(value).to_bytes())
}

/// What lies in a parameter's place until the function is called: the editor opens the gap
/// without clearing it. `typed` is the line from the parameter's last character on.
pub(super) fn placeholder(typed: impl Iterator<Item = u8>) -> [u8; 5] {
    let mut old = [0; 6];
    old.iter_mut().zip(typed.chain([ENTER, 0x80])).for_each(|(old, byte)| *old = byte);
    [old[2], old[3], old[4], old[5], old[0]]
}

/// The line as it is stored in a program.
pub(super) fn store(source: &SourceLine, scanned: Scanned, out: &mut Diagnostics) -> Line {
    for (character, span, is_in_remark) in scanned.unknown {
        let message = format!("the Spectrum has no character {character:?}, so `?` is stored");
        let diagnose = if is_in_remark { Diagnostic::warning } else { Diagnostic::error };
        out.push(diagnose(span, message));
    }
    for span in scanned.stray_values {
        out.push(Diagnostic::error(span, "this hidden value follows no number, and is left out"));
    }

    let mut line = Line::new(source);
    let typed = |from: usize| scanned.bytes[from..].iter().map(|&(byte, _)| byte);
    let mut slots = scanned.slots.iter().peekable();
    for (index, (byte, span)) in scanned.bytes.iter().enumerate() {
        line.push(*byte, span.clone());
        while let Some(slot) = slots.next_if(|slot| slot.after.end == index + 1) {
            let digits: Vec<u8> = typed(slot.after.start).take(slot.after.len()).collect();
            let value = match slot.holds {
                Holds::Decimal => decimal(&digits),
                Holds::Binary => binary(&digits),
                Holds::Parameter => Some(placeholder(typed(index))),
                Holds::Given(value) => Some(value),
            };
            if value.is_none() {
                let start = scanned.bytes[slot.after.start].1.start;
                out.push(Diagnostic::error(start..span.end, "this number is too big"));
            }
            for byte in [NUMBER_MARK].into_iter().chain(value.unwrap_or_default()) {
                line.push(byte, span.clone());
            }
        }
    }
    line
}
