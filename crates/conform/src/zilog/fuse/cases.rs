//! Reading `tests.in` and `tests.expected`.

use z80::{Cpu, InterruptMode};

/// The state before or after one case.
#[derive(Clone)]
pub(super) struct Case {
    pub(super) name: String,
    /// Each with single spaces between its words.
    pub(super) events: Vec<String>,
    pub(super) cpu: Cpu,
    pub(super) t_states: u64,
    pub(super) memory: Vec<(u16, u8)>,
}

/// The cases, each of which ends at a blank line; or the name of one that cannot be read.
pub(super) fn parse(text: &str) -> impl Iterator<Item = Result<Case, String>> {
    let mut lines = text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>()).peekable();
    std::iter::from_fn(move || {
        let name = lines.find(|words| !words.is_empty())?.join(" ");
        let rest: Vec<_> =
            std::iter::from_fn(|| lines.next_if(|words| !words.is_empty())).collect();
        Some(case(&name, &rest).ok_or(name))
    })
}

fn case(name: &str, lines: &[Vec<&str>]) -> Option<Case> {
    let word = |text: &str| u16::from_str_radix(text, 16).ok();
    let byte = |text: &str| u8::from_str_radix(text, 16).ok();
    let (events, lines) = lines.split_at(lines.iter().position(|words| words.len() == 13)?);
    let [pairs, others, memory_lines @ ..] = lines else { return None };

    let mut cpu = Cpu::default();
    let pairs: Vec<u16> = pairs.iter().map(|pair| word(pair)).collect::<Option<_>>()?;
    let [af, bc, de, hl, af_alt, bc_alt, de_alt, hl_alt, ix, iy, sp, pc, wz] = pairs[..] else {
        return None;
    };
    cpu.set_af(af);
    cpu.set_bc(bc);
    cpu.set_de(de);
    cpu.set_hl(hl);
    (cpu.af_alt, cpu.bc_alt, cpu.de_alt, cpu.hl_alt) = (af_alt, bc_alt, de_alt, hl_alt);
    (cpu.ix, cpu.iy, cpu.sp, cpu.pc, cpu.wz) = (ix, iy, sp, pc, wz);
    let [i, r, iff1, iff2, im, halted, t_states] = others[..] else { return None };
    cpu.i = byte(i)?;
    cpu.set_r(byte(r)?);
    (cpu.iff1, cpu.iff2, cpu.halted) = (iff1 != "0", iff2 != "0", halted != "0");
    cpu.im = InterruptMode::from_number(byte(im)?)?;

    let mut memory = Vec::new();
    for words in memory_lines.iter().filter(|words| words[..] != ["-1"]) {
        let [start, bytes @ .., "-1"] = &words[..] else { return None };
        for (offset, text) in bytes.iter().enumerate() {
            memory.push((word(start)?.wrapping_add(offset as u16), byte(text)?));
        }
    }
    let events = events.iter().map(|words| words.join(" ")).collect();
    Some(Case {
        name: name.to_owned(),
        events,
        cpu,
        t_states: t_states.parse::<u16>().ok()?.into(),
        memory,
    })
}
