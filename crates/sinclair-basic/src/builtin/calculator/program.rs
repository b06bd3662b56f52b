//! `RST 40`: running the calculator's instructions that follow it in machine code.
//!
//! As in the original, HL' points to the next instruction, its own value waits on the machine
//! stack, and `BREG` holds what B did.

use super::entries::point_to_top;
use super::{Memory, Operation, VALUE_SIZE, apply, number_at, unary};
use crate::address::Address;
use crate::builtin::runtime::{Flow, System, routines};
use crate::costs::Calculating::*;
use crate::number::Number;
use crate::report::Report;
use crate::sysvar::{BREG, STKEND};

routines! {
    FP_CALC = 0x0028 => start;
    CALCULATE = 0x335B => start;
    CALCULATE_WITH_POINTERS = 0x335E => start;
    CALCULATE_WITH_BREG = 0x3362 => enter;
    NEXT_INSTRUCTION = 0x3365 => next_instruction;
}

/// The interpreter's routines for the operations that let time pass.
const VAL: Address = Address(0x35DE);
const USR: Address = Address(0x34B3);
const READ_IN: Address = Address(0x3645);

const CONSTANTS: [Number; 5] =
    [Number::ZERO, Number::ONE, Number::HALF, Number::HALF_PI, Number::TEN];
/// What a packed number's exponent is less than its true one.
const PACKED_EXPONENT_OFFSET: u8 = 0x50;
/// The instruction that scales by a power of ten overwrites the power with twice its own code.
const CLOBBERED_POWER: i8 = 2 * 0x3C;

#[derive(Clone, Copy, Debug)]
enum Instruction {
    Apply(Operation),
    /// The instruction whose code is in `BREG`.
    Indirect,
    End,
    Jump,
    JumpIfTrue,
    CountAndJump,
    Exchange,
    Delete,
    Duplicate,
    Literal,
    Constant(u8),
    Store(Memory),
    Recall(Memory),
    Series {
        terms: u8,
    },
    Modulus,
    IsNegative,
    IsPositive,
    ReduceAngle,
    Truncate,
    Scale,
    ToFloat,
}

impl Instruction {
    fn decode(code: u8) -> Option<Self> {
        let operand = code & 0x1F;
        Some(match code {
            0x00 => Self::JumpIfTrue,
            0x01 => Self::Exchange,
            0x02 => Self::Delete,
            0x31 => Self::Duplicate,
            0x32 => Self::Modulus,
            0x33 => Self::Jump,
            0x34 => Self::Literal,
            0x35 => Self::CountAndJump,
            0x36 => Self::IsNegative,
            0x37 => Self::IsPositive,
            0x38 => Self::End,
            0x39 => Self::ReduceAngle,
            0x3A => Self::Truncate,
            0x3B => Self::Indirect,
            0x3C => Self::Scale,
            0x3D => Self::ToFloat,
            0x80..=0x9F => Self::Series { terms: operand },
            0xA0..=0xBF => Self::Constant(operand),
            0xC0..=0xDF => Self::Store(Memory(operand)),
            0xE0..=0xFF => Self::Recall(Memory(operand)),
            _ => Self::Apply(Operation::from_code(code)?),
        })
    }

    /// The cost of these includes their fetching, since the functions reach them in the same way.
    fn is_arithmetic(self) -> bool {
        use Instruction::*;
        matches!(
            self,
            Apply(_) | Series { .. } | Modulus | ReduceAngle | Truncate | Scale | ToFloat
        )
    }
}

fn start(sys: &mut System) -> Flow {
    let counter = sys.cpu().b;
    sys.enter_calculator(counter);
    enter(sys)
}

fn enter(sys: &mut System) -> Flow {
    sys.charge(CalculatorEntered);
    swap_pointer_with_stack(sys);
    Ok(NEXT_INSTRUCTION)
}

fn swap_pointer_with_stack(sys: &mut System) {
    let stacked = sys.pop();
    let pointer = std::mem::replace(&mut sys.cpu().hl_alt, stacked);
    sys.push(pointer);
}

fn fetch(sys: &mut System) -> u8 {
    let at = Address(sys.cpu().hl_alt);
    sys.cpu().hl_alt = (at + 1).0;
    sys.byte(at)
}

/// Reads a number whose first byte gives its length, and its exponent unless that follows.
fn fetch_packed(sys: &mut System) -> Number {
    let first = fetch(sys);
    let exponent = if first & 0x3F == 0 { fetch(sys) } else { first & 0x3F };
    let mut bytes = [exponent.wrapping_add(PACKED_EXPONENT_OFFSET), 0, 0, 0, 0];
    bytes[1..=usize::from(first >> 6) + 1].fill_with(|| fetch(sys));
    Number::from_bytes(bytes)
}

fn jump_if(sys: &mut System, condition: bool) {
    let origin = sys.cpu().hl_alt;
    let distance = fetch(sys) as i8;
    if condition {
        sys.cpu().hl_alt = origin.wrapping_add_signed(distance.into());
    }
}

