//! Reading the program, a character at a time.
//!
//! The original does it with CHRGET, a routine in the zero page that BASIC extensions patch. While
//! that is intact it is not run. Like it, these leave the character in A, with Z set at the end of
//! a statement and C clear on a digit.

use machine::Hardware;
use mos6502::is_jam;

use super::errors::Error;
use crate::builtin::system::{Step, System};
use crate::builtin::traps::Trap;
use crate::costs::basic::{Flow, Text};
use crate::workspace::{DELIMITER, TEXT_POINTER, WORD};

pub(super) const TRAPS: &[Trap] = &[
    Trap::new(0xA8F8, "DATA", skip_statement),
    Trap::new(0xA8FB, "skip Y characters", |system| {
        let distance = system.cpu().y;
        skip(system, distance);
        Ok(())
    }),
    Trap::new(0xA906, "find end of statement", |system| report_end(system, b':')),
    Trap::new(0xA909, "find end of line", |system| report_end(system, 0)),
    Trap::new(0xA93B, "REM", skip_line),
    Trap::new(0xA96B, "read line number", |system| line_number(system).map(drop)),
    EXPECT_CLOSING_BRACKET,
    Trap::new(0xAEFA, "expect (", |system| expect(system, b'(').map(drop)),
    Trap::new(0xAEFD, "expect comma", |system| expect(system, b',').map(drop)),
    Trap::new(0xAEFF, "expect A", |system| {
        let wanted = system.cpu().a;
        expect(system, wanted).map(drop)
    }),
    Trap::new(0xB113, "is A a letter", |system| {
        let cpu = system.cpu();
        cpu.p.set_carry(cpu.a.is_ascii_uppercase());
        Ok(())
    }),
];

pub(super) const CHRGET: u16 = 0x0073;
const CHRGOT: u16 = 0x0079;
/// The copy of CHRGET in the ROM image.
pub(super) const CHRGET_SOURCE: u16 = 0xE3A2;
/// CHRGET's code before and after the text pointer, which is the operand of its `LDA`.
const CHRGET_HEAD: [u8; 7] = [0xE6, 0x7A, 0xD0, 0x02, 0xE6, 0x7B, 0xAD];
const CHRGET_TAIL: [u8; 15] =
    [0xC9, b':', 0xB0, 0x0A, 0xC9, b' ', 0xF0, 0xEF, 0x38, 0xE9, b'0', 0x38, 0xE9, 0xD0, 0x60];

#[inline]
fn is_hooked(system: &System) -> bool {
    let ram = system.hardware.ram();
    ram[0x73..0x7A] != CHRGET_HEAD || ram[0x7C..0x8B] != CHRGET_TAIL
}

/// Moves on to the next character that is not a space.
pub(super) fn advance(system: &mut System) -> Step<u8> {
    if is_hooked(system) {
        return run_hook(system, CHRGET);
    }
    let pointer = system.get(TEXT_POINTER).wrapping_add(1);
    system.set(TEXT_POINTER, pointer);
    Ok(fetch(system, pointer, Text::NextHigh, Text::NextLow))
}

/// The character at the text pointer, or the first after it that is not a space.
pub(super) fn current(system: &mut System) -> Step<u8> {
    if is_hooked(system) {
        return run_hook(system, CHRGOT);
    }
    let pointer = system.get(TEXT_POINTER);
    Ok(fetch(system, pointer, Text::SameHigh, Text::SameLow))
}

/// [`advance`], where a hook may take as long as it likes and then return to `resume`.
#[inline]
pub(super) fn advance_resumably(system: &mut System, resume: u16) -> Step<u8> {
    if is_hooked(system) { system.call(CHRGET, resume) } else { advance(system) }
}

/// Advances, and goes on with `next`.
#[inline]
pub(super) fn advance_then(system: &mut System, next: Trap) -> Step {
    advance_resumably(system, next.address)?;
    system.go_on(next)
}

#[inline]
fn fetch(system: &mut System, mut pointer: u16, high: Text, low: Text) -> u8 {
    let mut character = system.read(pointer);
    while character == b' ' {
        system.charge(Text::Space);
        pointer = pointer.wrapping_add(1);
        system.set(TEXT_POINTER, pointer);
        character = system.read(pointer);
    }
    let is_high = character >= b':';
    system.charge(if is_high { high } else { low });
    let cpu = system.cpu();
    cpu.a = character;
    cpu.p.set_nz(if is_high { character - b':' } else { character });
    cpu.p.set_carry(!character.is_ascii_digit());
    character
}

