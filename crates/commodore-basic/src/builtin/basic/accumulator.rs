//! The floating-point accumulator and its left operand, which live in the zero page.

use super::errors::{Error, OrRaise};
use super::text;
use crate::builtin::system::{Step, System, Yield};
use crate::costs::basic::{Formula, Work};
use crate::number::{Calculated, Characters, Float, MathError, Packed, Tally};
use crate::workspace::{ACCUMULATOR, LEFT_OPERAND, ROUNDING, SIGNS_DIFFER, STRING_FLAG};

impl Tally for System<'_> {
    #[inline]
    fn count_times(&mut self, work: Work, times: u32) {
        self.charge_times(work, times);
    }
}

/// The exponent, the mantissa from its high byte, and the sign.
pub(super) type Spread = [u8; 6];

#[inline]
pub(super) fn spread(number: Float) -> Spread {
    let [a, b, c, d] = number.mantissa.to_be_bytes();
    [number.exponent, a, b, c, d, if number.negative { 0xFF } else { 0 }]
}

#[inline]
fn gather([exponent, a, b, c, d, sign]: Spread, rounding: u8) -> Float {
    Float { exponent, mantissa: u32::from_be_bytes([a, b, c, d]), rounding, negative: sign >= 0x80 }
}

#[inline]
pub(super) fn get(system: &mut System) -> Float {
    gather(system.bytes_at(ACCUMULATOR.address), system.get(ROUNDING))
}

#[inline]
pub(super) fn set(system: &mut System, number: Float) {
    system.set_bytes_at(ACCUMULATOR.address, &spread(number));
    system.set(ROUNDING, number.rounding);
}

#[inline]
pub(super) fn left(system: &mut System) -> Float {
    gather(system.bytes_at(LEFT_OPERAND.address), 0)
}

#[inline]
pub(super) fn set_left(system: &mut System, number: Spread) {
    system.set_bytes_at(LEFT_OPERAND.address, &number);
    let sign = system.get(ACCUMULATOR.plus(5));
    system.set(SIGNS_DIFFER, sign ^ number[5]);
}

/// Replaces the accumulator by a function of itself.
#[inline]
pub(super) fn apply<'a>(
    system: &mut System<'a>,
    function: impl FnOnce(Float, &mut System<'a>) -> Calculated,
) -> Step<Float> {
    let result = function(get(system), system).or_raise(system)?;
    set(system, result);
    Ok(result)
}

/// Replaces the accumulator by a function of the left operand and itself.
#[inline]
pub(super) fn combine<'a>(
    system: &mut System<'a>,
    operation: impl FnOnce(Float, Float, &mut System<'a>) -> Calculated,
) -> Step {
    apply(system, |right, system| operation(left(system), right, system)).map(drop)
}

#[inline]
pub(super) fn load(system: &mut System, address: u16) {
    let number = Packed(system.bytes_at(address)).load(system);
    set(system, number);
}

/// Rounds the accumulator and stores it.
#[inline]
pub(super) fn store(system: &mut System, address: u16) -> Step {
    let number = apply(system, Float::stored)?;
    system.set_bytes_at(address, &number.pack().0);
    Ok(())
}

/// Makes a number from -32768 to 32767 the value.
pub(super) fn set_integer(system: &mut System, value: i16) {
    system.charge(Formula::SmallResult);
    system.set(STRING_FLAG, 0);
    let number = Float::from_i16(value, system);
    set(system, number);
}

pub(super) fn set_small(system: &mut System, value: i8) {
    let number = Float::from_i8(value, system);
    set(system, number);
}

/// The accumulator as a number from -32768 to 32767.
pub(super) fn integer(system: &mut System) -> Step<i16> {
    Ok(apply(system, Float::fixed_signed_word)?.mantissa as i16)
}

#[inline]
pub(super) fn holds_string(system: &mut System) -> bool {
    system.get(STRING_FLAG) >= 0x80
}

#[inline]
pub(super) fn require_type(system: &mut System, string: bool) -> Step {
    if holds_string(system) == string { Ok(()) } else { Error::TypeMismatch.raise(system) }
}

#[inline]
pub(super) fn require_number(system: &mut System) -> Step {
    require_type(system, false)
}

#[inline]
pub(super) fn require_string(system: &mut System) -> Step {
    require_type(system, true)
}

/// Reads a number from the text, starting with the character last read.
pub(super) fn parse(system: &mut System) -> Step {
    match Float::parse(system.cpu().a, system) {
        Ok(number) => set(system, number),
        Err(Unparsed::Math(error)) => return Error::from(error).raise(system),
        Err(Unparsed::Left(left)) => return Err(left),
    }
    Ok(())
}

/// Why a number was not read to its end.
pub(crate) enum Unparsed {
    Math(MathError),
    Left(Yield),
}

impl From<MathError> for Unparsed {
    fn from(error: MathError) -> Self {
        Self::Math(error)
    }
}

impl Characters for System<'_> {
    type Error = Unparsed;

    #[inline]
    fn next_character(&mut self) -> Result<u8, Unparsed> {
        text::advance(self).map_err(Unparsed::Left)
    }
}

/// Writes the accumulator out at an address, ending with a 0.
pub(super) fn write_numeral(system: &mut System, address: u16) -> Step {
    let number = get(system);
    let numeral = number.numeral(system).or_raise(system)?;
    set(system, number.abs());
    system.set_bytes_at(address, &numeral);
    system.write(address.wrapping_add(numeral.len() as u16), 0);
    Ok(())
}
