//! Reading a number that is written in decimal, or in binary after `BIN`.

use super::{Number, Outcome, Untimed, Work};
use crate::costs::Arithmetic::*;
use crate::report::Report;
use crate::token::Token;

/// Text that a number is read from. It also takes note of the work.
pub(crate) trait Digits: Work {
    /// The character that has been reached.
    fn current(&mut self) -> u8;
    /// Moves to the very next character.
    fn advance(&mut self);
    /// Moves to the next character that is not a space or a control.
    fn next(&mut self);
}

/// Reads the number that starts at the current character, and stops at the one after it.
///
/// Digits after the point are weighed by repeated division, so the result is often not the nearest
/// number; listings depend on which one it is.
pub(crate) fn read_decimal(text: &mut impl Digits) -> Outcome {
    if text.current() == Token::Bin.byte() {
        return read_binary(text);
    }
    let has_whole_part = text.current() != b'.';
    let mut value = if has_whole_part { read_whole(text)? } else { Number::ZERO };
    if text.current() == b'.' {
        text.next();
        if !has_whole_part && digit(text).is_none() {
            return Err(Report::Nonsense);
        }
        text.did(FractionRead);
        let mut weight = Number::ONE;
        while let Some(digit) = digit(text) {
            text.did(FractionDigitRead);
            weight = weight.divide(Number::TEN, text)?;
            value = value.add(digit.multiply(weight, text)?, text)?;
            text.next();
        }
    }
    if text.current().eq_ignore_ascii_case(&b'e') {
        value = value.scale(read_exponent(text)?, text)?;
    }
    Ok(value)
}

/// Reads a run of digits, which a space ends.
fn read_whole(text: &mut impl Digits) -> Outcome {
    text.did(WholeNumberRead);
    let mut value = Number::ZERO;
    while let Some(digit) = digit(text) {
        text.did(WholeDigitRead);
        value = digit.add(value.multiply(Number::TEN, text)?, text)?;
        text.advance();
    }
    Ok(value)
}

fn read_exponent(text: &mut impl Digits) -> Result<i8, Report> {
    text.did(ExponentRead);
    text.next();
    let sign = text.current();
    if matches!(sign, b'+' | b'-') {
        text.next();
    }
    digit(text).ok_or(Report::Nonsense)?;
    let size = read_whole(text)?.round(text)?.and_then(|size| i8::try_from(size.magnitude).ok());
    size.map(|size| if sign == b'-' { -size } else { size }).ok_or(Report::NumberTooBig)
}

fn read_binary(text: &mut impl Digits) -> Outcome {
    let mut value = 0u16;
    loop {
        text.did(BinaryDigitRead);
        text.next();
        let bit @ (b'0' | b'1') = text.current() else { return Ok(value.into()) };
        value = value.checked_mul(2).ok_or(Report::NumberTooBig)? | u16::from(bit - b'0');
    }
}

fn digit(text: &mut impl Digits) -> Option<Number> {
    let character = text.current();
    character.is_ascii_digit().then(|| (character - b'0').into())
}

/// The value that the editor hides after a literal, which must be all of `text`.
pub(crate) fn parse_decimal(text: &[u8]) -> Outcome {
    let mut literal = Literal(text);
    let value = read_decimal(&mut literal)?;
    let is_whole = !text.is_empty() && literal.0.trim_ascii_start().is_empty();
    if is_whole { Ok(value) } else { Err(Report::Nonsense) }
}

/// What is left of a literal in the host's memory.
struct Literal<'a>(&'a [u8]);

impl Work for Literal<'_> {
    fn did_times(&mut self, cause: crate::costs::Arithmetic, times: u32) {
        Untimed.did_times(cause, times);
    }
}

impl Digits for Literal<'_> {
    fn current(&mut self) -> u8 {
        self.0.first().copied().unwrap_or_default()
    }

    fn advance(&mut self) {
        self.0 = self.0.get(1..).unwrap_or_default();
    }

    fn next(&mut self) {
        self.advance();
        while self.current() == b' ' {
            self.advance();
        }
    }
}
