//! The floating-point routines as machine code calls them, with operands in registers.
//!
//! Operators and functions are entry points too, and are listed with their own kind.

use std::cmp::Ordering;

use super::accumulator::{self, spread};
use super::operators::{add, divide, multiply, power, subtract};
use crate::builtin::system::{Step, System};
use crate::builtin::traps::Trap;
use crate::costs::basic::Work;
use crate::number::{Calculated, Float, HALF, Packed};
use crate::workspace::{ACCUMULATOR, LEFT_OPERAND, NUMERAL_BUFFER, ROUNDING, TARGET};

pub(super) const TRAPS: &[Trap] = &[
    // Moves.
    Trap::new(0xBA8C, "left operand from AY", |system| with_left_from_memory(system, |_| Ok(()))),
    Trap::new(0xBBA2, "accumulator from AY", load),
    Trap::new(0xBBC7, "accumulator to $5C", |system| store_at(system, 0x5C)),
    Trap::new(0xBBCA, "accumulator to $57", |system| store_at(system, 0x57)),
    Trap::new(0xBBD0, "accumulator to FORPNT", |system| {
        let target = system.get(TARGET);
        store_at(system, target)
    }),
    Trap::new(0xBBD4, "accumulator to XY", round_and_store),
    Trap::new(0xBBD7, "accumulator to XY, unrounded", store),
    Trap::new(0xBBFC, "accumulator from left operand", |system| {
        system.charge(Work::CopyFromOperand);
        let number = accumulator::left(system);
        finish_copy(system, number)
    }),
    Trap::new(0xBC0C, "left operand from accumulator", |system| {
        announce_rounding(system);
        let number = accumulator::apply(system, Float::set_aside)?;
        copy_to_left(system, number)
    }),
    Trap::new(0xBC0F, "left operand from accumulator, unrounded", |system| {
        system.charge(Work::CopyToOperandUnrounded);
        let number = accumulator::get(system);
        copy_to_left(system, number)
    }),
    // Arithmetic.
    Trap::new(0xB849, "add a half", |system| {
        change(system, |number, system| HALF.operand(system).plus(number, system))
    }),
    Trap::new(0xB850, "subtract from AY", |system| with_left_from_memory(system, subtract)),
    Trap::new(0xB867, "add AY", |system| with_left_from_memory(system, add)),
    Trap::new(0xB86F, "add", add),
    Trap::new(0xB8D7, "normalise", |system| change(system, |x, system| Ok(x.normalised(system)))),
    Trap::new(0xB8F7, "zero", |system| change(system, |number, _| Ok(number.zeroed()))),
    Trap::new(0xBA28, "multiply by AY", |system| with_left_from_memory(system, multiply)),
    Trap::new(0xBA30, "multiply", multiply),
    Trap::new(0xBAE2, "multiply by ten", |system| change(system, Float::times_ten)),
    Trap::new(0xBAFE, "divide by ten", |system| change(system, Float::over_ten)),
    Trap::new(0xBB07, "divide left operand by AY", |system| {
        let negative = system.cpu().x >= 0x80;
        load(system)?;
        divide(system)?;
        change(system, |quotient, _| Ok(Float { negative, ..quotient }))
    }),
    Trap::new(0xBB0F, "divide into AY", |system| with_left_from_memory(system, divide)),
    Trap::new(0xBB14, "divide", divide),
    Trap::new(0xBC1B, "round", |system| change(system, Float::rounded)),
    Trap::new(0xBD7E, "add signed A", |system| {
        change(system, |number, system| number.plus_small(system.cpu().a as i8, system))
    }),
    Trap::new(0xBF78, "left operand to the power at AY", |system| {
        load(system)?;
        power(system)
    }),
    Trap::new(0xE043, "odd series at AY", |system| {
        change(system, |x, system| x.odd_series(&series_in_memory(system), system))
    }),
    Trap::new(0xE059, "series at AY", |system| {
        change(system, |x, system| x.series(&series_in_memory(system), system))
    }),
    // Tests.
    Trap::new(0xBC2B, "sign", |system| {
        let sign = accumulator::get(system).sign(system);
        announce_ordering(system, sign);
        Ok(())
    }),
    Trap::new(0xBC5B, "compare with AY", |system| {
        let other = packed_at_ay(system);
        let ordering = accumulator::get(system).compare(other, system);
        system.cpu().x = other.0[0];
        // Equal numbers leave it set by the last subtraction, unless they are zeros.
        if other.0[0] != 0 {
            system.cpu().p.set_carry(true);
        }
        announce_ordering(system, ordering);
        Ok(())
    }),
    // From whole numbers.
    Trap::new(0xB391, "accumulator from signed AY", |system| {
        let value = system.ay().swap_bytes() as i16;
        accumulator::set_integer(system, value);
        finish_move(system)
    }),
    Trap::new(0xB395, "accumulator from signed AY", |system| {
        accumulator::apply(system, |_, system| {
            Ok(Float::from_i16(system.ay().swap_bytes() as i16, system))
        })?;
        finish_move(system)
    }),
    Trap::new(0xB3A2, "accumulator from Y", |system| {
        let value = system.cpu().y;
        accumulator::set_integer(system, value.into());
        finish_move(system)
    }),
    Trap::new(0xBC3C, "accumulator from signed A", |system| {
        let value = system.cpu().a as i8;
        accumulator::set_small(system, value);
        finish_move(system)
    }),
    Trap::new(0xBC44, "scale signed word", |system| {
        let negative = (accumulator::get(system).mantissa as i32) < 0;
        scale(system, 0xFFFF_0000, negative)
    }),
    Trap::new(0xBC49, "scale word", |system| {
        let negative = !system.cpu().p.carry();
        scale(system, 0xFFFF_0000, negative)
    }),
    SCALE_MANTISSA,
    // To whole numbers.
    Trap::new(0xB1AA, "accumulator to signed AY", |system| {
        let value = accumulator::integer(system)?;
        system.set_ay((value as u16).swap_bytes());
        system.test(value as u8);
        Ok(())
    }),
    Trap::new(0xB1BF, "accumulator to signed word", |system| {
        system.cpu().y = 0;
        accumulator::integer(system).map(drop)
    }),
    Trap::new(0xBC9B, "accumulator to signed long", |system| {
        system.cpu().y = 0;
        change(system, |number, system| Ok(number.fixed(system)))
    }),
    // Text.
    Trap::new(0xBCF3, "read number", accumulator::parse),
    Trap::new(0xBDDD, "write number out", |system| write_out(system, 1)),
    Trap::new(0xBDDF, "write number out at $FF + Y", |system| {
        let offset = system.cpu().y;
        write_out(system, offset)
    }),
];

