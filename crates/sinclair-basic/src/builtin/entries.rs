//! The interpreter's services as machine code calls them, with their operands in registers.

use z80::flag;

use super::program::{self, Line};
use super::reader::ignored_length;
use super::runtime::{Flow, System, routines};
use super::values::Text;
use super::{break_key, memory, variables};
use crate::address::Address;
use crate::number::{self, Number};
use crate::sysvar::{CH_ADD, NUMERIC, STKEND};

routines! {
    // Reading BASIC text: the character is left in A, and its address in HL.
    CURRENT_CHARACTER = 0x0018 => |sys| character(sys, |sys| sys.current());
    NEXT_CHARACTER = 0x0020 => |sys| character(sys, |sys| sys.advance());
    NEXT_BYTE = 0x0074 => |sys| character(sys, |sys| sys.advance_byte());
    READ_AFTER_HL = 0x0077 => |sys| {
        let at = Address(sys.cpu().hl());
        sys.set(CH_ADD, at);
        character(sys, |sys| sys.advance_byte())
    };
    READ_AT_HL = 0x0078 => |sys| {
        let at = Address(sys.cpu().hl());
        sys.set(CH_ADD, at - 1);
        character(sys, |sys| sys.advance_byte())
    };
    IS_IGNORED = 0x007D => |sys| test_a(sys, |code| ignored_length(code).is_some());
    IS_ALPHANUMERIC = 0x2C88 => |sys| test_a(sys, |code| code.is_ascii_alphanumeric());
    IS_LETTER = 0x2C8D => |sys| test_a(sys, |code| code.is_ascii_alphabetic());
    IS_NOT_DIGIT = 0x2D1B => |sys| test_a(sys, |code| !code.is_ascii_digit());
    IS_CHECKING = 0x2530 => |sys| {
        let checking = !sys.is_running();
        return_with(sys, flag::Z, checking)
    };
    /// Returns from the caller too if text is only being checked.
    RETURN_IF_CHECKING = 0x1FC3 => |sys| {
        if !sys.is_running() {
            sys.pop();
        }
        sys.ret()
    };
    READ_NUMBER = 0x2C9B => |sys| {
        let number = number::read_decimal(sys)?;
        stack(sys, number)
    };
    FIND_VARIABLE = 0x28B2 => find_variable;
    /// Carry is clear if BREAK is pressed.
    TEST_BREAK = 0x1F54 => |sys| {
        let pressed = break_key::is_pressed(sys);
        return_with(sys, flag::C, !pressed)
    };

    // The program and the memory above it.
    FIND_LINE = 0x196E => find_line;
    SKIP_LINE_OR_VARIABLE = 0x19B8 => |sys| {
        let at = Address(sys.cpu().hl());
        let next = variables::skip(sys, at);
        sys.cpu().set_de(next.0);
        sys.cpu().set_bc(next - at);
        sys.ret()
    };
    RESERVE_WORKSPACE = 0x0030 => reserve_workspace;
    MAKE_ONE_SPACE = 0x1652 => |sys| make_room(sys, 1);
    MAKE_ROOM = 0x1655 => |sys| {
        let bytes = sys.cpu().bc();
        make_room(sys, bytes)
    };
    RECLAIM_FROM_DE_TO_HL = 0x19E5 => |sys| {
        let (start, end) = (Address(sys.cpu().de()), Address(sys.cpu().hl()));
        reclaim(sys, start, end - start)
    };
    RECLAIM = 0x19E8 => |sys| {
        let (start, bytes) = (Address(sys.cpu().hl()), sys.cpu().bc());
        reclaim(sys, start, bytes)
    };
    EMPTY_EDIT_LINE = 0x16B0 => |sys| run(sys, memory::empty_edit_line);
    EMPTY_WORKSPACE = 0x16BF => |sys| run(sys, memory::empty_workspace);
    EMPTY_CALCULATOR_STACK = 0x16C5 => |sys| run(sys, memory::empty_calculator_stack);
    CHECK_ROOM = 0x1F05 => |sys| {
        let bytes = sys.cpu().bc();
        memory::check_room(sys, bytes.saturating_sub(2))?;
        sys.ret()
    };
    /// BC is 65536 less the free memory.
    FREE_MEMORY = 0x1F1A => |sys| {
        memory::check_room(sys, 0)?;
        let in_use = (sys.get(STKEND) + memory::STACK_MARGIN) - (sys.stack_pointer() - 2);
        sys.cpu().set_bc(in_use);
        sys.ret()
    };

    // The calculator stack.
    STACK_A = 0x2D28 => |sys| {
        let number = Number::from(u16::from(sys.cpu().a));
        stack(sys, number)
    };
    /// Also where `USR` code returns to.
    pub(crate) STACK_BC = 0x2D2B => |sys| {
        sys.cpu().iy = crate::sysvar::ERR_NR.address().0;
        let number = Number::from(sys.cpu().bc());
        stack(sys, number)
    };
    /// Stacks BC characters at DE as the result of a string expression.
    STACK_STRING = 0x2AB1 => |sys| {
        sys.cpu().a = 0;
        Ok(STACK_STRING_WITH_A)
    };
    STACK_STRING_WITH_A = 0x2AB2 => |sys| {
        sys.set(NUMERIC, false);
        Ok(STACK_AEDCB)
    };
    STACK_AEDCB = 0x2AB6 => |sys| {
        let cpu = sys.cpu();
        let value = [cpu.a, cpu.e, cpu.d, cpu.c, cpu.b];
        sys.push_value(value)?;
        sys.ret()
    };
    UNSTACK_AEDCB = 0x2BF1 => |sys| {
        let value = sys.pop_value();
        let (Text { start, length }, top) = (Text::from_value(value), sys.get(STKEND));
        let cpu = sys.cpu();
        cpu.a = value[0];
        cpu.set_de(start.0);
        cpu.set_bc(length);
        cpu.set_hl(top.0);
        sys.ret()
    };
    /// Carry tells of overflow, and zero of a number that is not negative.
    ROUND_TO_BC = 0x2DA2 => |sys| round(sys, u16::MAX);
    ROUND_TO_A = 0x2DD5 => |sys| round(sys, u8::MAX.into());
    /// The same, with a report for a number out of range.
    UNSTACK_BYTE = 0x1E94 => |sys| {
        let byte = sys.pop_byte()?;
        return_integer(sys, byte.into(), flag::Z)
    };
    UNSTACK_WORD = 0x1E99 => |sys| {
        let word = sys.pop_word()?;
        return_integer(sys, word, flag::Z)
    };
}

