//! `TI` and `TI$`: the KERNAL's count of sixtieths of a second.
//!
//! The clock is only touched at the start of a step, when it has caught up with the work before.

use super::errors::Error;
use super::float_entries::SCALE_MANTISSA;
use super::strings::Descriptor;
use super::{accumulator, strings, text};
use crate::builtin::system::{Step, System};
use crate::builtin::traps::Trap;
use crate::costs::basic::{Flow, Formula, Work};
use crate::number::{Float, WHOLE};
use crate::sysvar::TIME;
use crate::workspace::{ACCUMULATOR, INDEX, LITERAL_END, NUMERAL_BUFFER};

pub(super) const TRAPS: &[Trap] = &[
    Trap::new(0xA9E7, "TI$: set from INDEX", |system| {
        let start = system.get(INDEX);
        set_from(system, Descriptor { length: DIGITS as u8, start })
    }),
    Trap::new(0xAF7E, "TI from mantissa", |system| {
        system.cpu().x = WHOLE;
        system.go_on(SCALE_MANTISSA)
    }),
    Trap::new(0xAF84, "mantissa from clock", |system| {
        system.charge(Formula::ClockFetched);
        let [low, middle, high, _] = jiffies(system).to_le_bytes();
        let cpu = system.cpu();
        (cpu.a, cpu.x, cpu.y) = (low, middle, high);
        system.go_on(FROM_REGISTERS)
    }),
    Trap::new(0xBE68, "write mantissa as a time", |system| {
        // Any other table of digits is only reached from within the routine that formats a number.
        if system.cpu().y != TIME_TABLE {
            return system.jump(DIGIT_LOOP);
        }
        let start = NUMERAL_BUFFER - 1 + u16::from(system.get(LITERAL_END.low()).wrapping_add(1));
        let time = accumulator::get(system).mantissa;
        write_digits(system, time, start);
        system.set_ay(NUMERAL_BUFFER);
        Ok(())
    }),
    FROM_REGISTERS,
    READ,
    READ_AS_TEXT,
    WRITE,
];

/// Where the worths of a time's digits start in the original's table, and the loop that uses it.
const TIME_TABLE: u8 = 0x24;
const DIGIT_LOOP: u16 = 0xBE6A;

const DIGITS: usize = 6;

/// What each digit of `HHMMSS` is worth.
const JIFFIES_PER_DIGIT: [u32; DIGITS] = [2_160_000, 216_000, 36_000, 3_600, 600, 60];

/// The original masks interrupts to reach the clock, and unmasks them whatever they were.
fn unmask_interrupts(system: &mut System) {
    system.cpu().p.set_interrupt_disable(false);
}

fn jiffies(system: &mut System) -> u32 {
    unmask_interrupts(system);
    let [high, middle, low] = system.bytes_at(TIME.address);
    u32::from_be_bytes([0, high, middle, low])
}

const FROM_REGISTERS: Trap = Trap::new(0xAF87, "mantissa from AXY", |system| {
    let cpu = system.cpu();
    let mantissa = [0, cpu.y, cpu.x, cpu.a];
    cpu.y = 0;
    system.test(0);
    system.set_bytes_at(ACCUMULATOR.address + 1, &mantissa);
    Ok(())
});

pub(super) const READ: Trap = Trap::new(0xAF7B, "TI", |system| {
    system.charge(Formula::Clock);
    let time = Float::from_u32(jiffies(system), system);
    accumulator::set(system, time);
    Ok(())
});

pub(super) const READ_AS_TEXT: Trap = Trap::new(0xAF48, "TI$", |system| {
    system.charge(Formula::ClockText);
    let (time, start) = (jiffies(system), NUMERAL_BUFFER - 1);
    write_digits(system, time, start);
    strings::literal(system, start, strings::QUOTED).map(drop)
});

fn write_digits(system: &mut System, mut rest: u32, start: u16) {
    system.charge(Formula::ClockDigits);
    for (place, worth) in (0..).zip(JIFFIES_PER_DIGIT) {
        let digit = (rest / worth % 10) as u8;
        rest %= worth;
        // Digits are counted up and down by turns, as those of any number are.
        let counted = if place % 2 == 0 { digit } else { 9 - digit };
        system.charge_times(Work::FormatCount, counted.into());
        system.write(start + place, b'0' + digit);
    }
    system.write(start + DIGITS as u16, 0);
}

/// Sets the clock from the string value.
pub(super) fn set(system: &mut System) -> Step {
    let string = strings::take_value(system);
    if usize::from(string.length) != DIGITS {
        return Error::IllegalQuantity.raise(system);
    }
    set_from(system, string)
}

fn set_from(system: &mut System, string: Descriptor) -> Step {
    let mut digits = [0; DIGITS];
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
