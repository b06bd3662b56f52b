//! Every operation against the original ROM, which is looked for in the folder `TYPEIN_ROMS`.
//!
//! Each is given the edge cases, and `TYPEIN_OPERANDS` seeded operands (1,000 unless it is set).

use std::env;

use machine::{Cycles, Hardware};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use spectrum::Spectrum;

use super::*;
use crate::address::Address;
use crate::sysvar::{CH_ADD, ERR_NR, MEM, MEMBOT, STKEND};

const CODE: u16 = 0x8000;
const TEXT: u16 = 0x8100;
const STACK: u16 = 0x9000;
/// Where a call ends: by returning, by an error, or to print a character.
const DONE: u16 = 0x0000;
const ERROR: u16 = 0x0008;
const PRINT: u16 = 0x15F2;

/// The original's arithmetic, on a machine that has only what that needs.
struct Original(Spectrum);

/// What a routine of the original's has left on the calculator stack, and printed.
type Left = Result<(Vec<Number>, Vec<u8>), Report>;

impl Original {
    fn find() -> Option<Self> {
        let roms = test_support::original_roms(crate::SPECTRUM48)?;
        let mut spectrum = Spectrum::new();
        spectrum.set_rom(roms[0][..].try_into().unwrap());
        spectrum.set_hooks([DONE, ERROR, PRINT]);
        spectrum.write_word(MEM.address().0, MEMBOT.address().0);
        spectrum.cpu_mut().iy = ERR_NR.address().0;
        Some(Self(spectrum))
    }

    fn write(&mut self, at: u16, bytes: &[u8]) {
        (at..).zip(bytes).for_each(|(at, &byte)| self.0.poke(at, byte));
    }

    fn call(&mut self, routine: u16, operands: &[Number]) -> Left {
        let stacked: Vec<u8> = operands.iter().flat_map(|operand| operand.to_bytes()).collect();
        self.write(STACK, &stacked);
        let spectrum = &mut self.0;
        spectrum.write_word(STKEND.address().0, STACK + stacked.len() as u16);
        (spectrum.cpu_mut().pc, spectrum.cpu_mut().sp) = (routine, 0);
        spectrum.push(DONE);
        let mut printed = Vec::new();
        loop {
            spectrum.run(Cycles::NEVER);
            match spectrum.cpu().pc {
                DONE => break,
                ERROR => {
                    let code = spectrum.pop();
                    return Err(Report::from_err_nr(spectrum.peek(code)).unwrap());
                }
                _ => {
                    printed.push(spectrum.cpu().a);
                    spectrum.cpu_mut().pc = spectrum.pop();
                }
            }
        }
        let end = Address(spectrum.read_word(STKEND.address().0));
        let values = spectrum.memory()[STACK.into()..end.0.into()].as_chunks().0;
        Ok((values.iter().copied().map(Number::from_bytes).collect(), printed))
    }

    /// Runs one instruction of the calculator.
    fn calculate(&mut self, code: u8, operands: &[Number]) -> Result<Vec<Number>, Report> {
        const RST_40: u8 = 0xEF;
        const END: u8 = 0x38;
        const RET: u8 = 0xC9;
        self.write(CODE, &[RST_40, code, END, RET]);
        self.0.cpu_mut().b = code;
        self.call(CODE, operands).map(|(values, _)| values)
    }
}

fn edge_cases() -> Vec<Number> {
    let small = [0, 1, 2, 10, 127, 128, 255, 256, 257, 32767, 32768, 65535u16].map(Number::from);
    let exponents =
        [1, 2, 0x41, 0x60, 0x7F, 0x80, 0x81, 0x82, 0x87, 0x90, 0x91, 0x9B, 0x9C, 0xA0, 0xC0, 0xFF];
    let mantissas = [0, 1, 0x490F_DAA2, 0x7FFF_FFFF];
    let floats =
        exponents.into_iter().flat_map(|exponent| mantissas.map(|body| Number { exponent, body }));
    let both_signs = small.into_iter().chain(floats).flat_map(|x| [x, x.negate(&mut Untimed)]);
    both_signs.chain([Number::from_bits(0x00_FF00_0000)]).collect()
}

fn operand() -> impl Strategy<Value = Number> {
    let float = |exponents| {
        (exponents, any::<u32>(), prop_oneof![3 => Just(0), 1 => 0..32u32])
            .prop_map(|(exponent, body, zeros)| Number { exponent, body: body >> zeros << zeros })
    };
    let small = (any::<u16>(), 0..16, any::<bool>()).prop_map(|(bits, shift, negative)| {
        let magnitude = bits >> shift;
        Number::from(Integer { magnitude, negative: negative && magnitude != 0 })
    });
    let (near_one, moderate) = (float(0x7C..=0x84u8), float(0x60..=0xA2));
    prop_oneof![2 => small, 3 => near_one, 2 => moderate, 1 => float(1..=0xFF)]
}

fn seeded<S: Strategy>(strategy: S) -> impl Iterator<Item = S::Value> {
    let count = env::var("TYPEIN_OPERANDS").map_or(1000, |count| count.parse().unwrap());
    let mut runner = TestRunner::deterministic();
    (0..count).map(move |_| strategy.new_tree(&mut runner).unwrap().current())
}

