//! `LET`, and the storing of values that input shares with it.

use super::strings::{self, Descriptor};
use super::{accumulator, clock, expression, text, variables};
use crate::builtin::system::{Step, System};
use crate::builtin::traps::Trap;
use crate::costs::basic::Lookup;
use crate::number::Float;
use crate::token::Token;
use crate::workspace::{
    HEAP_BOTTOM, INTEGER_FLAG, NEW_STRING_LENGTH, STRING_FLAG, STRING_VALUE, TARGET,
    VARIABLES_START, rom,
};

pub(super) const TRAPS: &[Trap] = &[
    Trap::new(0xA9B1, "assign expression", evaluate_for_target),
    Trap::new(0xA9C2, "assign number by flag", |system| {
        let is_integer = system.cpu().p.negative();
        store_number(system, is_integer)
    }),
    Trap::new(0xA9C4, "assign integer", |system| store_number(system, true)),
    Trap::new(0xA9D6, "assign float", |system| store_number(system, false)),
    Trap::new(0xA9DA, "assign string", store_string),
    Trap::new(0xAA2C, "assign string variable", store_string),
    LET,
    TARGET_FOUND,
    VALUE_KNOWN,
];

pub(super) const LET: Trap = Trap::new(0xA9A5, "LET", assign);

pub(super) fn assign(system: &mut System) -> Step {
    system.charge(Lookup::Let);
    system.then(variables::locate, TARGET_FOUND)
}

const TARGET_FOUND: Trap = Trap::new(0xA9A8, "LET: evaluate", |system| {
    let target = system.ay();
    system.set(TARGET, target);
    text::expect(system, Token::Equal.byte())?;
    evaluate_for_target(system)
});

fn evaluate_for_target(system: &mut System) -> Step {
    let flags = [system.get(STRING_FLAG), system.get(INTEGER_FLAG)];
    system.push_bytes(flags);
    system.then(expression::evaluate, VALUE_KNOWN)
}

const VALUE_KNOWN: Trap = Trap::new(0xA9BA, "LET: store", |system| {
    let [is_string, is_integer] = system.pull_bytes().map(|flag| flag >= 0x80);
    accumulator::require_type(system, is_string)?;
    if is_string { store_string(system) } else { store_number(system, is_integer) }
});

/// Stores the accumulator in the [`TARGET`].
pub(super) fn store_number(system: &mut System, is_integer: bool) -> Step {
    let target = system.get(TARGET);
    if !is_integer {
        return accumulator::store(system, target);
    }
    system.charge(Lookup::AssignInteger);
    accumulator::apply(system, Float::rounded)?;
    let value = accumulator::integer(system)?;
    system.set_bytes_at(target, &value.to_be_bytes());
    Ok(())
}

/// Stores the string value in the [`TARGET`]. Characters in the program are shared, and a
/// temporary's are taken over; only those of another variable on the heap are copied.
pub(super) fn store_string(system: &mut System) -> Step {
    let target = system.get(TARGET);
    if target >> 8 == rom::NOTHING >> 8 {
        return clock::set(system);
    }
    system.charge(Lookup::AssignString);
    let mut source = system.get(STRING_VALUE);
    let string = Descriptor::at(system, source);
    if string.start >= system.get(HEAP_BOTTOM) {
        system.charge(Lookup::AssignHeapString);
        if source >= system.get(VARIABLES_START) {
            system.charge(Lookup::AssignCopy);
            strings::begin(system, string.length)?;
            strings::append_described(system, source);
            source = NEW_STRING_LENGTH.address;
        }
    }
    strings::pop_if_temporary(system, source);
    Descriptor::at(system, source).store(system, target);
    Ok(())
}
