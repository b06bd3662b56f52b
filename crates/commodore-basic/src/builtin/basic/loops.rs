//! `FOR` and `NEXT`, and their frames on the stack.

use super::errors::{Error, OrRaise};
use super::{accumulator, assignment, expression, statement, text, variables};
use crate::builtin::system::{Step, System};
use crate::builtin::traps::Trap;
use crate::costs::basic::Flow;
use crate::number::{Float, ONE, Packed};
use crate::token::Token;
use crate::workspace::{CURRENT_LINE, PLAIN_NAME_ONLY, TARGET, TEXT_POINTER};

pub(super) const TRAPS: &[Trap] = &[
    Trap::new(0xA38A, "find FOR frame", find_for_machine_code),
    Trap::new(0xA742, "FOR", |system| {
        system.set(PLAIN_NAME_ONLY, 0x80);
        system.then(assignment::assign, STARTED)
    }),
    Trap::new(0xAD1E, "NEXT", next),
    STARTED,
    LIMIT_KNOWN,
    STEP_KNOWN,
    NEXT_NAMED,
    VARIABLE_KNOWN,
];

/// A place on the stack, as the stack pointer that would have it on top.
#[derive(Clone, Copy)]
struct Frame(u8);

impl Frame {
    const SIZE: u8 = 18;
    const VARIABLE: u16 = 1;
    /// Its size, without the sign.
    const STEP: u16 = 3;
    /// -1, 0 or 1.
    const DIRECTION: u16 = 8;
    const LIMIT: u16 = 9;
    const LINE: u16 = 14;
    /// With its high byte first.
    const TEXT: u16 = 16;

    /// What lies under so many return addresses.
    fn under(system: &mut System, returns: u8) -> Self {
        Self(system.cpu().s.wrapping_add(2 * returns))
    }

    fn field(self, offset: u16) -> u16 {
        0x0101 + u16::from(self.0) + offset
    }

    /// From here down, the loop that is wanted, or else the first thing that is not a loop.
    fn find(mut self, system: &mut System, is_wanted: impl Fn(u16) -> bool) -> Result<Self, Self> {
        while system.read(self.field(0)) == Token::For.byte() {
            if is_wanted(system.word_at(self.field(Self::VARIABLE))) {
                return Ok(self);
            }
            system.charge(Flow::FramePassed);
            self.0 = self.0.checked_add(Self::SIZE).ok_or(self)?;
        }
        Err(self)
    }

    /// The loop of the [`TARGET`] variable, or the innermost if that is in the zero page.
    fn find_target(self, system: &mut System) -> Result<Self, Self> {
        let target = system.get(TARGET);
        let frame = self.find(system, |variable| target < 0x100 || variable == target)?;
        let variable = system.word_at(frame.field(Self::VARIABLE));
        system.set(TARGET, variable);
        Ok(frame)
    }

    /// Takes it, and all above it, off the stack.
    fn discard(self, system: &mut System) {
        system.cpu().s = self.0.wrapping_add(Self::SIZE);
    }
}

/// Unwinds the statement's return address and the loops under it.
pub(super) fn abandon_all(system: &mut System) {
    let (Ok(Frame(top)) | Err(Frame(top))) = Frame::under(system, 1).find(system, |_| false);
    system.cpu().s = top;
}

fn find_for_machine_code(system: &mut System) -> Step {
    let found = Frame::under(system, 2).find_target(system);
    let (Ok(frame) | Err(frame)) = found;
    system.cpu().x = frame.0;
    system.cpu().a = system.read(frame.field(0));
    system.cpu().p.set_zero(found.is_ok());
    system.cpu().p.set_carry(found.is_ok());
    Ok(())
}

