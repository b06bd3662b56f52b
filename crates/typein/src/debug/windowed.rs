//! The debugger beside the live window, in one thread: the window sets the pace.

use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, ensure};
use debugger::Session;

use super::terminal::Terminal;
use super::{Interface, has_terminal};
use crate::window::{Outcome, Window};

/// How the user left the debugger.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Leave {
    /// To play on.
    Resume,
    Quit,
}

/// Debugs a game that is being played, from where it is.
pub(crate) fn attach(session: &mut Session, window: &mut Window) -> Result<Leave> {
    ensure!(has_terminal(), "the debugger needs typein to be started in a terminal");
    let mut interface = Interface::new(session);
    interface.join_game(session);
    serve(&mut interface, session, window)
}

pub(super) fn run(
    mut interface: Interface,
    mut session: Session,
    mut window: Window,
) -> Result<ExitCode> {
    let served = serve(&mut interface, &mut session, &mut window);
    served.and(window.close()).map(|()| ExitCode::SUCCESS)
}

fn serve(interface: &mut Interface, session: &mut Session, window: &mut Window) -> Result<Leave> {
    let mut terminal = Terminal::take_over()?;
    while !interface.has_quit() {
        let outcome = window.frame(session, &mut |session| Ok(interface.advance(session)))?;
        if outcome == Outcome::Closed || terminal.is_signalled() {
            return Ok(Leave::Quit);
        }
        if outcome == Outcome::DebugKey {
            interface.play_or_stop(session);
        }
        terminal.serve(interface, session, Duration::ZERO)?;
    }
    Ok(Leave::Resume)
}
