//! `typein run` in a window.

use anyhow::Result;
use debugger::Session;
use machine::Fault;

use super::{Outcome, Window, chooser};
use crate::capture::Recording;
use crate::debug::{self, Leave};
use crate::game::{Game, Player};
use crate::run::Args;

pub(crate) fn play(args: &Args) -> Result<()> {
    let mut launch = args.launch.clone();
    launch.kempston |= args.window.joystick.is_some();
    let surface = if launch.file.is_none() && launch.machine.is_none() {
        let Some(surface) = chooser::choose(&mut launch, args.window.scale)? else { return Ok(()) };
        Some(surface)
    } else {
        None
    };
    let game = Game::open(&launch, Player::Person)?;
    let mut session = Session::new(game.start()?);
    let mut window = match surface {
        Some(surface) => Window::in_surface(surface, game, &mut session, &args.window)?,
        None => Window::open(game, &mut session, &args.window)?,
    };
    for path in &args.record {
        window.recordings.push(Recording::start(path, window.speaker.device_rate())?);
    }
    let played = run_until_closed(&mut window, &mut session, args.frames);
    played.and(window.close()).and(args.keep_ending(&session))
}

fn run_until_closed(
    window: &mut Window,
    session: &mut Session,
    mut frames_left: Option<u64>,
) -> Result<()> {
    let mut known_fault: Option<Fault> = None;
    while frames_left != Some(0) {
        let mut fault = known_fault.clone();
        let outcome = window.frame(session, &mut |session| {
            if frames_left == Some(0) {
                return Ok(false);
            }
            frames_left = frames_left.map(|frames| frames - 1);
            fault = session.run_frame().err();
            Ok(fault.is_none())
        })?;
        // The window outlives a fault, so that the player can rewind, debug or edit the listing.
        if let Some(new) = fault.clone().filter(|_| fault != known_fault) {
            window.complain(&new.into());
        }
        known_fault = fault;
        match outcome {
            Outcome::Continue => {}
            Outcome::Closed => break,
            Outcome::DebugKey => match debug::attach(session, window) {
                Ok(Leave::Resume) => {}
                Ok(Leave::Quit) => break,
                Err(error) => window.complain(&error),
            },
        }
    }
    Ok(())
}
