//! Every operation against the original ROMs, on a bare 6502. They are looked for in `TYPEIN_ROMS`.

use mos6502::{Bus, Cpu};
use proptest::prelude::{Rng, RngExt};
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::tests::parse;
use super::{Calculated, Float, MathError, Packed};

const RANDOM_CASES: usize = 50_000;

const ACCUMULATOR: usize = 0x61;
const LEFT_OPERAND: usize = 0x69;
const SIGNS_DIFFER: usize = 0x6F;
const ROUNDING: usize = 0x70;
const SEED: usize = 0x8B;
const NUMERAL: usize = 0x100;
const SCRATCH: u16 = 0x0400;
const RETURNED: u16 = 0x0900;
const RAISE_ERROR: u16 = 0xA437;

struct Memory(Vec<u8>);

impl Bus for Memory {
    fn read(&mut self, address: u16) -> u8 {
        self.0[usize::from(address)]
    }

    fn write(&mut self, address: u16, value: u8) {
        self.0[usize::from(address)] = value;
    }
}

struct Oracle {
    cpu: Cpu,
    memory: Memory,
    random: TestRng,
}

impl Oracle {
    fn new() -> Option<Self> {
        let mut memory = Memory(vec![0; 0x10000]);
        for (start, image) in
            [0xA000, 0xE000].into_iter().zip(test_support::original_roms(&crate::C64)?)
        {
            memory.0[start..][..image.len()].copy_from_slice(&image);
        }
        memory.0.copy_within(0xE3A2..0xE3BA, 0x73);
        let random = TestRng::deterministic_rng(RngAlgorithm::XorShift);
        Some(Self { cpu: Cpu::default(), memory, random })
    }

    fn put(&mut self, address: usize, bytes: &[u8]) {
        self.memory.0[address..][..bytes.len()].copy_from_slice(bytes);
    }

    fn put_float(&mut self, address: usize, number: Float) {
        self.put(address, &[number.exponent]);
        self.put(address + 1, &number.mantissa.to_be_bytes());
        self.put(address + 5, &[if number.negative { 0xFF } else { 0 }]);
    }

    /// Runs a routine on the accumulator, with the flags that an expression leaves.
    fn call(&mut self, routine: u16, number: Float) -> Calculated {
        self.put_float(ACCUMULATOR, number);
        self.put(ROUNDING, &[number.rounding]);
        self.cpu.p.set_nz(number.exponent);
        self.cpu.p.set_carry(false);
        self.run(routine)
    }

    fn run(&mut self, routine: u16) -> Calculated {
        self.put(0x1FE, &(RETURNED - 1).to_le_bytes());
        (self.cpu.pc, self.cpu.s) = (routine, 0xFD);
        while self.cpu.pc != RETURNED {
            match (self.cpu.pc, self.cpu.x) {
                (RAISE_ERROR, 14) => return Err(MathError::IllegalQuantity),
                (RAISE_ERROR, 15) => return Err(MathError::Overflow),
                (RAISE_ERROR, _) => return Err(MathError::DivisionByZero),
                _ => self.cpu.step(&mut self.memory),
            };
        }
        let [exponent, a, b, c, d, sign] = self.memory.0[ACCUMULATOR..][..6].try_into().unwrap();
        let (mantissa, rounding) = (u32::from_be_bytes([a, b, c, d]), self.memory.0[ROUNDING]);
        Ok(Float { exponent, mantissa, rounding, negative: sign >= 0x80 })
    }

    /// Mostly of everyday size, and often with the bytes at which carries and bugs turn.
    fn number(&mut self) -> Float {
        let random = &mut self.random;
        let bytes: [u8; 5] = std::array::from_fn(|_| match random.next_u32() % 8 {
            0 | 1 => 0,
            2 => 0xFF,
            _ => random.random(),
        });
        let exponent = match random.next_u32() % 4 {
            0 => random.random(),
            1 => random.random_range(0x60..0xA4),
            _ => random.random_range(0x7C..0x89),
        };
        let [a, b, c, d, rounding] = bytes;
        Float { rounding, ..Packed([exponent, a, b, c, d]).unpack() }
    }

