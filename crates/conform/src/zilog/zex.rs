//! Frank Cringle's instruction exercisers. Each test runs alone, so that all cores can work.

use super::rig::{Event, Execute, Rig};
use crate::image::Bare;
use crate::input::{Input, contains, sha256};
use crate::session::Session;
use crate::{Error, Failure, Job, Suite, Test};

/// The builds differ only in whether they are padded to whole CP/M records.
const PUBLISHED: [(&str, &str); 4] = [
    ("ZEXDOC", "34923a7ed82285d3038b2d54bd64899e12173eebb61f9d07b4fc72e78af2ae8f"),
    ("ZEXDOC", "9983008770347bcbb8ebe103fc27b1edcb52a0c39932d4c38797481bf40a9924"),
    ("ZEXALL", "6e2da55147a04f28d303d5da6a1e6b771557ac244653590a0f24a2d39c8537e8"),
    ("ZEXALL", "07f72770b73273799c681925b04d8f50848ebd3a530add01b577e0f41d38f99f"),
];
const ORIGIN: u16 = 0x0100;
/// The addresses of the tests' descriptions, ending with 0.
const TABLE: usize = 0x013A;
const TESTS: usize = 67;
// A description is a flag mask, three machine states, a CRC and a name. The test counts through the
// bits set in the second state, and flips each of those in the third.
const COUNTED_BITS: std::ops::Range<usize> = 21..41;
const FLIPPED_BITS: std::ops::Range<usize> = 41..61;
const NAME: std::ops::Range<usize> = 65..95;
const CYCLES_PER_CASE: u64 = 27_000;
/// The longest published test has fewer than this.
const MOST_CASES: u64 = 1 << 20;

pub(crate) fn recognise(input: &Input) -> Option<Result<Suite, Error>> {
    let image = &input.file.bytes;
    let fits = image.len() < 0x4000 && image.starts_with(&[0xC3]);
    (fits && contains(image, "Z80 instruction exerciser"))
        .then(|| Ok(suite(image, z80::FlatBus::run)))
}

pub(crate) fn suite(image: &[u8], execute: Execute) -> Suite {
    let mut rig = Rig::cpm(ORIGIN, image, ORIGIN);
    rig.execute = execute;
    let jobs = (0..TESTS).map(|index| job(rig.clone(), index));
    let hash = sha256(image);
    match PUBLISHED.iter().find(|published| published.1 == hash) {
        Some((title, _)) => Suite::new(*title, jobs),
        None => Suite::new("Z80 instruction exerciser", jobs).altered(hash),
    }
}

fn job(mut rig: Rig, index: usize) -> Job {
    let [low, high] = [0, 1].map(|half| rig.bus.memory[TABLE + 2 * index + half]);
    rig.bus.memory[TABLE..][..4].copy_from_slice(&[low, high, 0, 0]);
    let field = |range: std::ops::Range<usize>| {
        range.map(|offset| rig.peek(u16::from_le_bytes([low, high]).wrapping_add(offset as u16)))
    };
    let bits = |range| field(range).map(u8::count_ones).sum::<u32>();
    let cases =
        2_u64.saturating_pow(bits(COUNTED_BITS)).saturating_mul((bits(FLIPPED_BITS) + 1).into());
    let name = field(NAME).map(char::from).collect::<String>().trim_end_matches('.').to_owned();
    Job::new(cases.min(MOST_CASES) * CYCLES_PER_CASE, move |run| {
        let mut session = Session::new(rig.clone(), run);
        let verdict = verdict(&mut session);
        vec![Test::new(&name, session.cycles(), verdict)]
    })
}

fn verdict(session: &mut Session<Rig>) -> Result<(), Failure> {
    while let Event::Line = session.next_event()? {
        if let Some((_, complaint)) = session.subject().printed().split_once("ERROR **** ") {
            return Err(session.failure(complaint.trim()));
        }
    }
    match session.subject().printed() {
        printed if printed.ends_with("  OK\nTests complete") => Ok(()),
        printed => Err(session.failure(format!("it ended without a verdict, after {printed:?}"))),
    }
}