pub(super) const SCALE_MANTISSA: Trap = Trap::new(0xBC4F, "scale mantissa", |system| {
    let negative = !system.cpu().p.carry();
    scale(system, u32::MAX, negative)
});

/// Gives -1, 0 or 1 in A. Unless it is 0, the carry flag is its sign.
fn announce_ordering(system: &mut System, ordering: Ordering) {
    system.load_a(ordering as u8);
    if ordering.is_ne() {
        system.cpu().p.set_carry(ordering.is_lt());
    }
}

/// Rounding up leaves the carry flag set, unless the mantissa overflows.
fn announce_rounding(system: &mut System) {
    let number = accumulator::get(system);
    if !number.is_zero() {
        system.cpu().p.set_carry(number.rounding >= 0x80 && number.mantissa != u32::MAX);
    }
}

/// Moves leave the exponent in A and the flags, ready for an operator.
fn announce_exponent(system: &mut System) {
    let exponent = system.get(ACCUMULATOR);
    system.load_a(exponent);
}

fn change<'a>(
    system: &mut System<'a>,
    function: impl FnOnce(Float, &mut System<'a>) -> Calculated,
) -> Step {
    accumulator::apply(system, function)?;
    announce_exponent(system);
    Ok(())
}

fn packed_at_ay(system: &mut System) -> Packed {
    let address = system.ay();
    Packed(system.bytes_at(address))
}

fn load(system: &mut System) -> Step {
    let address = system.ay();
    accumulator::load(system, address);
    finish_move(system)
}

fn store_at(system: &mut System, address: u16) -> Step {
    system.set_xy(address);
    round_and_store(system)
}

fn round_and_store(system: &mut System) -> Step {
    let address = system.xy();
    announce_rounding(system);
    accumulator::store(system, address)?;
    finish_move(system)
}

fn store(system: &mut System) -> Step {
    system.charge(Work::StoreUnrounded);
    let (address, number) = (system.xy(), accumulator::get(system));
    system.set_bytes_at(address, &number.pack().0);
    system.set(ROUNDING, 0);
    finish_move(system)
}

/// Unlike a load from memory, it does not compare the two signs.
fn copy_to_left(system: &mut System, number: Float) -> Step {
    system.set_bytes_at(LEFT_OPERAND.address, &spread(number));
    finish_copy(system, number)
}

/// The flags tell of X, which has counted the bytes down, and not of the exponent in A.
fn finish_copy(system: &mut System, number: Float) -> Step {
    accumulator::set(system, Float { rounding: 0, ..number });
    (system.cpu().a, system.cpu().x) = (number.exponent, 0);
    system.test(0);
    Ok(())
}

fn with_left_from_memory(system: &mut System, operation: fn(&mut System) -> Step) -> Step {
    let left = packed_at_ay(system).operand(system);
    accumulator::set_left(system, spread(left));
    system.cpu().y = 0;
    announce_exponent(system);
    operation(system)
}

/// The degree, then a coefficient for each power from the highest.
fn series_in_memory(system: &mut System) -> Vec<Packed> {
    let table = system.ay();
    (0..=u16::from(system.read(table)))
        .map(|term| Packed(system.bytes_at(table.wrapping_add(1 + 5 * term))))
        .collect()
}

/// Takes part of the mantissa as a whole number, in two's complement if it is `negative`, with
/// the exponent in X.
fn scale(system: &mut System, kept: u32, negative: bool) -> Step {
    accumulator::apply(system, |number, system| {
        let whole = number.mantissa & kept;
        let magnitude = if negative { whole.wrapping_neg() } else { whole };
        Ok(Float::scaled(magnitude, system.cpu().x, negative, system))
    })?;
    finish_move(system)
}

/// Loads, stores and conversions count Y down to 0.
fn finish_move(system: &mut System) -> Step {
    announce_exponent(system);
    system.cpu().y = 0;
    Ok(())
}

fn write_out(system: &mut System, offset: u8) -> Step {
    accumulator::write_numeral(system, NUMERAL_BUFFER - 1 + u16::from(offset))?;
    system.set_ay(NUMERAL_BUFFER);
    Ok(())
}