    fn numbers(&mut self) -> Vec<Float> {
        let mut numbers = edges(&(0..=u8::MAX).collect::<Vec<_>>());
        numbers.extend((0..RANDOM_CASES).map(|_| self.number()));
        numbers
    }

    fn pairs(&mut self) -> Vec<(Float, Float)> {
        let edges = edges(&[0, 1, 0x7F, 0x80, 0x81, 0xA0, 0xFF]);
        let lefts = edges.iter().filter(|left| left.rounding == 0);
        let mut pairs: Vec<_> =
            lefts.flat_map(|&left| edges.iter().map(move |&right| (left, right))).collect();
        for case in 0..RANDOM_CASES {
            let (left, right) = (Float { rounding: 0, ..self.number() }, self.number());
            let near = Float { mantissa: left.mantissa ^ right.mantissa & 0x101, ..left };
            pairs.push((left, right));
            if case % 8 == 0 {
                pairs.push((left, Float { rounding: right.rounding, ..near }));
            }
        }
        pairs
    }
}

fn edges(exponents: &[u8]) -> Vec<Float> {
    let mut numbers = Vec::new();
    for &exponent in exponents {
        for mantissa in [0x8000_0000, 0x8000_0001, 0x8000_00FF, 0xC000_0000, 0xFFFF_FFFF] {
            for (rounding, negative) in [(0, false), (0, true), (0x7F, true), (0x80, false)] {
                numbers.push(Float { exponent, mantissa, rounding, negative });
            }
        }
    }
    numbers
}

/// Nothing ever looks at the rounding byte of a zero.
fn visible(result: Calculated) -> Calculated {
    result.map(|number| if number.is_zero() { Float { rounding: 0, ..number } } else { number })
}

fn check_function(routine: u16, function: fn(Float, &mut ()) -> Calculated) {
    let Some(mut oracle) = Oracle::new() else { return };
    for number in oracle.numbers() {
        let expected = oracle.call(routine, number);
        assert_eq!(visible(function(number, &mut ())), visible(expected), "{number:02X?}");
    }
}

fn check_operator(routine: u16, operator: fn(Float, Float, &mut ()) -> Calculated) {
    let Some(mut oracle) = Oracle::new() else { return };
    for (left, right) in oracle.pairs() {
        oracle.put_float(LEFT_OPERAND, left);
        oracle.put(SIGNS_DIFFER, &[if left.negative == right.negative { 0 } else { 0xFF }]);
        oracle.put(0x07, &[0]);
        let (ours, expected) = (operator(left, right, &mut ()), oracle.call(routine, right));
        assert_eq!(visible(ours), visible(expected), "{left:02X?} {right:02X?}");
    }
}

macro_rules! check {
    ($($name:ident: $check:ident($routine:literal, $ours:expr),)*) => {$(
        #[test]
        fn $name() {
            $check($routine, $ours);
        }
    )*};
}

check! {
    addition: check_operator(0xB86A, Float::plus),
    subtraction: check_operator(0xB853, Float::minus),
    multiplication: check_operator(0xBA2B, Float::times),
    division: check_operator(0xBB12, Float::over),
    power: check_operator(0xBF7B, |base, power, tally| base.power(power, 0, tally)),
    negation: check_function(0xBFB4, |number, tally| Ok(number.negated(tally))),
    rounding: check_function(0xBC1B, Float::rounded),
    times_ten: check_function(0xBAE2, Float::times_ten),
    over_ten: check_function(0xBAFE, Float::over_ten),
    abs: check_function(0xBC58, |number, _| Ok(number.abs())),
    sgn: check_function(0xBC39, |number, tally| Ok(Float::from_i8(number.sign(tally) as i8, tally))),
    int: check_function(0xBCCC, |number, tally| Ok(number.floor(tally))),
    sqr: check_function(0xBF71, Float::square_root),
    log: check_function(0xB9EA, Float::log),
    exp: check_function(0xBFED, Float::exp),
    sin: check_function(0xE26B, Float::sin),
    cos: check_function(0xE264, Float::cos),
    tan: check_function(0xE2B4, Float::tan),
    atn: check_function(0xE30E, Float::atn),
    rnd_of_a_negative: check_function(0xE0D3, Float::scrambled),
}

