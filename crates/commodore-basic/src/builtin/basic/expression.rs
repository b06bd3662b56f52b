//! Expressions, by operator precedence.
//!
//! The stack holds the precedence of the operator whose right operand is being read, 0 if there is
//! none. Under it lie that operator's relational signs, its left operand, the address of its
//! routine and a return address: with the precedence before it, twelve bytes a level.

use super::errors::Error;
use super::operand::{self, Operand};
use super::{accumulator, strings, text};
use crate::builtin::system::{Step, System};
use crate::builtin::traps::Trap;
use crate::costs::basic::Formula;
use crate::number::Float;
use crate::token::Token;
use crate::workspace::{RELATIONS, STRING_FLAG, WAITING_OPERATOR, WANTED_RELATIONS, rom};

pub(super) const TRAPS: &[Trap] = &[
    Trap::new(0xA3FB, "require A words of stack", |system| {
        let bytes = system.cpu().a.saturating_mul(2);
        require_stack(system, bytes.saturating_sub(2))
    }),
    Trap::new(0xAD8F, "require string", accumulator::require_string),
    Trap::new(0xAD90, "require type in carry", |system| {
        let string = system.cpu().p.carry();
        accumulator::require_type(system, string)
    }),
    Trap::new(0xAD9E, "evaluate expression", evaluate),
    Trap::new(0xADB8, "expression: operator", |system| run(system, Stage::Operator)),
    Trap::new(OPERAND_READ, "expression: operand read", |system| {
        system.set(RELATIONS, 0);
        run(system, Stage::Operator)
    }),
    Trap::new(OPERATOR_APPLIED, "expression: operator applied", |system| {
        run(system, Stage::Applied)
    }),
    Trap::new(ADDED_STRING_READ, "expression: join", |system| {
        strings::join(system)?;
        run(system, Stage::Operator)
    }),
    NUMBER,
    REQUIRE_NUMBER,
];

const OPERAND_READ: u16 = 0xADB4;
const OPERATOR_APPLIED: u16 = 0xADFD;
const ADDED_STRING_READ: u16 = 0xB646;

/// An operator, as the offset of its row in [`rom::OPERATORS`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Operator(u8);

impl Operator {
    const ROW: u8 = 3;
    const PLUS: Self = Self(0);
    pub(super) const NEGATE: Self = Self(7 * Self::ROW);
    pub(super) const NOT: Self = Self(8 * Self::ROW);
    const COMPARE: Self = Self(9 * Self::ROW);
    const NONE: u8 = 0xFF;
    const COMPARISON_PRECEDENCE: u8 = 0x64;

    fn from_token(token: u8) -> Option<Self> {
        let is_binary = (Token::Plus.byte()..=Token::Or.byte()).contains(&token);
        is_binary.then(|| Self((token - Token::Plus.byte()) * Self::ROW))
    }

    fn precedence(self, system: &mut System) -> u8 {
        system.get(rom::OPERATORS.plus(self.0))
    }
}

/// What the evaluator does next.
#[derive(Clone, Copy)]
enum Stage {
    Operand,
    Operator,
    /// An operator has been applied, and [`WAITING_OPERATOR`] may now have its turn.
    Applied,
    Done,
}

/// Fails unless so many bytes can be pushed with a margin left for interrupts.
#[inline]
pub(super) fn require_stack(system: &mut System, bytes: u8) -> Step {
    const MARGIN: u8 = 0x40;
    if system.cpu().s < MARGIN.saturating_add(bytes) {
        return Error::OutOfMemory.raise(system);
    }
    Ok(())
}

pub(super) const NUMBER: Trap = Trap::new(0xAD8A, "evaluate number", number);
const REQUIRE_NUMBER: Trap = Trap::new(0xAD8D, "require number", accumulator::require_number);

/// Evaluates an expression that must be numeric.
pub(super) fn number(system: &mut System) -> Step {
    system.charge(Formula::Numeric);
    system.then(evaluate, REQUIRE_NUMBER)
}

/// Evaluates the expression at the text pointer into the accumulator.
pub(super) fn evaluate(system: &mut System) -> Step {
    system.charge(Formula::Expression);
    text::step_back(system);
    system.push(0);
    run(system, Stage::Operand)
}

/// Goes on after a prefix operator that was found outside the evaluator's own loop.
pub(super) fn resume_with_prefix(system: &mut System, operator: Operator) -> Step {
    if system.pull_return() != OPERAND_READ {
        return Error::TypeMismatch.raise(system);
    }
    let stage = defer(system, operator)?;
    run(system, stage)
}

