//! A test program that the user describes.

use crate::session::{Session, Subject};
use crate::{Error, Failure, File, Job, Suite, Test, mos, zilog};

/// With the usual margin, this allows a program a billion cycles.
const EXPECTED_CYCLES: u64 = 250_000_000;

/// What an [`Image`] runs on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Processor {
    /// A Z80 with 64 KiB of RAM.
    Z80,
    /// The same with CP/M's console calls.
    Cpm,
    /// A 48K Spectrum, in which what is loaded below `$4000` is the ROM.
    Spectrum48,
    /// A 6502 with 64 KiB of RAM.
    Mos6502,
    /// A PAL C64, in which what is loaded from `$E000` up is the KERNAL ROM.
    C64,
}

/// How to run a memory image, and what it must do to pass.
///
/// It ends on reaching `pass_at`, or where it halts or jumps to itself for good.
#[derive(Clone, Debug)]
pub struct Image {
    /// What it runs on.
    pub processor: Processor,
    /// The address of its first byte.
    pub load: u16,
    /// The address of its first instruction.
    pub start: u16,
    /// Where it must end.
    pub pass_at: Option<u16>,
    /// The bytes that memory must then hold, by address.
    pub pass_bytes: Vec<(u16, u8)>,
    /// What it must have printed.
    pub pass_text: Option<String>,
}

/// A machine on which an image can be followed an instruction at a time.
pub(crate) trait Bare: Subject + Send + Sync + 'static {
    fn pc(&self) -> u16;
    fn peek(&self, address: u16) -> u8;
    /// Executes one instruction, and tells whether the program has ended for good.
    fn step(&mut self) -> bool;
    fn printed(&self) -> &str {
        ""
    }
}

impl Image {
    /// A suite of one test.
    pub fn suite(&self, file: &File) -> Result<Suite, Error> {
        if self.pass_at.is_none() && self.pass_bytes.is_empty() && self.pass_text.is_none() {
            return Err(Error::BadImage(
                "say what a pass is, with --pass-at, --pass-byte or --pass-text",
            ));
        } else if self.pass_text.is_some() && self.processor != Processor::Cpm {
            return Err(Error::BadImage("only a CP/M program has a console for --pass-text"));
        } else if file.bytes.is_empty() {
            return Err(Error::BadImage("it is empty"));
        } else if usize::from(self.load) + file.bytes.len() > 0x10000 {
            return Err(Error::BadImage("loaded at that address, it runs past the end of memory"));
        }
        let (name, bytes) = (file.name.clone(), &file.bytes);
        let (title, job) = match self.processor {
            Processor::Z80 => {
                ("Z80 image", self.job(name, zilog::Rig::bare(self.load, bytes, self.start)))
            }
            Processor::Cpm => {
                ("CP/M program", self.job(name, zilog::Rig::cpm(self.load, bytes, self.start)))
            }
            Processor::Spectrum48 => (
                "Spectrum image",
                self.job(name, zilog::ula::Board::new(self.load, bytes, self.start)),
            ),
            Processor::Mos6502 => {
                ("6502 image", self.job(name, mos::Rig::new(self.load, bytes, self.start)))
            }
            Processor::C64 => (
                "C64 image",
                self.job(name, mos::chips::Board::new(self.load, bytes, self.start, &[])),
            ),
        };
        Ok(Suite::new(title, [job]))
    }

    pub(crate) fn job(&self, name: String, machine: impl Bare) -> Job {
        let image = self.clone();
        Job::new(EXPECTED_CYCLES, move |run| {
            let mut session =
                Session::new(UntilEnd { machine: machine.clone(), end: image.pass_at }, run);
            let verdict = session.next_event().and_then(|()| image.judge(&session));
            vec![Test::new(&name, session.cycles(), verdict)]
        })
    }

