//! Finding the routine that stands at an address.

use super::{Routine, errors};
use crate::address::Address;
use crate::builtin::{
    editor, entries, expression, listing, message, prompt, reset, statement, tape, variables,
};

const MODULES: &[&[Routine]] = &[
    errors::ROUTINES,
    message::ROUTINES,
    entries::ROUTINES,
    reset::ROUTINES,
    prompt::ROUTINES,
    listing::ROUTINES,
    editor::ROUTINES,
    editor::echo::ROUTINES,
    editor::keys::ROUTINES,
    expression::ROUTINES,
    expression::operand::ROUTINES,
    expression::resumable::ROUTINES,
    expression::user_function::ROUTINES,
    variables::assignment::ROUTINES,
    variables::dimension::ROUTINES,
    variables::slice::ROUTINES,
    variables::subscript::ROUTINES,
    statement::ROUTINES,
    statement::colours::ROUTINES,
    statement::control::ROUTINES,
    statement::data::ROUTINES,
    statement::input::ROUTINES,
    statement::loops::ROUTINES,
    statement::machine::ROUTINES,
    statement::print::ROUTINES,
    statement::syntax::ROUTINES,
    tape::ROUTINES,
    tape::blocks::ROUTINES,
    tape::load::ROUTINES,
    tape::save::ROUTINES,
];

static BY_ADDRESS: [Option<&Routine>; Address::RAM.0 as usize] = {
    let mut table = [None; Address::RAM.0 as usize];
    let mut modules = MODULES;
    while let [module, later_modules @ ..] = modules {
        let mut routines = *module;
        while let [routine, later_routines @ ..] = routines {
            let taken = table[routine.address.0 as usize].replace(routine);
            assert!(taken.is_none(), "two routines have the same address");
            routines = later_routines;
        }
        modules = later_modules;
    }
    table
};

#[inline]
pub(super) fn routine_at(address: Address) -> Option<&'static Routine> {
    *BY_ADDRESS.get(usize::from(address.0))?
}

pub(super) fn routines() -> impl Iterator<Item = &'static Routine> {
    MODULES.iter().copied().flatten()
}
