//! The terms of an expression: literals, variables, brackets and calls.

use super::errors::Error;
use super::expression::{self, Operator};
use super::variables::Name;
use super::{accumulator, clock, files, functions, strings, text, user_functions, variables};
use crate::builtin::system::{Step, System};
use crate::builtin::traps::Trap;
use crate::costs::basic::Formula;
use crate::token::{PI, Token};
use crate::workspace::{
    INTEGER_FLAG, OPERAND_VECTOR, ROUNDING, STRING_FLAG, STRING_VALUE, TEXT_POINTER, rom,
};

pub(super) const TRAPS: &[Trap] = &[
    Trap::new(0xAE83, "read operand", |system| {
        let operand = read(system)?;
        hand_over(system, operand)
    }),
    Trap::new(0xAEBD, "read string literal", string_literal),
    Trap::new(0xAEF1, "evaluate in brackets", bracketed),
    Trap::new(0xAEF4, "evaluate up to )", |system| {
        system.then(expression::evaluate, text::EXPECT_CLOSING_BRACKET)
    }),
    Trap::new(0xAF28, "read variable", variable),
    FETCH,
    FETCHED,
    VARIABLE_FOUND,
];

/// What stood where an operand was due.
pub(super) enum Operand {
    /// It is in the accumulator.
    Value,
    /// An operator, whose own operand follows.
    Prefix(Operator),
}

/// Reads the operand after the text pointer, by way of its vector.
#[inline]
pub(super) fn read(system: &mut System) -> Step<Operand> {
    if system.leads_to(OPERAND_VECTOR, &FETCH) {
        fetch(system)
    } else {
        system.jump_through(OPERAND_VECTOR)
    }
}

const FETCH: Trap = Trap::new(0xAE86, "fetch operand", |system| {
    let operand = fetch(system)?;
    hand_over(system, operand)
});

const FETCHED: Trap = Trap::new(0xAE8D, "operand starting with A", |system| {
    let operand = classify(system)?;
    hand_over(system, operand)
});

fn hand_over(system: &mut System, operand: Operand) -> Step {
    match operand {
        Operand::Value => Ok(()),
        Operand::Prefix(operator) => expression::resume_with_prefix(system, operator),
    }
}

#[inline]
fn fetch(system: &mut System) -> Step<Operand> {
    system.set(STRING_FLAG, 0);
    text::advance_resumably(system, FETCHED.address)?;
    classify(system)
}

fn classify(system: &mut System) -> Step<Operand> {
    let first = system.cpu().a;
    if text::is_at_digit(system) {
        system.charge(Formula::Literal);
        accumulator::parse(system)?;
    } else if first.is_ascii_uppercase() {
        variable(system)?;
    } else {
        return symbol(system, first);
    }
    Ok(Operand::Value)
}

fn symbol(system: &mut System, first: u8) -> Step<Operand> {
    system.charge(Formula::Symbol);
    let prefix = |system: &mut System, operator| {
        system.charge(Formula::Prefix);
        Ok(Operand::Prefix(operator))
    };
    match (first, Token::from_byte(first)) {
        (_, Some(Token::Minus)) => return prefix(system, Operator::NEGATE),
        (_, Some(Token::Not)) => return prefix(system, Operator::NOT),
        (_, Some(Token::Plus)) => return system.later(FETCH),
        (_, Some(Token::Fn)) => user_functions::call(system),
        (_, Some(token)) if token.is_function() => functions::call(system, token),
        (b'.', _) => accumulator::parse(system),
        (b'"', _) => string_literal(system),
        (b'(', _) => bracketed(system),
        (PI, _) => {
            accumulator::load(system, rom::PI);
            text::advance(system).map(drop)
        }
        _ => Error::Syntax.raise(system),
    }?;
    Ok(Operand::Value)
}

/// Reads the string whose opening quote is at the text pointer.
pub(super) fn string_literal(system: &mut System) -> Step {
    let start = system.get(TEXT_POINTER).wrapping_add(1);
    let end = strings::literal(system, start, strings::QUOTED)?;
    system.set(TEXT_POINTER, end);
    Ok(())
}

pub(super) fn bracketed(system: &mut System) -> Step {
    system.charge(Formula::Brackets);
    text::expect(system, b'(')?;
    system.then(expression::evaluate, text::EXPECT_CLOSING_BRACKET)
}

fn variable(system: &mut System) -> Step {
    system.then(variables::locate_if_present, VARIABLE_FOUND)
}

const VARIABLE_FOUND: Trap = Trap::new(0xAF2B, "value of variable at AY", |system| {
    let address = system.ay();
    let reserved = (address == rom::NOTHING).then(|| Name::last_read(system));
    if accumulator::holds_string(system) {
        system.charge(Formula::StringVariable);
        system.set(STRING_VALUE, address);
        system.set(ROUNDING, 0);
        if reserved == Some(Name::CLOCK_TEXT) {
            return system.later(clock::READ_AS_TEXT);
        }
    } else if system.get(INTEGER_FLAG) >= 0x80 {
        system.charge(Formula::IntegerVariable);
        let value = i16::from_be_bytes(system.bytes_at(address));
        accumulator::set_integer(system, value);
    } else {
        system.charge(Formula::Variable);
        match reserved {
            Some(Name::CLOCK) => return system.later(clock::READ),
            Some(Name::STATUS) => {
                let status = files::status(system);
                accumulator::set_small(system, status as i8);
            }
            _ => accumulator::load(system, address),
        }
    }
    Ok(())
});
