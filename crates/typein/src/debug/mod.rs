//! `typein debug`, and the window's debugger key.

mod interface;
mod lines;
mod prompt;
mod tapper;
mod terminal;
mod view;
#[cfg(feature = "window")]
mod windowed;
mod windowless;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use debugger::{Script, Session};

use crate::files;
use crate::game::{Game, Player};
use crate::launch::Launch;
use interface::Interface;
#[cfg(feature = "window")]
pub(crate) use windowed::{Leave, attach};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    launch: Launch,
    /// Open no window, and show the machine's screen in the terminal
    #[arg(long)]
    headless: bool,
    /// Begin with the commands in a file
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    #[cfg(feature = "window")]
    #[command(flatten)]
    window: crate::window::Options,
}

fn has_terminal() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

pub(crate) fn run(args: &Args) -> Result<ExitCode> {
    // A bug is easier to catch when every run is the same.
    let mut launch = args.launch.clone();
    launch.seed.get_or_insert(0);
    let player = if has_terminal() { Player::Person } else { Player::Script };
    let game = Game::open(&launch, player)?;
    let mut session = Session::new(game.start()?);
    let opening = args.opening(&session)?;
    if !has_terminal() {
        return lines::serve(game, session, &opening);
    }

    let mut interface = Interface::new(&mut session);
    interface.begin(&opening, &mut session);
    #[cfg(feature = "window")]
    if !args.headless {
        return match crate::window::Window::try_open(game, &mut session, &args.window)? {
            Ok(window) => windowed::run(interface, session, window),
            Err(game) => {
                interface.remark("no window can be opened, so the screen is shown here");
                windowless::run(interface, session, game)
            }
        };
    }
    windowless::run(interface, session, game)
}

impl Args {
    /// The text of `--script`, all of it checked.
    fn opening(&self, session: &Session) -> Result<String> {
        let Some(path) = self.script.as_ref().filter(|path| path.as_os_str() != "-") else {
            return Ok(String::new());
        };
        let text = files::decode(&files::read(path)?);
        Script::parse(&text, session.machine()).map_err(|fault| {
            anyhow::Error::new(fault.error).context(format!("{}:{}", path.display(), fault.line))
        })?;
        Ok(text)
    }
}