fn top(sys: &mut System) -> Number {
    let at = sys.get(STKEND) - VALUE_SIZE;
    number_at(sys, at)
}

fn push_copy(sys: &mut System, value: Number) -> Result<(), Report> {
    sys.charge(ValueCopied);
    sys.push_number(value)
}

fn next_instruction(sys: &mut System) -> Flow {
    let counter = sys.get(BREG);
    let instruction = match Instruction::decode(fetch(sys)) {
        Some(Instruction::Indirect) => Instruction::decode(counter),
        other => other,
    };
    sys.cpu().b = counter;
    match instruction.ok_or(Report::Nonsense)? {
        Instruction::End => {
            swap_pointer_with_stack(sys);
            point_to_top(sys);
            sys.cpu().c = sys.cpu().d;
            sys.ret()
        }
        Instruction::Apply(operation) => operate(sys, operation, counter),
        instruction => {
            sys.charge_times(InstructionFetched, !instruction.is_arithmetic());
            execute(sys, instruction, counter).map(|()| NEXT_INSTRUCTION)
        }
    }
}

fn operate(sys: &mut System, operation: Operation, counter: u8) -> Flow {
    use Operation::{Compare, CompareStrings, ReadIn, Usr, Val, ValString};
    match (operation, Operation::from_code(counter)) {
        (Val | ValString, _) => return sys.call(VAL, NEXT_INSTRUCTION),
        (Usr, _) => return sys.call(USR, NEXT_INSTRUCTION),
        (ReadIn, _) => return sys.call(READ_IN, NEXT_INSTRUCTION),
        // The comparisons are one routine, which looks in B to see which is meant.
        (Compare(_) | CompareStrings(_), Some(meant @ (Compare(_) | CompareStrings(_)))) => {
            apply(sys, meant)?;
        }
        _ => apply(sys, operation)?,
    }
    Ok(NEXT_INSTRUCTION)
}

fn execute(sys: &mut System, instruction: Instruction, counter: u8) -> Result<(), Report> {
    match instruction {
        Instruction::Jump => jump_if(sys, true),
        Instruction::JumpIfTrue => {
            let [_, _, low_byte, ..] = sys.pop_number().to_bytes();
            jump_if(sys, low_byte != 0);
        }
        Instruction::CountAndJump => {
            sys.set(BREG, counter.wrapping_sub(1));
            jump_if(sys, counter != 1);
        }
        Instruction::Exchange => {
            sys.charge(ValuesExchanged);
            let (second, first) = (sys.pop_number(), sys.pop_number());
            sys.push_number(second)?;
            sys.push_number(first)?;
        }
        Instruction::Delete => _ = sys.pop_number(),
        Instruction::Duplicate => {
            let value = top(sys);
            push_copy(sys, value)?;
        }
        Instruction::Literal => {
            sys.charge(ValueUnpacked);
            let value = fetch_packed(sys);
            sys.push_number(value)?;
        }
        Instruction::Constant(index) => {
            sys.charge_times(ConstantSkipped, index);
            sys.charge(ValueUnpacked);
            sys.push_number(*CONSTANTS.get(usize::from(index)).ok_or(Report::Nonsense)?)?;
        }
        Instruction::Store(memory) => {
            sys.charge(ValueCopied);
            let value = top(sys);
            memory.store(sys, value);
        }
        Instruction::Recall(memory) => {
            let value = memory.recall(sys);
            push_copy(sys, value)?;
        }
        Instruction::Series { terms } => {
            let coefficients: Vec<_> = (0..terms).map(|_| fetch_packed(sys)).collect();
            let sum = sys.pop_number().chebyshev(coefficients, sys.ledger())?;
            sys.set(BREG, 0);
            sys.push_number(sum)?;
        }
        Instruction::Modulus => {
            let (divisor, dividend) = (sys.pop_number(), sys.pop_number());
            let (remainder, quotient) = dividend.divide_whole(divisor, sys.ledger())?;
            Memory(0).store(sys, quotient);
            sys.push_number(remainder)?;
            sys.push_number(quotient)?;
        }
        Instruction::ReduceAngle => {
            let reduced = sys.pop_number().reduce_angle(sys.ledger())?;
            Memory(0).store(sys, reduced.reflected.into());
            sys.push_number(reduced.angle)?;
        }
        Instruction::IsNegative => unary(sys, |x, _| Ok(x.is_negative().into()))?,
        Instruction::IsPositive => unary(sys, |x, _| Ok(x.is_positive().into()))?,
        Instruction::Truncate => unary(sys, |x, work| Ok(x.truncate(work)))?,
        Instruction::Scale => unary(sys, |x, work| x.scale(CLOBBERED_POWER, work))?,
        Instruction::ToFloat => unary(sys, |x, work| Ok(x.to_float(work)))?,
        Instruction::Apply(_) | Instruction::Indirect | Instruction::End => {
            return Err(Report::Nonsense);
        }
    }
    Ok(())
}