#[test]
fn rnd_after_a_seed() {
    let Some(mut oracle) = Oracle::new() else { return };
    for seed in oracle.numbers().into_iter().map(Float::pack) {
        oracle.put(SEED, &seed.0);
        assert_eq!(visible(Float::random_after(seed, &mut ())), visible(oracle.run(0xE0BE)));
    }
}

#[test]
fn conversion_to_whole_numbers() {
    let Some(mut oracle) = Oracle::new() else { return };
    let whole = |result: Calculated| result.map(|number| number.mantissa);
    for x in oracle.numbers() {
        let ours = [Ok(x.fixed(&mut ())), x.fixed_signed_word(&mut ()), x.fixed_word(&mut ())];
        let expected = [0xBC9B, 0xB1BF, 0xB7F7].map(|routine| oracle.call(routine, x));
        assert_eq!(ours.map(whole), expected.map(whole), "{x:02X?}");
    }
}

#[test]
fn conversion_from_whole_numbers() {
    let Some(mut oracle) = Oracle::new() else { return };
    for value in i16::MIN..=i16::MAX {
        [oracle.cpu.y, oracle.cpu.a] = value.to_le_bytes();
        assert_eq!(Ok(Float::from_i16(value, &mut ())), oracle.run(0xB391));
    }
}

#[test]
fn comparison() {
    let Some(mut oracle) = Oracle::new() else { return };
    for (stored, number) in oracle.pairs() {
        oracle.put(SCRATCH.into(), &stored.pack().0);
        [oracle.cpu.a, oracle.cpu.y] = SCRATCH.to_le_bytes();
        oracle.call(0xBC5B, number).unwrap();
        let ours = number.compare(stored.pack(), &mut ()) as i8;
        assert_eq!(ours, oracle.cpu.a as i8, "{number:02X?} {stored:02X?}");
    }
}

#[test]
fn printing() {
    let Some(mut oracle) = Oracle::new() else { return };
    for number in oracle.numbers() {
        let expected = oracle.call(0xBDDD, number).map(|_| {
            oracle.memory.0[NUMERAL..].iter().copied().take_while(|&byte| byte != 0).collect()
        });
        let ours = number.numeral(&mut ()).map(|numeral| numeral.to_vec());
        assert_eq!(ours, expected, "{number:02X?}");
    }
}

#[test]
fn parsing() {
    const CHARACTERS: &[u8] = b"01234567890123456789000999..E+- \xAA\xAB";
    let Some(mut oracle) = Oracle::new() else { return };
    let printed = oracle.numbers().into_iter().filter_map(|number| number.numeral(&mut ()).ok());
    let mut texts: Vec<Vec<u8>> = printed.map(|numeral| numeral.to_vec()).collect();
    for case in 0..RANDOM_CASES {
        let mut character = |_| CHARACTERS[oracle.random.random_range(0..CHARACTERS.len())];
        texts.push((0..case % 24).map(&mut character).collect());
    }
    for text in texts {
        oracle.put(SCRATCH.into(), &[&text[..], b":"].concat());
        oracle.put(0x7A, &SCRATCH.to_le_bytes());
        oracle.run(0x79).unwrap();
        assert_eq!(visible(parse(&text)), visible(oracle.run(0xBCF3)), "{}", text.escape_ascii());
    }
}
