//! Switching on and loading a program, as a person at the keyboard would under either firmware.

use std::sync::Arc;

use machine::{
    Cycles, Hardware, Limits, Machine, Setup, StartError, State, StatementCount, Stop, Warning,
};
use serde_bytes::ByteArray;
use spectrum::{Medium, Tape};

use crate::computer::{CHARSET_SIZE, Charset, Computer};
use crate::token::{ENTER, Token};

/// Far longer than it takes to come to the prompt, or to load a program that fills the memory.
const PATIENCE_SECONDS: u64 = 30;
/// More than any one instruction takes.
const MARGIN: Cycles = Cycles(128);

impl Computer {
    pub(crate) fn start(setup: &Setup) -> Result<Self, StartError> {
        if setup.ntsc {
            return Err(StartError::Unsupported("NTSC model"));
        }
        let charset = setup.charset.map(charset).transpose()?;
        let mut computer = Self::new(setup.firmware, charset, setup.one_key_entry)?;
        if setup.joystick {
            computer.spectrum.fit_kempston();
        }
        if let Some(saves) = setup.saves {
            computer.spectrum.deck_mut().set_saves(saves).map_err(StartError::Saves)?;
        }
        if computer.run(&computer.until_key_wait()) != Stop::KeyWait {
            return Err(StartError::BadRoms);
        }
        computer.run(&Limits::until(computer.spectrum.now() + setup.delay));
        if let Some(medium) = setup.medium {
            computer.start_medium(medium, setup.program)?;
        }
        Ok(computer)
    }

    pub(crate) fn start_medium(
        &mut self,
        file: &[u8],
        program: Option<&str>,
    ) -> Result<(), StartError> {
        match Medium::parse(file)? {
            Medium::Tape(tape) => self.start_tape(tape, program),
            Medium::Snapshot(snapshot) => self.resume_snapshot(&snapshot),
        }
    }

    fn start_tape(&mut self, tape: Tape, name: Option<&str>) -> Result<(), StartError> {
        let program = tape.program(name)?;
        if let Some(damage) = tape.damage() {
            self.progress
                .warn(Warning::Medium(format!("the end of the tape is left out: {damage}")));
        }
        self.spectrum.deck_mut().insert(tape, name.and(Some(&program)));
        self.enter_command(&[Token::Load.byte(), b'"', b'"', ENTER]);
        let loaded = self.status().state == State::Stopped
            && self.progress.report().is_none_or(|report| !report.is_error);
        if loaded && !program.header.starts_itself() {
            self.enter_command(&[Token::Run.byte(), ENTER]);
        }
        Ok(())
    }

    /// Types a command, and runs until the next prompt or until just before a statement is counted.
    fn enter_command(&mut self, codes: &[u8]) {
        self.type_codes(codes);
        let mut limits = self.until_key_wait();
        // Only a copy can be allowed to find out when that statement comes.
        let mut scout = self.clone();
        let statement = Some(StatementCount(self.status().statement.0.saturating_add(1)));
        if scout.run(&Limits { statement, ..limits }) == Stop::Statement {
            limits.deadline = scout.spectrum.now().since(MARGIN);
        }
        self.run(&limits);
    }

    fn until_key_wait(&self) -> Limits<'static> {
        let deadline = self.spectrum.now() + self.spectrum.timing().second * PATIENCE_SECONDS;
        Limits { key_wait: true, ..Limits::until(deadline) }
    }
}

fn charset(bytes: &[u8]) -> Result<Charset, StartError> {
    let wrong_size = |_| StartError::CharsetSize { expected: CHARSET_SIZE, found: bytes.len() };
    Ok(Arc::new(ByteArray::new(bytes.try_into().map_err(wrong_size)?)))
}