fn run(sys: &mut System, work: fn(&mut System)) -> Flow {
    work(sys);
    sys.ret()
}

fn return_with(sys: &mut System, cpu_flag: u8, on: bool) -> Flow {
    sys.set_cpu_flag(cpu_flag, on);
    sys.ret()
}

fn test_a(sys: &mut System, test: fn(u8) -> bool) -> Flow {
    let holds = test(sys.cpu().a);
    return_with(sys, flag::C, holds)
}

fn character(sys: &mut System, read: fn(&mut System) -> u8) -> Flow {
    let (character, at) = (read(sys), sys.get(CH_ADD));
    sys.cpu().a = character;
    sys.cpu().set_hl(at.0);
    return_with(sys, flag::C, false)
}

/// Carry tells of a missing variable, and zero of an array or string.
fn find_variable(sys: &mut System) -> Flow {
    let variable = variables::read_reference(sys)?;
    sys.cpu().set_hl(variable.at.0);
    sys.cpu().c = variable.tag;
    sys.set_cpu_flag(flag::Z, variable.selects);
    return_with(sys, flag::C, variable.missing)
}

/// From a number in HL, gives its line in HL and the one before in DE. Zero tells of an exact match.
fn find_line(sys: &mut System) -> Flow {
    let number = sys.cpu().hl();
    let program::Found { line: Line(line), previous: Line(previous), exact } =
        program::find_line(sys, number);
    let cpu = sys.cpu();
    cpu.set_bc(number);
    cpu.set_de(previous.0);
    cpu.set_hl(line.0);
    cpu.f = if exact { flag::Z } else { 0 };
    sys.ret()
}

/// Leaves DE at the first of BC new bytes, and HL at the last.
fn reserve_workspace(sys: &mut System) -> Flow {
    let bytes = sys.cpu().bc();
    let start = memory::reserve_workspace(sys, bytes)?;
    sys.cpu().set_de(start.0);
    sys.cpu().set_hl((start + bytes - 1).0);
    sys.ret()
}

/// Leaves HL before the bytes that are opened at HL, and DE at the last of them.
fn make_room(sys: &mut System, bytes: u16) -> Flow {
    let at = Address(sys.cpu().hl());
    memory::make_room(sys, at, bytes)?;
    let cpu = sys.cpu();
    cpu.set_bc(0);
    cpu.set_de((at + bytes - 1).0);
    cpu.set_hl((at - 1).0);
    sys.ret()
}

fn reclaim(sys: &mut System, start: Address, bytes: u16) -> Flow {
    memory::reclaim(sys, start, bytes);
    sys.cpu().set_bc(0);
    sys.cpu().set_hl(start.0);
    sys.ret()
}

/// Leaves HL at the number, and DE after it.
fn stack(sys: &mut System, number: Number) -> Flow {
    sys.charge(crate::costs::Evaluating::IntegerStacked);
    let at = sys.get(STKEND);
    sys.push_number(number)?;
    let end = sys.get(STKEND);
    sys.cpu().set_hl(at.0);
    sys.cpu().set_de(end.0);
    return_with(sys, flag::C, false)
}

fn round(sys: &mut System, largest: u16) -> Flow {
    let Some(integer) = sys.pop_rounded()? else { return return_integer(sys, 0, flag::C) };
    let overflow = if integer.magnitude > largest { flag::C } else { 0 };
    return_integer(sys, integer.magnitude, overflow | if integer.negative { 0 } else { flag::Z })
}

fn return_integer(sys: &mut System, magnitude: u16, flags: u8) -> Flow {
    sys.charge(crate::costs::Evaluating::IntegerUnstacked);
    let cpu = sys.cpu();
    cpu.set_bc(magnitude);
    (cpu.a, cpu.f) = (cpu.c, flags);
    sys.ret()
}
