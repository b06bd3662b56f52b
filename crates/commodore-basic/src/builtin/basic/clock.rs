//! `TI` and `TI$`: the KERNAL's count of sixtieths of a second.
//!
//! The clock is only touched at the start of a step, when it has caught up with the work before.

use super::errors::Error;
use super::{accumulator, strings, text};
use crate::builtin::system::{Step, System};
use crate::builtin::traps::Trap;
use crate::costs::basic::{Flow, Formula, Work};
use crate::number::Float;
use crate::sysvar::TIME;
use crate::workspace::NUMERAL_BUFFER;

pub(super) const TRAPS: &[Trap] = &[READ, READ_AS_TEXT, WRITE];

/// What each digit of `HHMMSS` is worth.
const JIFFIES_PER_DIGIT: [u32; 6] = [2_160_000, 216_000, 36_000, 3_600, 600, 60];

/// The original masks interrupts to reach the clock, and unmasks them whatever they were.
fn unmask_interrupts(system: &mut System) {
    system.cpu().p.set_interrupt_disable(false);
}

fn jiffies(system: &mut System) -> u32 {
    unmask_interrupts(system);
    let [high, middle, low] = system.bytes_at(TIME.address);
    u32::from_be_bytes([0, high, middle, low])
}

pub(super) const READ: Trap = Trap::new(0xAF7B, "TI", |system| {
    system.charge(Formula::Clock);
    let time = Float::from_u32(jiffies(system), system);
    accumulator::set(system, time);
    Ok(())
});

pub(super) const READ_AS_TEXT: Trap = Trap::new(0xAF48, "TI$", |system| {
    system.charge(Formula::ClockText);
    let mut rest = jiffies(system);
    let start = NUMERAL_BUFFER - 1;
    for (place, worth) in (0..).zip(JIFFIES_PER_DIGIT) {
        let digit = (rest / worth) as u8;
        rest %= worth;
        // Digits are counted up and down by turns, as those of any number are.
        let counted = if place % 2 == 0 { digit } else { 9 - digit };
        system.charge_times(Work::FormatCount, counted.into());
        system.write(start + place, b'0' + digit);
    }
    system.write(start + JIFFIES_PER_DIGIT.len() as u16, 0);
    strings::literal(system, start, strings::QUOTED).map(drop)
});

/// Sets the clock from the string value.
pub(super) fn set(system: &mut System) -> Step {
    let string = strings::take_value(system);
    let mut digits = [0; JIFFIES_PER_DIGIT.len()];
    if usize::from(string.length) != digits.len() {
        return Error::IllegalQuantity.raise(system);
    }
    for (index, digit) in (0..).zip(&mut digits) {
        let character = string.character(system, index);
        *digit = digit_value(system, character)?;
    }
    accumulator::apply(system, |_, system| {
        let mut time = Float::default();
        for pair in digits.chunks(2) {
            let tens = time.plus_small(pair[0], system)?.times_ten(system)?;
            time = tens.plus_small(pair[1], system)?.times_six(system)?;
        }
        Ok(time.times_ten(system)?.fixed(system))
    })?;
    system.charge(Flow::SetClock);
    system.later(WRITE)
}

/// The original tests a character with the tail of CHRGET. So any from `0` up passes for a digit,
/// and a space is replaced by the next character of the program.
fn digit_value(system: &mut System, character: u8) -> Step<i8> {
    let digit = if character == b' ' {
        Some(text::advance(system)?).filter(u8::is_ascii_digit)
    } else {
        Some(character)
    };
    match digit.and_then(|digit| digit.checked_sub(b'0')) {
        Some(value) => Ok(value as i8),
        None => Error::IllegalQuantity.raise(system),
    }
}

const WRITE: Trap = Trap::new(0xAA14, "TI$: set", |system| {
    let [_, time @ ..] = accumulator::get(system).mantissa.to_be_bytes();
    system.set_bytes_at(TIME.address, &time);
    unmask_interrupts(system);
    Ok(())
});