/// Runs a patched CHRGET in the middle of a routine, where there is nothing on the stack to resume
/// by. A hook that only looks at the character soon returns, so it is run at once. One that does
/// more is left to go on by itself, and is reported as a missing routine if it comes back.
#[cold]
fn run_hook(system: &mut System, entry: u16) -> Step<u8> {
    /// An address in the ROM at which nothing is provided.
    const NOWHERE: u16 = 0xBF60;
    /// A CHRGET that no longer advances makes the loops that call it endless.
    const MOST_INSTRUCTIONS_IN_A_STEP: u32 = 50_000;
    let was_masked = system.cpu().p.interrupt_disable();
    system.push_return(NOWHERE);
    system.cpu().pc = entry;
    system.cpu().p.set_interrupt_disable(true);
    while system.instructions_run < MOST_INSTRUCTIONS_IN_A_STEP
        && !is_jam(system.hardware.peek(system.hardware.pc()))
    {
        system.instructions_run += 1;
        system.hardware.step();
    }
    system.cpu().p.set_interrupt_disable(was_masked);
    match system.cpu().pc {
        NOWHERE => Ok(system.cpu().a),
        elsewhere => system.jump(elsewhere),
    }
}

/// Whether the character last read ends the statement.
#[inline]
pub(super) fn is_at_end(system: &mut System) -> bool {
    system.cpu().p.zero()
}

/// Whether the character last read is a digit.
#[inline]
pub(super) fn is_at_digit(system: &mut System) -> bool {
    !system.cpu().p.carry()
}

/// Insists on a character, without passing it.
#[inline]
pub(super) fn require(system: &mut System, wanted: u8) -> Step {
    system.charge(Text::Expect);
    system.cpu().y = 0;
    if system.read_at(TEXT_POINTER, 0) == wanted { Ok(()) } else { Error::Syntax.raise(system) }
}

/// Insists on a character, and gives the one after it.
pub(super) fn expect(system: &mut System, wanted: u8) -> Step<u8> {
    require(system, wanted)?;
    advance(system)
}

pub(super) const EXPECT_CLOSING_BRACKET: Trap =
    Trap::new(0xAEF7, "expect )", |system| expect(system, b')').map(drop));

#[inline]
pub(super) fn step_back(system: &mut System) {
    system.update(TEXT_POINTER, |pointer| pointer.wrapping_sub(1));
}

/// Reads digits, from the character last read, into [`WORD`]. No digits are line 0.
pub(super) fn line_number(system: &mut System) -> Step<u16> {
    const TOO_LARGE_FOR_ANOTHER_DIGIT: u16 = 6400;
    let mut number = 0;
    while is_at_digit(system) {
        if number >= TOO_LARGE_FOR_ANOTHER_DIGIT {
            return Error::Syntax.raise(system);
        }
        system.charge(Text::LineNumberDigit);
        number = number * 10 + u16::from(system.cpu().a & 0x0F);
        advance(system)?;
    }
    system.set(WORD, number);
    Ok(number)
}

/// How far it is to the end of the line, or to a `delimiter` outside quotes.
pub(super) fn distance_to(system: &mut System, delimiter: u8) -> Step<u8> {
    let start = system.get(TEXT_POINTER);
    let mut quoted = false;
    for distance in 0..=u8::MAX {
        let character = system.read(start.wrapping_add(distance.into()));
        if character == 0 || character == delimiter && !quoted {
            system.charge(Text::Scan);
            system.charge_times(Text::ScannedCharacter, distance.into());
            system.set(DELIMITER, 0);
            return Ok(distance);
        }
        if character == b'"' {
            system.charge(Text::ScannedQuote);
            quoted = !quoted;
        }
    }
    system.hang()
}

fn report_end(system: &mut System, delimiter: u8) -> Step {
    let distance = distance_to(system, delimiter)?;
    system.cpu().y = distance;
    system.cpu().a = system.read_at(TEXT_POINTER, distance);
    system.cpu().p.set_nz(0);
    Ok(())
}

#[inline]
pub(super) fn skip(system: &mut System, distance: u8) {
    system.charge(Flow::Skip);
    system.update(TEXT_POINTER, |pointer| pointer.wrapping_add(distance.into()));
}

pub(super) fn skip_statement(system: &mut System) -> Step {
    distance_to(system, b':').map(|distance| skip(system, distance))
}

pub(super) fn skip_line(system: &mut System) -> Step {
    distance_to(system, 0).map(|distance| skip(system, distance))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::builtin::IMAGE;

    #[test]
    fn the_image_s_chrget_does_not_count_as_hooked() {
        let code = &IMAGE.kernal[usize::from(CHRGET_SOURCE - 0xE000)..];
        assert!(code.starts_with(&CHRGET_HEAD));
        assert!(code[CHRGET_HEAD.len() + size_of::<u16>()..].starts_with(&CHRGET_TAIL));
    }
}