    fn judge(&self, session: &Session<UntilEnd<impl Bare>>) -> Result<(), Failure> {
        let machine = &session.subject().machine;
        if let Some(end) = self.pass_at.filter(|&end| end != machine.pc()) {
            return Err(
                session.failure(format!("it ended at ${:04X}, not ${end:04X}", machine.pc()))
            );
        }
        for &(address, expected) in &self.pass_bytes {
            let found = machine.peek(address);
            if found != expected {
                return Err(session
                    .failure(format!("${address:04X} holds ${found:02X}, not ${expected:02X}")));
            }
        }
        match &self.pass_text {
            Some(text) if !machine.printed().contains(text) => {
                Err(session
                    .failure(format!("it printed {:?}, without {text:?}", machine.printed())))
            }
            _ => Ok(()),
        }
    }
}

#[derive(Clone)]
struct UntilEnd<M> {
    machine: M,
    end: Option<u16>,
}

impl<M: Bare> Subject for UntilEnd<M> {
    type Event = ();

    fn cycles(&self) -> u64 {
        self.machine.cycles()
    }

    fn advance(&mut self, _deadline: u64) -> Option<()> {
        (self.machine.step() || Some(self.machine.pc()) == self.end).then_some(())
    }

    fn next_instruction(&self) -> String {
        self.machine.next_instruction()
    }

    fn registers(&self) -> String {
        self.machine.registers()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Outcome, Run};

    fn outcome(source: &str, describe: impl FnOnce(&mut Image)) -> Outcome {
        let program = assembly::assemble(&z80::Z80, &format!(".org $100\n{source}")).unwrap();
        let mut image = Image {
            processor: Processor::Z80,
            load: 0x100,
            start: 0x100,
            pass_at: None,
            pass_bytes: vec![],
            pass_text: None,
        };
        describe(&mut image);
        let suite = image.suite(&File { name: "image".into(), bytes: program.bytes(0) }).unwrap();
        suite.jobs[0].run(&Run { cycle_limit: Some(10_000), ..Run::default() }).remove(0).outcome
    }

    fn failure(outcome: Outcome) -> Failure {
        let Outcome::Failed(failure) = outcome else { panic!("{outcome:?}") };
        failure
    }

    #[test]
    fn an_image_passes_only_where_it_is_said_to() {
        let source = "ld b,3\ndjnz $\nld a,7\njr $";
        assert_eq!(outcome(source, |image| image.pass_at = Some(0x106)), Outcome::Passed);
        let failure = failure(outcome(source, |image| image.pass_at = Some(0x200)));
        assert_eq!(failure.message, "it ended at $0106, not $0200");
        assert!(failure.registers.contains("af=07FF"), "{}", failure.registers);
        assert_eq!(failure.last_instructions[4..], ["0104  ld a,$07", "0106  jr $0106"]);
    }

    #[test]
    fn an_image_is_judged_by_its_memory() {
        for processor in [Processor::Z80, Processor::Spectrum48] {
            let expecting = |value| {
                outcome("ld a,7\nld ($8000),a\nhalt", |image| {
                    (image.processor, image.pass_bytes) = (processor, vec![(0x8000, value)]);
                })
            };
            assert_eq!(expecting(7), Outcome::Passed);
            assert_eq!(failure(expecting(8)).message, "$8000 holds $07, not $08");
        }
    }

    #[test]
    fn a_cpm_program_is_judged_by_what_it_prints() {
        let expecting = |text: &str| {
            outcome("ld c,9\nld de,text\ncall 5\nret\ntext: .byte \"all ok$\"", |image| {
                (image.processor, image.pass_text) = (Processor::Cpm, Some(text.into()));
            })
        };
        assert_eq!(expecting("ok"), Outcome::Passed);
        assert_eq!(failure(expecting("fine")).message, r#"it printed "all ok", without "fine""#);
    }

    #[test]
    fn an_endless_program_fails_at_the_cycle_limit() {
        let failure = failure(outcome("loop: nop\njr loop", |image| image.pass_at = Some(0)));
        assert_eq!(failure.message, "no verdict within the limit of 10000 cycles");
    }
}
