//! What each operator does with the left operand and the accumulator.

use std::cmp::Ordering;

use super::accumulator::{self, combine};
use super::errors::OrRaise;
use super::strings;
use crate::builtin::system::{Step, System};
use crate::builtin::traps::Trap;
use crate::costs::basic::Formula;
use crate::number::Float;
use crate::workspace::{DELIMITER, RELATIONS, STRING_FLAG, WANTED_RELATIONS};

pub(super) const TRAPS: &[Trap] = &[
    Trap::new(0xAED4, "NOT", not),
    Trap::new(0xAFE6, "OR", |system| logic(system, |left, right| left | right)),
    Trap::new(0xAFE9, "AND", |system| logic(system, |left, right| left & right)),
    Trap::new(0xB016, "compare", compare),
    Trap::new(0xB853, "subtract", subtract),
    Trap::new(0xB86A, "add", add),
    Trap::new(0xBA2B, "multiply", multiply),
    Trap::new(0xBB12, "divide", divide),
    Trap::new(0xBF7B, "power", power),
    Trap::new(0xBFB4, "negate", |system| {
        accumulator::apply(system, |number, system| Ok(number.negated(system))).map(drop)
    }),
];

pub(super) fn add(system: &mut System) -> Step {
    combine(system, Float::plus)
}

pub(super) fn subtract(system: &mut System) -> Step {
    combine(system, Float::minus)
}

pub(super) fn multiply(system: &mut System) -> Step {
    combine(system, Float::times)
}

pub(super) fn divide(system: &mut System) -> Step {
    combine(system, Float::over)
}

pub(super) fn power(system: &mut System) -> Step {
    combine(system, |base, power, system| base.power(power, system.get(DELIMITER), system))
}

fn not(system: &mut System) -> Step {
    system.charge(Formula::Not);
    let value = accumulator::integer(system)?;
    accumulator::set_integer(system, !value);
    Ok(())
}

fn logic(system: &mut System, operation: fn(i16, i16) -> i16) -> Step {
    system.charge(Formula::Logic);
    let right = accumulator::integer(system)?;
    let left = accumulator::left(system).fixed_signed_word(system).or_raise(system)?;
    accumulator::set_integer(system, operation(left.mantissa as i16, right));
    Ok(())
}

/// The carry flag says whether the left operand is a string.
fn compare(system: &mut System) -> Step {
    let of_strings = system.cpu().p.carry();
    accumulator::require_type(system, of_strings)?;
    let ordering = if of_strings {
        // A further comparison may be waiting, which took its left operand for a string.
        system.update(RELATIONS, |relations| relations.wrapping_sub(1));
        system.set(STRING_FLAG, 0);
        strings::compare(system)
    } else {
        system.charge(Formula::Comparison);
        let left = accumulator::left(system).pack();
        accumulator::get(system).compare(left, system).reverse()
    };
    let relation = match ordering {
        Ordering::Greater => 1,
        Ordering::Equal => 2,
        Ordering::Less => 4,
    };
    let holds = system.get(WANTED_RELATIONS) & relation != 0;
    accumulator::set_small(system, -i8::from(holds));
    Ok(())
}
