//! `PRINT`, `PRINT#` and `CMD`.

use super::errors::Error;
use super::{accumulator, expression, files, output, parameters, text};
use crate::builtin::system::{Step, System};
use crate::builtin::traps::Trap;
use crate::costs::basic::InOut;
use crate::sysvar::PNTR;
use crate::token::Token;
use crate::workspace::{CHANNEL, COLUMN_BEFORE_TAB, NUMERAL_BUFFER};

pub(super) const TRAPS: &[Trap] = &[
    Trap::new(0xAA80, "PRINT#", |system| system.then(cmd, PRINTED_TO_FILE)),
    Trap::new(0xAA86, "CMD", cmd),
    Trap::new(0xAAA0, "PRINT", |system| {
        system.charge(InOut::Print);
        print(system)
    }),
    Trap::new(0xAAA2, "PRINT: after separator", items),
    Trap::new(0xAAA4, "PRINT: item", items),
    Trap::new(0xAABC, "PRINT: number", print_number),
    PRINTED_TO_FILE,
    FILE_KNOWN,
    FILE_SELECTED,
    VALUE_KNOWN,
    NUMBER_WRITTEN,
    VALUE_WRITTEN,
    DISTANCE_KNOWN,
    PAD,
];

const ZONE_WIDTH: u8 = 10;

const PRINTED_TO_FILE: Trap = Trap::new(0xAA83, "PRINT#: finish", files::reset_channels);

fn cmd(system: &mut System) -> Step {
    system.then(parameters::byte, FILE_KNOWN)
}

const FILE_KNOWN: Trap = Trap::new(0xAA89, "CMD: select", |system| {
    system.charge(InOut::Channel);
    if !text::is_at_end(system) {
        text::expect(system, b',')?;
    }
    let file = system.cpu().x;
    system.set(CHANNEL, file);
    system.then(files::select_output, FILE_SELECTED)
});

const FILE_SELECTED: Trap = Trap::new(0xAA96, "CMD: print", print_rest);
const VALUE_WRITTEN: Trap = Trap::new(0xAA9D, "PRINT: after value", print_rest);

fn print_rest(system: &mut System) -> Step {
    text::current(system)?;
    print(system)
}

/// Prints the rest of a list, which ends the line unless it ends with a separator.
fn print(system: &mut System) -> Step {
    if text::is_at_end(system) { output::newline(system) } else { items(system) }
}

fn items(system: &mut System) -> Step {
    while !text::is_at_end(system) {
        let first = system.cpu().a;
        match (first, Token::from_byte(first)) {
            (b';', _) => {
                system.charge(InOut::Semicolon);
                text::advance(system)?;
            }
            (b',', _) => {
                let column = system.get(PNTR);
                system.charge(InOut::Comma);
                system.charge_times(InOut::CommaColumn, (column / ZONE_WIDTH).into());
                return pad(system, ZONE_WIDTH - column % ZONE_WIDTH);
            }
            (_, Some(Token::Tab | Token::Spc)) => {
                system.charge(InOut::Tab);
                let column = system.get(PNTR);
                system.set(COLUMN_BEFORE_TAB, column);
                system.push(first);
                return system.then(parameters::next_byte, DISTANCE_KNOWN);
            }
            _ => {
                system.charge(InOut::PrintItem);
                return system.then(expression::evaluate, VALUE_KNOWN);
            }
        }
    }
    Ok(())
}

const VALUE_KNOWN: Trap = Trap::new(0xAAB8, "PRINT: value", |system| {
    if accumulator::holds_string(system) {
        return system.then(output::string, VALUE_WRITTEN);
    }
    print_number(system)
});

fn print_number(system: &mut System) -> Step {
    system.charge(InOut::PrintNumber);
    accumulator::write_numeral(system, NUMERAL_BUFFER)?;
    system.then(|system| output::message(system, NUMERAL_BUFFER), NUMBER_WRITTEN)
}

const NUMBER_WRITTEN: Trap =
    Trap::new(0xAAC5, "PRINT: gap after number", |system| system.then(output::gap, VALUE_WRITTEN));

const DISTANCE_KNOWN: Trap = Trap::new(0xAB02, "PRINT: TAB or SPC", |system| {
    if system.cpu().a != b')' {
        return Error::Syntax.raise(system);
    }
    let is_tab = system.pull() == Token::Tab.byte();
    let origin = if is_tab { system.get(COLUMN_BEFORE_TAB) } else { 0 };
    let gaps = system.cpu().x.saturating_sub(origin);
    pad(system, gaps)
});

fn pad(system: &mut System, gaps: u8) -> Step {
    system.cpu().x = gaps;
    system.later(PAD)
}

/// Writes X gaps, a step each, and goes on after the separator.
const PAD: Trap = Trap::new(0xAB1C, "PRINT: pad", |system| {
    let Some(left) = system.cpu().x.checked_sub(1) else {
        text::advance(system)?;
        return items(system);
    };
    system.charge(InOut::Padding);
    system.cpu().x = left;
    system.nested(PAD.address, output::gap)?;
    system.later(PAD)
});
