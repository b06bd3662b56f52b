//! The debugger through a pipe: a command a line in, and JSON out as from a script.

use std::io::{self, BufRead, Read};
use std::process::ExitCode;

use anyhow::Result;
use debugger::{Command, Error, Reply, Session};

use crate::game::Game;
use crate::host::FileHost;
use crate::{console, files};

/// Unlike a script, it goes on after a command fails, and exits with the first failure's status.
pub(super) fn serve(mut game: Game, mut session: Session, opening: &str) -> Result<ExitCode> {
    let mut status = None;
    let opening = (1..).zip(opening.lines().map(|line| Ok(line.to_owned())));
    for (number, line) in opening.chain((1..).zip(std::iter::from_fn(read_line))) {
        match answer(&line?, &mut session) {
            Ok(None) => break,
            Ok(Some(reply)) => match reply.json() {
                Some(json) => console::print_line(json)?,
                None => reply.text().lines().for_each(console::note),
            },
            Err(error) => {
                console::error(format_args!("line {number}: {error}"));
                status.get_or_insert(error.exit_status());
            }
        }
        game.tend(&mut session)?;
    }
    Ok(status.map_or(ExitCode::SUCCESS, ExitCode::from))
}

fn read_line() -> Option<io::Result<String>> {
    let mut line = Vec::new();
    let length = io::stdin().lock().take(files::LARGEST_FILE).read_until(b'\n', &mut line);
    length
        .map(|length| (length > 0).then(|| String::from_utf8_lossy(&line).into_owned()))
        .transpose()
}

/// None for `quit`.
fn answer(line: &str, session: &mut Session) -> Result<Option<Reply>, Error> {
    match Command::parse(line.trim_end(), session.machine())? {
        Some(command) if command.is_quit() => Ok(None),
        Some(command) => session.execute(&command, &mut FileHost).map(Some),
        None => Ok(Some(Reply::default())),
    }
}