type Unary = fn(Number, &mut Untimed) -> Outcome;
type Binary = fn(Number, Number, &mut Untimed) -> Outcome;

#[test]
fn functions_match() {
    let Some(mut original) = Original::find() else { return };
    let functions: [(u8, Unary); 15] = [
        (0x1B, |x, work| Ok(x.negate(work))),
        (0x1F, Number::sin),
        (0x20, Number::cos),
        (0x21, Number::tan),
        (0x22, Number::asin),
        (0x23, Number::acos),
        (0x24, Number::atan),
        (0x25, Number::ln),
        (0x26, Number::exp),
        (0x27, Number::floor),
        (0x28, Number::sqrt),
        (0x29, |x, work| Ok(x.signum(work))),
        (0x2A, |x, work| Ok(x.abs(work))),
        (0x3A, |x, work| Ok(x.truncate(work))),
        (0x3D, |x, work| Ok(x.to_float(work))),
    ];
    for x in edge_cases().into_iter().chain(seeded(operand())) {
        for (code, function) in functions {
            let ours = function(x, &mut Untimed).map(|result| vec![result]);
            assert_eq!(ours, original.calculate(code, &[x]), "{code:#X} of {x:X?}");
        }
    }
}

#[test]
fn operators_match() {
    let Some(mut original) = Original::find() else { return };
    use Relation::*;
    let relations = [LessOrEqual, GreaterOrEqual, NotEqual, Greater, Less, Equal];
    let operators: [(u8, Binary); 4] = [
        (0x03, Number::subtract),
        (0x04, Number::multiply),
        (0x05, Number::divide),
        (0x0F, Number::add),
    ];
    let edges = edge_cases();
    let edge_pairs = edges.iter().flat_map(|&x| edges.iter().map(move |&y| (x, y)));
    // Sums of neighbours cancel, and comparisons of them are decided by rounding.
    let neighbours = seeded((operand(), -2..=2i32)).filter(|(x, _)| !x.is_small());
    let neighbours =
        neighbours.map(|(x, step)| (x, Number { body: x.body.wrapping_add_signed(step), ..x }));
    for (x, y) in edge_pairs.chain(seeded((operand(), operand()))).chain(neighbours) {
        let work = &mut Untimed;
        let mut check = |code: u8, ours: Result<Vec<Number>, Report>| {
            assert_eq!(ours, original.calculate(code, &[x, y]), "{code:#X} of {x:X?} and {y:X?}");
        };
        for (code, operator) in operators {
            check(code, operator(x, y, work).map(|result| vec![result]));
        }
        for (code, relation) in (0x09..).zip(relations) {
            check(code, x.compare(relation, y, work).map(|truth| vec![truth.into()]));
        }
        check(0x32, x.divide_whole(y, work).map(|(remainder, quotient)| vec![remainder, quotient]));
    }
}

#[test]
fn powers_match() {
    let Some(mut original) = Original::find() else { return };
    let indices = [Number::ZERO, Number::HALF, Number::TEN, Number::ONE.negate(&mut Untimed)];
    let edge_pairs = edge_cases().into_iter().flat_map(|x| indices.map(|y| (x, y)));
    let bases = operand().prop_map(|x| x.abs(&mut Untimed));
    for (x, y) in edge_pairs.chain(seeded((bases, operand()))) {
        let ours = x.power(y, &mut Untimed).map(|result| vec![result]);
        assert_eq!(ours, original.calculate(0x06, &[x, y]), "{x:X?} to the {y:X?}");
    }
}

#[test]
fn numerals_match() {
    const PRINT_FP: u16 = 0x2DE3;
    let Some(mut original) = Original::find() else { return };
    for x in edge_cases().into_iter().chain(seeded(operand())) {
        let ours = x.numeral(&mut Untimed).map(|numeral| {
            (vec![Number::ZERO; numeral.is_fraction.into()], numeral.as_bytes().to_vec())
        });
        assert_eq!(ours, original.call(PRINT_FP, &[x]), "{x:X?}");
    }
}

#[test]
fn literals_match() {
    const DEC_TO_FP: u16 = 0x2C9B;
    let Some(mut original) = Original::find() else { return };
    let mantissa = (any::<u64>(), 0..64, proptest::option::of((any::<u32>(), 0..12usize)));
    let literal =
        (mantissa, proptest::option::of(-45..40)).prop_map(|((whole, shift, fraction), power)| {
            let fraction = fraction.map_or(String::new(), |(digits, places)| {
                format!(".{:.places$}", format!("{digits:011}"))
            });
            format!(
                "{}{fraction}{}",
                whole >> shift,
                power.map_or(String::new(), |power| format!("e{power:+}"))
            )
        });
    let edges = [
        ".5",
        "1.",
        "65535",
        "65536",
        "1e38",
        "1.7014118e38",
        "1.7014119e38",
        "1e-39",
        "1e127",
        "0e64",
    ];
    for text in edges.map(String::from).into_iter().chain(seeded(literal)) {
        original.write(TEXT, format!("{text}\r").as_bytes());
        original.0.write_word(CH_ADD.address().0, TEXT);
        original.0.cpu_mut().a = text.as_bytes()[0];
        let theirs = original.call(DEC_TO_FP, &[]).map(|(values, _)| values[0]);
        assert_eq!(parse_decimal(text.as_bytes()), theirs, "{text}");
    }
}