const STARTED: Trap = Trap::new(0xA749, "FOR: limit", |system| {
    system.charge(Flow::For);
    match Frame::under(system, 1).find_target(system) {
        Ok(earlier) => {
            system.charge(Flow::ForReplaced);
            earlier.discard(system);
        }
        Err(_) => drop(system.pull_return()),
    }
    expression::require_stack(system, Frame::SIZE)?;
    let rest_of_statement = text::distance_to(system, b':')?;
    let body = system.get(TEXT_POINTER).wrapping_add(rest_of_statement.into());
    system.push_bytes(body.to_be_bytes());
    let line = system.get(CURRENT_LINE);
    system.push_word(line);
    text::expect(system, Token::To.byte())?;
    accumulator::require_number(system)?;
    system.then(expression::number, LIMIT_KNOWN)
});

const LIMIT_KNOWN: Trap = Trap::new(0xA778, "FOR: step", |system| {
    // The sign is packed in before rounding, so a carry out of the mantissa lands on it.
    let limit = accumulator::get(system);
    let Packed([_, mantissa @ ..]) = limit.pack();
    let limit = Float { mantissa: u32::from_be_bytes(mantissa), ..limit };
    let [limit @ .., _] = accumulator::spread(limit.rounded(system).or_raise(system)?);
    system.push_bytes(limit);
    let one = ONE.load(system);
    accumulator::set(system, one);
    if text::current(system)? != Token::Step.byte() {
        return enter_loop(system);
    }
    system.charge(Flow::ForStep);
    text::advance(system)?;
    system.then(expression::number, STEP_KNOWN)
});

const STEP_KNOWN: Trap = Trap::new(0xA79F, "FOR: enter", enter_loop);

fn enter_loop(system: &mut System) -> Step {
    let direction = accumulator::get(system).sign(system);
    system.push(direction as u8);
    let [step @ .., _] = accumulator::spread(accumulator::apply(system, Float::rounded)?);
    system.push_bytes(step);
    let variable = system.get(TARGET);
    system.push_word(variable);
    system.push(Token::For.byte());
    statement::next(system)
}

fn next(system: &mut System) -> Step {
    if text::is_at_end(system) {
        system.charge(Flow::NextUnnamed);
        system.set(TARGET.high(), 0);
        step_loop(system)
    } else {
        system.go_on(NEXT_NAMED)
    }
}

const NEXT_NAMED: Trap = Trap::new(0xAD24, "NEXT: variable", |system| {
    system.charge(Flow::NextNamed);
    system.then(variables::locate, VARIABLE_KNOWN)
});

const VARIABLE_KNOWN: Trap = Trap::new(0xAD27, "NEXT: step", |system| {
    let variable = system.ay();
    system.set(TARGET, variable);
    step_loop(system)
});

fn step_loop(system: &mut System) -> Step {
    let Ok(frame) = Frame::under(system, 1).find_target(system) else {
        return Error::NextWithoutFor.raise(system);
    };
    system.cpu().s = frame.0;
    let variable = system.get(TARGET);
    let direction = system.read(frame.field(Frame::DIRECTION)) as i8;
    let step = Packed(system.bytes_at(frame.field(Frame::STEP))).load(system);
    let step = Float { negative: direction < 0, ..step };
    let sum = Packed(system.bytes_at(variable)).operand(system).plus(step, system);
    let value = sum.and_then(|sum| sum.stored(system)).or_raise(system)?;
    accumulator::set(system, value);
    system.set_bytes_at(variable, &value.pack().0);

    let limit = Packed(system.bytes_at(frame.field(Frame::LIMIT)));
    if value.compare(limit, system) as i8 != direction {
        system.charge(Flow::NextRepeats);
        let line = system.word_at(frame.field(Frame::LINE));
        let body = system.word_at(frame.field(Frame::TEXT)).swap_bytes();
        system.set(CURRENT_LINE, line);
        system.set(TEXT_POINTER, body);
        return statement::next(system);
    }
    system.charge(Flow::NextEnds);
    frame.discard(system);
    if text::current(system)? != b',' {
        return statement::next(system);
    }
    text::advance(system)?;
    // The search expects a return address above the frames, though none is ever used.
    system.call(NEXT_NAMED.address, expression::NUMBER.address)
}
