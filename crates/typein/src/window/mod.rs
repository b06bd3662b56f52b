//! Playing in a window, at the machine's own pace.

mod actions;
mod chooser;
mod input;
mod pacing;
mod picture;
mod play;
mod sound;
mod surface;
mod watch;

use std::time::{Duration, Instant};

use anyhow::Result;
use debugger::Session;
use machine::{Cycles, Port, Report};

use crate::capture::Recording;
use crate::game::Game;
use actions::Action;
use input::Input;
use pacing::Pacer;
use picture::{Overlay, Toast};
pub(crate) use play::play;
use sound::Speaker;
use surface::Surface;
use watch::Watch;

/// Rewinding goes this many frames back for each frame that it lasts.
const REWIND_SPEED: u64 = 3;

/// How the window behaves.
#[derive(Clone, Debug, clap::Args)]
#[group(id = "window")]
#[command(next_help_heading = "Window")]
pub(crate) struct Options {
    /// The window's first size, in host pixels to one of the machine's
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..=12))]
    scale: u8,
    /// The pace, as a multiple of the real machine's: 0.5, 2
    #[arg(long, value_name = "X", default_value_t = 1.0, value_parser = pacing::parse_speed)]
    speed: f64,
    /// Start with the sound off
    #[arg(long)]
    mute: bool,
    /// Start with the arrow keys as the joystick in this port, and Ctrl as fire
    #[arg(long, value_name = "PORT", value_parser = input::parse_port)]
    joystick: Option<Port>,
    /// Keys act by their place on the keyboard, not by what is printed on them
    #[arg(long)]
    positional: bool,
    /// Run the file again whenever it is saved
    #[arg(long, requires = "file")]
    watch: bool,
}

/// What a frame in the window came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Continue,
    Closed,
    DebugKey,
}

/// Moves the machine on by a frame if it is to move, and says whether it did.
pub(crate) type Advance<'a> = &'a mut dyn FnMut(&mut Session) -> Result<bool>;

pub(crate) struct Window {
    game: Game,
    surface: Surface,
    input: Input,
    speaker: Speaker,
    pacer: Pacer,
    watch: Option<Watch>,
    recordings: Vec<Recording>,
    samples: Vec<f32>,
    /// The report that the user has been told of.
    report: Option<Report>,
    toast: Toast,
    paused: bool,
    showing_help: bool,
}

impl Window {
    /// Opens a window on a session that `game` started.
    pub(crate) fn open(game: Game, session: &mut Session, options: &Options) -> Result<Self> {
        Self::in_surface(
            Surface::open(session.machine().hardware().frame(), options.scale)?,
            game,
            session,
            options,
        )
    }

    /// The same, but gives the game back if there is no display.
    pub(crate) fn try_open(
        game: Game,
        session: &mut Session,
        options: &Options,
    ) -> Result<Result<Self, Game>> {
        match Surface::open(session.machine().hardware().frame(), options.scale) {
            Ok(surface) => Self::in_surface(surface, game, session, options).map(Ok),
            Err(_) => Ok(Err(game)),
        }
    }

    fn in_surface(
        mut surface: Surface,
        game: Game,
        session: &mut Session,
        options: &Options,
    ) -> Result<Self> {
        surface.set_title(&format!(
            "{} - {} - typein",
            game.name(),
            session.machine().platform().title()
        ));
        session.keep_dense_history();
        session.set_drawing(true);
        Ok(Self {
            watch: options.watch.then(|| Watch::new(&game)).transpose()?,
            input: Input::new(options, session.machine().hardware().keyboard()),
            speaker: Speaker::open(options.mute),
            pacer: Pacer::new(options.speed),
            recordings: Vec::new(),
            samples: Vec::new(),
            report: None,
            toast: Toast::new("F12: help"),
            paused: false,
            showing_help: false,
            game,
            surface,
        })
    }

