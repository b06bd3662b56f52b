//! Calling BASIC's functions, and those of them that are numeric.

use std::cmp::Ordering;

use super::errors::Error;
use super::{accumulator, collector, expression, operand, parameters, strings, text};
use crate::builtin::system::{Step, System};
use crate::builtin::traps::Trap;
use crate::costs::basic::Formula;
use crate::number::{Calculated, Float, Packed};
use crate::sysvar::PNTR;
use crate::token::Token;
use crate::workspace::{ARRAYS_END, DELIMITER, HEAP_BOTTOM, RANDOM_SEED, rom};

pub(super) const TRAPS: &[Trap] = &[
    Trap::new(0xAFA7, "call function A", |system| {
        match Token::from_byte(system.cpu().a).filter(|token| token.is_function()) {
            Some(function) => call(system, function),
            None => Error::Syntax.raise(system),
        }
    }),
    Trap::new(0xB37D, "FRE", fre),
    Trap::new(0xB39E, "POS", |system| {
        let column = system.get(PNTR);
        accumulator::set_integer(system, column.into());
        Ok(())
    }),
    Trap::new(0xB9EA, "LOG", |system| calculate(system, Float::log)),
    Trap::new(0xBC39, "SGN", |system| {
        calculate(system, |number, system| Ok(Float::from_i8(number.sign(system) as i8, system)))
    }),
    Trap::new(0xBC58, "ABS", |system| calculate(system, |number, _| Ok(number.abs()))),
    Trap::new(0xBCCC, "INT", |system| calculate(system, int)),
    Trap::new(0xBF71, "SQR", |system| calculate(system, Float::square_root)),
    Trap::new(0xBFED, "EXP", |system| calculate(system, Float::exp)),
    Trap::new(0xE097, "RND", |system| {
        let sign = accumulator::get(system).sign(system);
        rnd(system, sign)
    }),
    Trap::new(0xE09A, "RND by flags", |system| {
        let flags = system.cpu().p;
        let sign = if flags.negative() { -1 } else { i8::from(!flags.zero()) };
        rnd(system, sign.cmp(&0))
    }),
    Trap::new(0xE0BE, "RND: next", |system| rnd(system, Ordering::Greater)),
    Trap::new(0xE0D3, "RND: seed", |system| rnd(system, Ordering::Less)),
    Trap::new(0xE264, "COS", |system| calculate(system, Float::cos)),
    Trap::new(0xE26B, "SIN", |system| calculate(system, Float::sin)),
    Trap::new(0xE2B4, "TAN", |system| calculate(system, Float::tan)),
    Trap::new(0xE30E, "ATN", |system| calculate(system, Float::atn)),
    STRING_READ,
    COUNT_READ,
    ARGUMENT_READ,
    RETURNED,
    RND_FROM_TIMERS,
];

/// Reads the arguments of the function whose token is at the text pointer, and calls it.
///
/// `LEFT$`, `RIGHT$` and `MID$` find their first two on the stack and read the rest themselves.
pub(super) fn call(system: &mut System, function: Token) -> Step {
    system.charge(Formula::Function);
    system.push(function.byte() << 1);
    text::advance(system)?;
    if function < Token::Left {
        return system.then(operand::bracketed, ARGUMENT_READ);
    }
    system.charge(Formula::SliceFunction);
    text::expect(system, b'(')?;
    system.then(expression::evaluate, STRING_READ)
}

const STRING_READ: Trap = Trap::new(0xAFB7, "function: second argument", |system| {
    text::expect(system, b',')?;
    accumulator::require_string(system)?;
    let function = system.pull();
    strings::push_value(system);
    system.push(function);
    system.then(parameters::byte, COUNT_READ)
});

const COUNT_READ: Trap = Trap::new(0xAFCA, "function: call with two", |system| {
    let function = system.pull();
    let count = system.cpu().x;
    system.push(count);
    dispatch(system, function)
});

const ARGUMENT_READ: Trap = Trap::new(0xAFD4, "function: call", |system| {
    let function = system.pull();
    dispatch(system, function)
});

fn dispatch(system: &mut System, doubled_token: u8) -> Step {
    let entry = doubled_token.wrapping_sub(Token::Sgn.byte() << 1);
    let routine = system.word_at(rom::FUNCTIONS + u16::from(entry));
    system.push_return(RETURNED.address);
    system.enter(routine)?;
    system.return_into(RETURNED)
}

/// A function whose result is a string drops this return address. A numeric one leaves the type
/// alone, so this checks its argument too.
const RETURNED: Trap = Trap::new(0xAFE3, "function: check result", accumulator::require_number);

#[inline]
fn calculate<'a>(
    system: &mut System<'a>,
    function: impl FnOnce(Float, &mut System<'a>) -> Calculated,
) -> Step {
    accumulator::apply(system, function).map(drop)
}

fn int(number: Float, system: &mut System) -> Calculated {
    let (whole, low_byte) = number.floor_and_low_byte(system);
    if let Some(byte) = low_byte {
        system.set(DELIMITER, byte);
    }
    Ok(whole)
}

fn fre(system: &mut System) -> Step {
    system.charge(Formula::Free);
    if accumulator::holds_string(system) {
        strings::take_value(system);
    }
    collector::collect(system);
    let free = system.get(HEAP_BOTTOM).wrapping_sub(system.get(ARRAYS_END));
    accumulator::set_integer(system, free as i16);
    Ok(())
}

fn rnd(system: &mut System, sign: Ordering) -> Step {
    match sign {
        Ordering::Less => reseed(system, Float::scrambled),
        Ordering::Equal => system.later(RND_FROM_TIMERS),
        Ordering::Greater => reseed(system, |_, system| {
            Float::random_after(Packed(system.bytes_at(RANDOM_SEED)), system)
        }),
    }
}

const RND_FROM_TIMERS: Trap = Trap::new(0xE09E, "RND: from timers", |system| {
    const TIMER_A: u16 = 0xDC04;
    const TIME_OF_DAY: u16 = 0xDC08;
    system.charge(Formula::RandomTimers);
    let [timer_low, timer_high] = system.bytes_at(TIMER_A);
    let [tenths, seconds] = system.bytes_at(TIME_OF_DAY);
    let mantissa = u32::from_be_bytes([timer_low, tenths, timer_high, seconds]);
    reseed(system, |zero, system| Float { mantissa, ..zero }.as_random_fraction(system))
});

fn reseed<'a>(
    system: &mut System<'a>,
    generate: impl FnOnce(Float, &mut System<'a>) -> Calculated,
) -> Step {
    let seed = accumulator::apply(system, generate)?;
    system.set_bytes_at(RANDOM_SEED, &seed.pack().0);
    Ok(())
}
