//! The whole numbers that statements take: bytes, addresses and subscripts.

use super::errors::Error;
use super::{accumulator, expression, text};
use crate::builtin::system::{Step, System};
use crate::builtin::traps::Trap;
use crate::costs::basic::Formula;
use crate::number::Float;
use crate::workspace::WORD;

pub(super) const TRAPS: &[Trap] = &[
    Trap::new(0xB1B2, "read next subscript", next_subscript),
    Trap::new(0xB1B5, "read subscript", |system| system.then(expression::evaluate, TO_SUBSCRIPT)),
    Trap::new(0xB79B, "read next byte", next_byte),
    Trap::new(0xB79E, "read byte", byte),
    Trap::new(0xB7EB, "read address and byte", address_and_byte),
    Trap::new(0xB7F1, "read comma and byte", comma_and_byte),
    Trap::new(0xB7F7, "accumulator to address", |system| to_address(system).map(drop)),
    TO_SUBSCRIPT,
    TO_BYTE,
    ADDRESS_READ,
];

/// Reads a number from 0 to 32767, after the current character, into the accumulator's low bytes.
pub(super) fn next_subscript(system: &mut System) -> Step {
    text::advance(system)?;
    system.then(expression::evaluate, TO_SUBSCRIPT)
}

const TO_SUBSCRIPT: Trap =
    Trap::new(0xB1B8, "accumulator to subscript", |system| to_natural(system).map(drop));

fn to_natural(system: &mut System) -> Step<i16> {
    accumulator::require_number(system)?;
    if accumulator::get(system).negative {
        return Error::IllegalQuantity.raise(system);
    }
    accumulator::integer(system)
}

/// Reads a number from 0 to 255 into X, and the character after it.
pub(super) fn byte(system: &mut System) -> Step {
    system.then(expression::number, TO_BYTE)
}

pub(super) fn next_byte(system: &mut System) -> Step {
    text::advance(system)?;
    byte(system)
}

pub(super) fn comma_and_byte(system: &mut System) -> Step {
    text::expect(system, b',')?;
    byte(system)
}

const TO_BYTE: Trap = Trap::new(0xB7A1, "accumulator to byte", |system| to_byte(system).map(drop));

pub(super) fn to_byte(system: &mut System) -> Step<u8> {
    system.charge(Formula::Byte);
    let Ok(byte) = u8::try_from(to_natural(system)?) else {
        return Error::IllegalQuantity.raise(system);
    };
    (system.cpu().x, system.cpu().y) = (byte, 0);
    text::current(system)?;
    Ok(byte)
}

/// Reads an address into [`WORD`], then a comma and a [`byte`].
pub(super) fn address_and_byte(system: &mut System) -> Step {
    system.then(expression::number, ADDRESS_READ)
}

const ADDRESS_READ: Trap = Trap::new(0xB7EE, "address, then comma and byte", |system| {
    to_address(system)?;
    comma_and_byte(system)
});

/// The accumulator as a number from 0 to 65535.
pub(super) fn address(system: &mut System) -> Step<u16> {
    system.charge(Formula::Address);
    Ok(accumulator::apply(system, Float::fixed_word)?.mantissa as u16)
}

/// Leaves the [`address`] in [`WORD`], and in Y (low) and A (high).
pub(super) fn to_address(system: &mut System) -> Step<u16> {
    let address = address(system)?;
    system.set(WORD, address);
    let [low, high] = address.to_le_bytes();
    system.cpu().a = high;
    system.cpu().y = low;
    system.test(low);
    Ok(address)
}
