//! The calculator's subroutines that machine code calls directly.

use z80::flag;

use super::{VALUE_SIZE, number_at};
use crate::address::Address;
use crate::builtin::runtime::{Flow, System, routines};
use crate::number::{Integer, Number};
use crate::sysvar::STKEND;

routines! {
    E_TO_FP = 0x2D4F => scale;
    INT_FETCH = 0x2D7F => fetch_integer;
    P_INT_STO = 0x2D8C => |sys| {
        sys.cpu().c = 0;
        Ok(INT_STORE)
    };
    INT_STORE = 0x2D8E => store_integer;
    STACK_NUM = 0x33B4 => stack_number;
    TEST_ZERO = 0x34E9 => test_zero;
    STK_PNTRS = 0x35BF => |sys| {
        point_to_top(sys);
        sys.ret()
    };
}

/// Points HL to the top value and DE past it, as the calculator leaves them.
pub(super) fn point_to_top(sys: &mut System) {
    let end = sys.get(STKEND);
    sys.cpu().set_de(end.0);
    sys.cpu().set_hl((end - VALUE_SIZE).0);
}

/// Returns from a routine that has stacked a value, with the registers that stacking leaves.
pub(crate) fn return_with_value(sys: &mut System) -> Flow {
    point_to_top(sys);
    let cpu = sys.cpu();
    (cpu.b, cpu.c) = (0, cpu.d);
    sys.ret()
}

pub(super) fn number_at_hl(sys: &mut System) -> (Address, Number) {
    let at = Address(sys.cpu().hl());
    (at, number_at(sys, at))
}

/// Multiplies the top value by ten to the power of A.
fn scale(sys: &mut System) -> Flow {
    let power = sys.cpu().a as i8;
    let scaled = sys.pop_number().scale(power, sys.ledger())?;
    sys.push_number(scaled)?;
    Ok(STK_PNTRS)
}

/// Puts the size of the small integer at HL in DE, and its sign in C.
fn fetch_integer(sys: &mut System) -> Flow {
    let (at, number) = number_at_hl(sys);
    let integer = number.with_exponent(0).round(sys.ledger())?;
    let cpu = sys.cpu();
    cpu.set_de(integer.map_or(0, |integer| integer.magnitude));
    cpu.set_hl((at + 3).0);
    (cpu.a, cpu.c) = (cpu.d, number.to_bytes()[1]);
    sys.ret()
}

fn store_integer(sys: &mut System) -> Flow {
    let cpu = sys.cpu();
    let (at, integer) = (Address(cpu.hl()), Integer { magnitude: cpu.de(), negative: cpu.c != 0 });
    sys.set_bytes(at, &Number::from(integer).to_bytes());
    sys.ret()
}

/// Stacks the number at HL, and moves HL past it.
fn stack_number(sys: &mut System) -> Flow {
    let (at, number) = number_at_hl(sys);
    sys.push_number(number)?;
    point_to_top(sys);
    sys.cpu().set_hl((at + VALUE_SIZE).0);
    sys.cpu().set_bc(0);
    sys.ret()
}

fn test_zero(sys: &mut System) -> Flow {
    let (_, number) = number_at_hl(sys);
    sys.cpu().f = if number.is_zero() { flag::C | flag::Z } else { 0 };
    sys.ret()
}
