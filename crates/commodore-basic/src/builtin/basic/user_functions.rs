//! `DEF FN` and `FN`.
//!
//! A function is a variable that holds the address of its formula, the address of its parameter's
//! variable, and the formula's first character.

use super::errors::Error;
use super::{accumulator, expression, operand, prompt, text, variables};
use crate::builtin::system::{Step, System};
use crate::builtin::traps::Trap;
use crate::costs::basic::{Flow, Formula};
use crate::token::Token;
use crate::workspace::{FUNCTION, PLAIN_NAME_ONLY, TEXT_POINTER};

pub(super) const TRAPS: &[Trap] =
    &[Trap::new(0xB3B3, "DEF", define), Trap::new(0xB3F4, "FN", call), ARGUMENT_READ, EVALUATED];

/// Reads `FN` and a name, and finds or makes that function's variable.
fn locate(system: &mut System) -> Step<u16> {
    let marked_initial = text::expect(system, Token::Fn.byte())? | 0x80;
    system.set(PLAIN_NAME_ONLY, marked_initial);
    variables::locate_with_initial(system, marked_initial)?;
    accumulator::require_number(system)?;
    Ok(system.ay())
}

fn define(system: &mut System) -> Step {
    system.charge(Flow::Define);
    let function = locate(system)?;
    system.set(FUNCTION, function);
    prompt::forbid_direct(system)?;
    text::expect(system, b'(')?;
    system.set(PLAIN_NAME_ONLY, 0x80);
    variables::locate(system)?;
    let parameter = system.ay();
    accumulator::require_number(system)?;
    text::expect(system, b')')?;
    let first = text::expect(system, Token::Equal.byte())?;
    // If making the parameter has collected garbage, the definition goes astray to address 0.
    let (function, formula) = (system.get(FUNCTION), system.get(TEXT_POINTER));
    system.set_word_at(function, formula);
    system.set_word_at(function.wrapping_add(2), parameter);
    system.write(function.wrapping_add(4), first);
    text::skip_statement(system)
}

pub(super) fn call(system: &mut System) -> Step {
    system.charge(Formula::UserFunction);
    let function = locate(system)?;
    system.push_word(function);
    system.then(operand::bracketed, ARGUMENT_READ)
}

const ARGUMENT_READ: Trap = Trap::new(0xB400, "FN: evaluate", |system| {
    accumulator::require_number(system)?;
    let function = system.pull_word();
    let parameter = system.word_at(function.wrapping_add(2));
    if parameter < 0x100 {
        return Error::UndefinedFunction.raise(system);
    }
    let hidden_value: [u8; 5] = system.bytes_at(parameter);
    system.push_bytes(hidden_value);
    accumulator::store(system, parameter)?;
    let (caller, formula) = (system.get(TEXT_POINTER), system.word_at(function));
    system.push_word(caller);
    system.set(TEXT_POINTER, formula);
    system.push_word(parameter);
    // Functions that call functions can run for years, which must not be one step.
    system.call(expression::NUMBER.address, EVALUATED.address)
});

const EVALUATED: Trap = Trap::new(0xB43B, "FN: return", |system| {
    let parameter = system.pull_word();
    text::current(system)?;
    if !text::is_at_end(system) {
        return Error::Syntax.raise(system);
    }
    let caller = system.pull_word();
    system.set(TEXT_POINTER, caller);
    let hidden_value: [u8; 5] = system.pull_bytes();
    system.set_bytes_at(parameter, &hidden_value);
    Ok(())
});
