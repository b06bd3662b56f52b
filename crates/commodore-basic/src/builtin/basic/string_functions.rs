//! The functions that take or give strings.
//!
//! Those that give one drop their return address, which leads to a check for a number.

use super::errors::Error;
use super::strings::{self, Descriptor};
use super::{accumulator, parameters, text};
use crate::builtin::system::{Step, System};
use crate::builtin::traps::Trap;
use crate::costs::basic::Strings;
use crate::workspace::{BYTE_VALUE, INDEX, LITERAL_END, NUMERAL_BUFFER, STRING_FLAG, TEXT_POINTER};

pub(super) const TRAPS: &[Trap] = &[
    Trap::new(0xB465, "STR$", str),
    Trap::new(0xB6EC, "CHR$", chr),
    Trap::new(0xB700, "LEFT$", |system| slice(system, |count, length| Ok((0, count.min(length))))),
    Trap::new(0xB72C, "RIGHT$", |system| {
        slice(system, |count, length| Ok((length.saturating_sub(count), count.min(length))))
    }),
    Trap::new(0xB737, "MID$", mid),
    Trap::new(0xB77C, "LEN", len),
    Trap::new(0xB782, "take string for its length", |system| {
        let length = take_for_number(system)?.length;
        (system.cpu().x, system.cpu().y) = (0, length);
        system.load_a(length);
        Ok(())
    }),
    Trap::new(0xB78B, "ASC", asc),
    Trap::new(0xB7AD, "VAL", val),
    Trap::new(0xB7B5, "value of A bytes at INDEX", |system| {
        let string = Descriptor { length: system.cpu().a, start: system.get(INDEX) };
        parse(system, string)
    }),
    Trap::new(0xB7E2, "go past literal", |system| {
        let end = system.get(LITERAL_END);
        system.set(TEXT_POINTER, end);
        Ok(())
    }),
    MID_LENGTH_KNOWN,
];

fn str(system: &mut System) -> Step {
    system.charge(Strings::Str);
    accumulator::require_number(system)?;
    accumulator::write_numeral(system, NUMERAL_BUFFER - 1)?;
    system.pull_return();
    strings::literal(system, NUMERAL_BUFFER - 1, strings::QUOTED).map(drop)
}

fn chr(system: &mut System) -> Step {
    system.charge(Strings::Chr);
    let code = parameters::to_byte(system)?;
    let string = strings::begin(system, 1)?;
    system.write(string.start, code);
    system.pull_return();
    strings::finish(system)
}

fn mid(system: &mut System) -> Step {
    system.charge(Strings::Middle);
    system.set(BYTE_VALUE, u8::MAX);
    if text::current(system)? == b')' {
        return system.go_on(MID_LENGTH_KNOWN);
    }
    system.charge(Strings::MiddleLength);
    system.then(parameters::comma_and_byte, MID_LENGTH_KNOWN)
}

const MID_LENGTH_KNOWN: Trap = Trap::new(0xB748, "MID$: slice", |system| {
    let most = system.get(BYTE_VALUE);
    slice(system, |position, length| {
        let offset = position.checked_sub(1).ok_or(Error::IllegalQuantity)?;
        Ok((offset, length.saturating_sub(offset).min(most)))
    })
});

/// Copies part of the string on the stack. `choose` turns the second argument and the string's
/// length into the part's offset and length.
fn slice(system: &mut System, choose: impl FnOnce(u8, u8) -> Result<(u8, u8), Error>) -> Step {
    system.charge(Strings::Slice);
    text::expect(system, b')')?;
    system.pull_return();
    let (argument, source) = (system.pull(), system.pull_word());
    let (offset, length) = match choose(argument, system.read(source)) {
        Ok(part) => part,
        Err(error) => return error.raise(system),
    };
    strings::begin(system, length)?;
    let start = strings::take(system, source).start.wrapping_add(offset.into());
    strings::append(system, Descriptor { length, start });
    strings::finish(system)
}

fn take_for_number(system: &mut System) -> Step<Descriptor> {
    let string = strings::take_checked(system)?;
    system.set(STRING_FLAG, 0);
    Ok(string)
}

fn len(system: &mut System) -> Step {
    system.charge(Strings::Len);
    let string = take_for_number(system)?;
    accumulator::set_integer(system, string.length.into());
    Ok(())
}

fn asc(system: &mut System) -> Step {
    system.charge(Strings::Asc);
    let string = take_for_number(system)?;
    if string.length == 0 {
        return Error::IllegalQuantity.raise(system);
    }
    let code = string.character(system, 0);
    accumulator::set_integer(system, code.into());
    Ok(())
}

fn val(system: &mut System) -> Step {
    let string = take_for_number(system)?;
    if string.length == 0 {
        system.charge(Strings::Len);
        return accumulator::apply(system, |stale, _| Ok(stale.zeroed())).map(drop);
    }
    parse(system, string)
}

/// Reads the string as program text, with a 0 put after it. An overflow leaves the 0 there.
fn parse(system: &mut System, string: Descriptor) -> Step {
    system.charge(Strings::Val);
    let program = system.get(TEXT_POINTER);
    let end = string.start.wrapping_add(string.length.into());
    let covered = system.read(end);
    system.write(end, 0);
    system.set(TEXT_POINTER, string.start);
    text::current(system)?;
    accumulator::parse(system)?;
    system.write(end, covered);
    system.set(TEXT_POINTER, program);
    Ok(())
}
