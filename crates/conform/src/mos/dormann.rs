//! Klaus Dormann's functional and interrupt tests, and Bruce Clark's test of decimal mode.
//!
//! Each ends in a loop whose address, which differs from build to build, is its verdict.

use super::Rig;
use super::rig::Step;
use crate::input::{Input, sha256};
use crate::{Error, Image, Processor, Suite};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Functional,
    Interrupt,
    Decimal,
}

/// The published builds: their hashes, where they end if all is well, and after how many cycles.
const BUILDS: [(Kind, &str, u16, u64); 5] = [
    (
        Kind::Functional,
        "fa12bfc761e6f9057e4cc01a665a7b800ff01ae91f598af1e39a1201d01953fd",
        0x3469,
        96_241_364,
    ),
    (
        Kind::Functional,
        "bdc7a3845cb80156350aa127ee939a8d6c1ef2a74eb64a5003e9852cbe02ef31",
        0x331C,
        96_165_268,
    ),
    (
        Kind::Interrupt,
        "a51c6c0d9b5f165310b768282ab2976250a026645f835701a9c012b2b68d64ef",
        0x06E8,
        2761,
    ),
    (
        Kind::Decimal,
        "e1bf5464cfdea1ca514268614112a08423969f5780f386b5bb6c72b6242d457b",
        0x024B,
        53_953_825,
    ),
    (
        Kind::Decimal,
        "c9a7bb88452079f452fecc52f974ae7ce8c6242487efe5414bb951126b6b9252",
        0x024B,
        46_089_505,
    ),
];
const DORMANN_START: u16 = 0x0400;
const INTERRUPT_LATCH: u16 = 0xBFFC;
const CLARK_START: u16 = 0x0200;
const CLARK_ERROR: u16 = 0x000B;

impl Kind {
    /// Knows a program by its size and first instructions.
    fn of(image: &[u8]) -> Option<Self> {
        let code = image.get(DORMANN_START.into()..).filter(|_| image.len() == 0x10000);
        match (code, image) {
            (Some([0xD8, 0xA2, 0xFF, 0x9A, ..]), _) => Some(Self::Functional),
            (Some([0xD8, 0xA9, 0x00, 0x8D, ..]), _) => Some(Self::Interrupt),
            (_, [0xA0, 0x01, 0x84, 0x0B, ..]) if image.len() < 0x400 => Some(Self::Decimal),
            _ => None,
        }
    }

    fn title(self) -> &'static str {
        match self {
            Self::Functional => "Dormann functional test",
            Self::Interrupt => "Dormann interrupt test",
            Self::Decimal => "Clark decimal test",
        }
    }
}

pub(crate) fn recognise(input: &Input) -> Option<Result<Suite, Error>> {
    suite(&input.file.bytes, mos6502::Cpu::step).map(Ok)
}

pub(crate) fn suite(bytes: &[u8], step: Step) -> Option<Suite> {
    let (kind, hash) = (Kind::of(bytes)?, sha256(bytes));
    let published = BUILDS.iter().find(|build| build.1 == hash);
    let &(_, _, end, cycles) = published.or(BUILDS.iter().find(|build| build.0 == kind))?;
    let (load, start, pass_bytes) = match kind {
        Kind::Decimal => (CLARK_START, CLARK_START, vec![(CLARK_ERROR, 0)]),
        _ => (0, DORMANN_START, vec![]),
    };
    let mut rig = Rig::new(load, bytes, start);
    rig.step = step;
    if kind == Kind::Interrupt {
        rig.fit_interrupt_latch(INTERRUPT_LATCH);
    }
    let processor = Processor::Mos6502;
    let image = Image { processor, load, start, pass_at: Some(end), pass_bytes, pass_text: None };
    let mut job = image.job("the whole program".to_owned(), rig);
    job.expected_cycles = cycles;
    let suite = Suite::new(kind.title(), [job]);
    Some(if published.is_some() { suite } else { suite.altered(hash) })
}
