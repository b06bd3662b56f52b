//! Finding the routine that stands at an address.

use super::{Routine, errors};
use crate::address::Address;
use crate::builtin::{
    calculator, channels, editor, entries, expression, graphics, keyboard, listing, message, print,
    printer, prompt, reset, screen, sound, statement, tape, variables,
};

/// The routines of every module, in groups.
const GROUPS: &[&[&[Routine]]] = &[
    &[errors::ROUTINES, message::ROUTINES],
    entries::TABLES,
    &[reset::ROUTINES, prompt::ROUTINES],
    listing::TABLES,
    editor::TABLES,
    expression::TABLES,
    variables::TABLES,
    statement::TABLES,
    tape::TABLES,
    calculator::TABLES,
    channels::TABLES,
    print::TABLES,
    screen::TABLES,
    graphics::TABLES,
    keyboard::TABLES,
    sound::TABLES,
    printer::TABLES,
];

static BY_ADDRESS: [Option<&Routine>; Address::RAM.0 as usize] = {
    let mut table = [None; Address::RAM.0 as usize];
    let mut groups = GROUPS;
    while let [group, later_groups @ ..] = groups {
        let mut modules = *group;
        while let [module, later_modules @ ..] = modules {
            let mut routines = *module;
            while let [routine, later_routines @ ..] = routines {
                let taken = table[routine.address.0 as usize].replace(routine);
                assert!(taken.is_none(), "two routines have the same address");
                routines = later_routines;
            }
            modules = later_modules;
        }
        groups = later_groups;
    }
    table
};

#[inline]
pub(super) fn routine_at(address: Address) -> Option<&'static Routine> {
    *BY_ADDRESS.get(usize::from(address.0))?
}

pub(super) fn routines() -> impl Iterator<Item = &'static Routine> {
    GROUPS.iter().copied().flatten().copied().flatten()
}

/// The name of the routine at an address.
pub(crate) fn trap_name(address: u16) -> Option<&'static str> {
    routine_at(Address(address)).map(|routine| routine.name)
}