    /// Takes the player's keys, lets `advance` run the frames that are due, and shows the result.
    pub(crate) fn frame(&mut self, session: &mut Session, advance: Advance) -> Result<Outcome> {
        let timing = session.machine().hardware().timing();
        let due = self.pacer.wait(timing);
        let Some(events) = self.surface.events() else { return Ok(Outcome::Closed) };
        for action in self.input.translate(&events, session.machine().hardware().keyboard()) {
            match action {
                Action::Quit => return Ok(Outcome::Closed),
                Action::Debug => return Ok(self.hand_to_debugger(session)),
                _ => self.perform(action, session),
            }
        }
        if self.watch.as_mut().is_some_and(Watch::has_changed) {
            self.perform(Action::Reload, session);
        }

        let mut moved = false;
        if self.input.is_holding(Action::Rewind) {
            let went_back = session.rewind(timing.frame * REWIND_SPEED);
            self.toast = Toast::new(if went_back { "<< Rewind" } else { "Nothing earlier" });
        } else if self.paused || self.showing_help {
            self.input.let_go();
        } else if self.input.is_holding(Action::Warp) {
            moved = self.warp(session, advance, timing.seconds(timing.frame))?;
        } else {
            for _ in 0..due {
                session.set_sample_rate(
                    self.speaker.rate(self.pacer.speed(), self.is_recording_sound()),
                );
                moved |= self.run_frame(session, advance)?;
                self.speaker.play(&self.samples);
            }
        }
        if !moved {
            self.input.idle(session);
        }
        self.tend(session);
        self.present(session)?;
        Ok(Outcome::Continue)
    }

    fn hand_to_debugger(&mut self, session: &mut Session) -> Outcome {
        (self.paused, self.showing_help) = (false, false);
        self.input.let_go();
        self.input.idle(session);
        Outcome::DebugKey
    }

    fn run_frame(&mut self, session: &mut Session, advance: Advance) -> Result<bool> {
        self.input.feed(session);
        let start = session.machine().hardware().now();
        let moved = advance(session)?;
        self.samples.clear();
        session.take_samples(&mut self.samples);
        let hardware = session.machine().hardware();
        let span = hardware.now().since(start);
        if span > Cycles(0) {
            for recording in &mut self.recordings {
                recording.add(hardware, span, &self.samples)?;
            }
        }
        Ok(moved)
    }

    /// Runs flat out for as long as a frame is shown, and draws only the end of it.
    fn warp(&mut self, session: &mut Session, advance: Advance, seconds: f64) -> Result<bool> {
        self.toast = Toast::new(">> Warp");
        let end = Instant::now() + Duration::from_secs_f64(seconds * 0.8);
        session.set_sample_rate(None);
        session.set_drawing(false);
        let mut moved = true;
        while moved && Instant::now() < end {
            self.input.feed(session);
            moved = advance(session)?;
        }
        session.set_drawing(true);
        Ok(moved && self.run_frame(session, advance)? && self.run_frame(session, advance)?)
    }

    fn is_recording_sound(&self) -> bool {
        self.recordings.iter().any(Recording::wants_sound)
    }

    /// Passes on what the machine has to say. None of it is worth closing the window for.
    fn tend(&mut self, session: &mut Session) {
        if let Err(error) = self.game.tend(session) {
            self.complain(&error);
        }
        let report = session.machine().report();
        if let Some(new) = report.as_ref().filter(|&new| self.report.as_ref() != Some(new))
            && new.is_error
            && new.line.is_some()
        {
            self.game.show_error(new, session.machine());
        }
        self.report = report;
    }

    fn complain(&mut self, error: &anyhow::Error) {
        crate::console::error(error);
        self.toast = Toast::new(format!("{error:#}"));
    }

    fn present(&mut self, session: &Session) -> Result<()> {
        let machine = session.machine();
        let overlay = match self.toast.text() {
            _ if self.showing_help => {
                Overlay::Help(machine.platform(), machine.hardware().keyboard())
            }
            Some(text) => Overlay::Line(text),
            None if self.paused => Overlay::Line("Paused (Alt+P goes on)"),
            None => Overlay::None,
        };
        self.surface.present(session.picture(), overlay)
    }

    /// Closes the window, and completes any recordings.
    pub(crate) fn close(self) -> Result<()> {
        Recording::finish_all(self.recordings)
    }
}
