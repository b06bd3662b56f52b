//! The debugger with no window: the machine's screen and keyboard are the terminal's.

use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::Result;
use debugger::Session;

use super::Interface;
use super::terminal::Terminal;
use crate::console;
use crate::game::Game;

/// How long a command runs flat out between looks at the keyboard.
const BURST: Duration = Duration::from_millis(40);
/// How long an idle debugger sleeps between looks for a signal.
const NAP: Duration = Duration::from_millis(200);

pub(super) fn run(
    mut interface: Interface,
    mut session: Session,
    mut game: Game,
) -> Result<ExitCode> {
    interface.stand_in_for_window(&mut session);
    let timing = session.machine().hardware().timing();
    let frame = Duration::from_secs_f64(timing.seconds(timing.frame));
    let mut terminal = Terminal::take_over()?;
    let mut next_frame = Instant::now();
    while !interface.has_quit() && !terminal.is_signalled() {
        let start = Instant::now();
        let patience = if session.is_playing() {
            if start >= next_frame {
                interface.advance(&mut session);
                next_frame = (next_frame + frame).max(start);
            }
            next_frame.saturating_duration_since(Instant::now())
        } else {
            while interface.advance(&mut session)
                && !session.is_playing()
                && start.elapsed() < BURST
            {}
            if interface.has_work(&session) { Duration::ZERO } else { NAP }
        };
        game.tend(&mut session).unwrap_or_else(console::error);
        terminal.serve(&mut interface, &mut session, patience)?;
    }
    Ok(ExitCode::SUCCESS)
}