fn run(system: &mut System, mut stage: Stage) -> Step {
    loop {
        stage = match stage {
            Stage::Operand => read_operand(system)?,
            Stage::Operator => read_operator(system)?,
            Stage::Applied => {
                let waiting = system.get(WAITING_OPERATOR);
                let operator = (waiting < 0x80).then_some(Operator(waiting));
                let earlier = system.pull();
                settle(system, earlier, operator)?
            }
            Stage::Done => return Ok(()),
        };
    }
}

#[inline]
fn read_operand(system: &mut System) -> Step<Stage> {
    require_stack(system, 2)?;
    match system.nested(OPERAND_READ, operand::read)? {
        Operand::Value => {
            system.set(RELATIONS, 0);
            Ok(Stage::Operator)
        }
        Operand::Prefix(operator) => defer(system, operator),
    }
}

#[inline]
fn read_operator(system: &mut System) -> Step<Stage> {
    let mut character = text::current(system)?;
    let mut relations = system.get(RELATIONS);
    while (Token::Greater.byte()..=Token::Less.byte()).contains(&character) {
        let sign = 1 << (character - Token::Greater.byte());
        if relations & sign != 0 {
            return Error::Syntax.raise(system);
        }
        system.charge(Formula::RelationSign);
        relations |= sign;
        character = text::advance(system)?;
    }
    let operator = if relations == 0 {
        Operator::from_token(character)
    } else {
        // The left operand's type is noted with the signs, and it passes for a number until then.
        system.charge(Formula::Relation);
        let flag = system.get(STRING_FLAG);
        system.set(STRING_FLAG, flag >> 1);
        system.set(RELATIONS, relations << 1 | flag & 1);
        text::step_back(system);
        Some(Operator::COMPARE)
    };
    if operator == Some(Operator::PLUS) && accumulator::holds_string(system) {
        return add_string(system);
    }

    let earlier = system.pull();
    let is_for_earlier = operator.is_none_or(|operator| earlier >= operator.precedence(system));
    if !is_for_earlier || earlier != 0 && earlier != Operator::COMPARISON_PRECEDENCE {
        accumulator::require_number(system)?;
    }
    settle(system, earlier, operator)
}

/// Joining binds tighter than anything, so it never waits.
fn add_string(system: &mut System) -> Step<Stage> {
    strings::push_value(system);
    match system.nested(ADDED_STRING_READ, operand::read)? {
        Operand::Value => strings::join(system).map(|()| Stage::Operator),
        // The original loses its place on the stack and crashes.
        Operand::Prefix(_) => Error::TypeMismatch.raise(system),
    }
}

/// Gives the accumulator to whichever binds tighter: the operator before it or the one after it.
#[inline]
fn settle(system: &mut System, earlier: u8, later: Option<Operator>) -> Step<Stage> {
    match later {
        Some(operator) if operator.precedence(system) > earlier => {
            system.charge(Formula::Operator);
            system.push(earlier);
            defer(system, operator)
        }
        Some(Operator(waiting)) => {
            system.charge(Formula::ReducedEarly);
            apply_earlier(system, waiting)
        }
        None if earlier == 0 => Ok(Stage::Done),
        None => {
            system.charge(Formula::Reduced);
            apply_earlier(system, Operator::NONE)
        }
    }
}

/// Stacks an operator, with the accumulator as its left operand.
fn defer(system: &mut System, operator: Operator) -> Step<Stage> {
    system.push_return(OPERATOR_APPLIED);
    let [precedence, routine @ ..] = system.bytes_at::<3>(rom::OPERATORS.plus(operator.0).address);
    system.push_bytes(routine);
    let left = accumulator::apply(system, Float::rounded)?;
    system.push_bytes(accumulator::spread(left));
    let relations = system.get(RELATIONS);
    system.push(relations);
    system.push(precedence);
    Ok(Stage::Operand)
}

fn apply_earlier(system: &mut System, waiting: u8) -> Step<Stage> {
    system.set(WAITING_OPERATOR, waiting);
    let relations = system.pull();
    system.set(WANTED_RELATIONS, relations >> 1);
    let left = system.pull_bytes();
    accumulator::set_left(system, left);
    let exponent = accumulator::get(system).exponent;
    system.load_a(exponent);
    system.cpu().p.set_carry(relations & 1 == 1);
    let routine = system.pull_return();
    system.enter(routine)?;
    // Anything but the expected return address means that the stack has been tampered with.
    match system.pull_return() {
        OPERATOR_APPLIED => Ok(Stage::Applied),
        elsewhere => system.jump(elsewhere),
    }
}
