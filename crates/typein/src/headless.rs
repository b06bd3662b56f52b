//! Running with no window: to the program's end, or by a script.

use std::io::{self, BufRead, Read};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result};
use debugger::{Command, Session};
use machine::{Cycles, Limits, State, Stop};

use crate::capture::{self, Recording};
use crate::console::{self, Failure};
use crate::files;
use crate::game::{Game, Player};
use crate::host::{self, FileHost};
use crate::run::Args;

/// Most games never stop or wait, so a run with no `--frames` is given this long.
const PATIENCE_SECONDS: u64 = 60 * 60;

struct Run {
    game: Game,
    session: Session,
    recordings: Vec<Recording>,
    recorded_until: Cycles,
    samples: Vec<f32>,
}

pub(crate) fn run(args: &Args) -> Result<ExitCode> {
    let game = Game::open(&args.launch, Player::Script)?;
    let mut session = Session::new(game.start()?);
    let recordings: Vec<Recording> = args
        .record
        .iter()
        .map(|path| Recording::start(path, capture::SAMPLE_RATE))
        .collect::<Result<_>>()?;
    session.set_drawing(recordings.iter().any(Recording::wants_pictures));
    session.set_sample_rate(
        recordings.iter().any(Recording::wants_sound).then_some(capture::SAMPLE_RATE),
    );
    let recorded_until = session.machine().hardware().now();
    let mut run = Run { game, session, recordings, recorded_until, samples: Vec::new() };

    let outcome = match &args.script {
        Some(script) if script == Path::new("-") => run.follow_input().map(|()| ExitCode::SUCCESS),
        Some(script) => run.follow_file(script).map(|()| ExitCode::SUCCESS),
        None => run.finish_program(args.frames),
    };
    // The evidence is most wanted when the run has failed.
    let kept = (run.game.tend(&mut run.session))
        .and(Recording::finish_all(run.recordings))
        .and(args.keep_ending(&run.session));
    outcome.and_then(|status| kept.map(|()| status))
}

impl Run {
    fn finish_program(&mut self, frames: Option<u64>) -> Result<ExitCode> {
        let hardware = self.session.machine().hardware();
        let timing = hardware.timing();
        let deadline = hardware.now()
            + frames.map_or(timing.second * PATIENCE_SECONDS, |frames| timing.frame * frames);
        let mut fault = None;
        while self.is_running()
            && self.session.machine().hardware().now() < deadline
            && fault.is_none()
        {
            let hardware = self.session.machine().hardware();
            let slice = if self.recordings.is_empty() {
                hardware.now() + timing.second * 60
            } else {
                hardware.frame_end()
            };
            if let Stop::Fault(stuck) =
                self.session.run(&Limits { key_wait: true, ..Limits::until(slice.min(deadline)) })
            {
                fault = Some(stuck);
            }
            self.tend()?;
        }

        let machine = self.session.machine();
        for row in machine.screen_text() {
            console::print_line(row.trim_end())?;
        }
        if let Some(fault) = fault {
            return Err(fault.into());
        }
        if let Some(report) = machine.report().filter(|report| report.is_error) {
            self.game.show_error(&report, machine);
            return Ok(Failure::WrongResult.into());
        }
        if self.is_running() && frames.is_none() {
            console::error(
                "the program was still running after an emulated hour; set a limit with --frames",
            );
            return Ok(Failure::Stuck.into());
        }
        Ok(ExitCode::SUCCESS)
    }

    fn is_running(&self) -> bool {
        self.session.machine().status().state == State::Running
    }

    fn follow_file(&mut self, path: &Path) -> Result<()> {
        let script = host::read_script(path, self.session.machine())?;
        for (line, command) in script.commands().take_while(|(_, command)| !command.is_quit()) {
            self.execute(command).with_context(|| format!("{}:{line}", path.display()))?;
        }
        Ok(())
    }

    /// Answers each line before reading the next, so that another program can hold a conversation.
    fn follow_input(&mut self) -> Result<()> {
        for number in 1.. {
            let place = || format!("line {number} of the script");
            let mut line = String::new();
            if io::stdin()
                .lock()
                .take(files::LARGEST_FILE)
                .read_line(&mut line)
                .with_context(place)?
                == 0
            {
                break;
            }
            match Command::parse(line.trim_end(), self.session.machine()).with_context(place)? {
                Some(command) if command.is_quit() => break,
                Some(command) => self.execute(&command).with_context(place)?,
                None => {}
            }
        }
        Ok(())
    }

    fn execute(&mut self, command: &Command) -> Result<()> {
        let reply = if self.recordings.is_empty() {
            self.session.execute(command, &mut FileHost)?
        } else {
            let mut progress = self.session.start(command, &mut FileHost)?;
            loop {
                match progress {
                    Some(reply) => break reply,
                    None => progress = self.session.advance()?,
                }
                self.tend()?;
            }
        };
        self.tend()?;
        Ok(reply.json().map_or(Ok(()), console::print_line)?)
    }

    fn tend(&mut self) -> Result<()> {
        self.samples.clear();
        self.session.take_samples(&mut self.samples);
        let hardware = self.session.machine().hardware();
        let span =
            hardware.now().since(std::mem::replace(&mut self.recorded_until, hardware.now()));
        if span > Cycles(0) {
            for recording in &mut self.recordings {
                recording.add(hardware, span, &self.samples)?;
            }
        }
        self.game.tend(&mut self.session)
    }
}
