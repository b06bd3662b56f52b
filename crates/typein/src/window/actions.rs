//! What the hot keys do.

use anyhow::{Context, Result, ensure};
use debugger::Session;
use machine::Machine;

use super::Window;
use super::picture::Toast;
use crate::capture::{self, Recording};
use crate::state_file::{self, StateFile};
use crate::{console, files};

/// Some ten times the memory of either machine.
const LONGEST_PASTE: usize = 1 << 19;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Help,
    Debug,
    Warp,
    Rewind,
    Pause,
    Restart,
    /// As a restart, after reading the file again.
    Reload,
    Reset,
    SaveState,
    LoadState,
    Screenshot,
    RecordGif,
    RecordWav,
    Mute,
    Paste,
    Arrows,
    SwapPort,
    Layout,
    Quit,
}

impl Window {
    /// Does an action, and says on the screen what came of it.
    pub(super) fn perform(&mut self, action: Action, session: &mut Session) {
        match self.attempt(action, session) {
            Ok(news) => self.toast = Toast::new(news),
            Err(error) => self.complain(&error),
        }
    }

    fn attempt(&mut self, action: Action, session: &mut Session) -> Result<String> {
        let keyboard = session.machine().hardware().keyboard();
        self.showing_help = action == Action::Help && !self.showing_help;
        Ok(match action {
            // These show for themselves, or are the caller's.
            Action::Help | Action::Debug | Action::Warp | Action::Rewind | Action::Quit => {
                String::new()
            }
            Action::Pause => {
                self.paused = !self.paused;
                if self.paused { "" } else { "Running" }.into()
            }
            Action::Restart => self.switch_to(self.game.start()?, session, "Running again"),
            Action::Reload => {
                let game = self.game.reopen()?;
                let machine = game.start()?;
                self.game = game;
                console::note(format_args!("Reloaded {}", self.game.name()));
                self.switch_to(machine, session, "Reloaded")
            }
            Action::Reset => self.switch_to(self.game.start_empty()?, session, "Reset"),
            Action::SaveState => {
                let path = self.game.own_file(&format!("quick.{}", state_file::EXTENSION))?;
                StateFile::write(&path, session.machine())?;
                announce(format!("Saved the state in {}", path.display()))
            }
            Action::LoadState => {
                let path = self.game.own_file(&format!("quick.{}", state_file::EXTENSION))?;
                ensure!(path.exists(), "no state is saved yet; Alt+S saves one");
                let machine = self.game.restore(&path)?;
                self.switch_to(machine, session, "State restored")
            }
            Action::Screenshot => {
                let path = self.game.new_file("png")?;
                files::write(&path, &capture::png(session.machine().hardware().frame())?)?;
                announce(format!("Saved {}", path.display()))
            }
            Action::RecordGif => self.toggle_recording("gif", Recording::wants_pictures)?,
            Action::RecordWav => self.toggle_recording("wav", Recording::wants_sound)?,
            Action::Mute => {
                if self.speaker.toggle_mute() { "Sound off" } else { "Sound on" }.into()
            }
            Action::Paste => paste(session)?,
            Action::Arrows => self.input.toggle_arrows(keyboard)?,
            Action::SwapPort => self.input.swap_port(keyboard)?,
            Action::Layout => self.input.toggle_layout().into(),
        })
    }

    fn switch_to(
        &mut self,
        machine: Box<dyn Machine>,
        session: &mut Session,
        news: &str,
    ) -> String {
        session.replace_machine(machine);
        self.input.let_go();
        self.input.idle(session);
        (self.paused, self.report) = (false, None);
        news.into()
    }

    fn toggle_recording(
        &mut self,
        extension: &str,
        is_of_kind: fn(&Recording) -> bool,
    ) -> Result<String> {
        if let Some(index) = self.recordings.iter().position(is_of_kind) {
            return Ok(announce(format!(
                "Saved {}",
                self.recordings.remove(index).finish()?.display()
            )));
        }
        let path = self.game.new_file(extension)?;
        self.recordings.push(Recording::start(&path, self.speaker.device_rate())?);
        Ok(format!("Recording {}; the same key stops", path.display()))
    }
}

/// A file's name is worth keeping in the terminal too.
fn announce(news: String) -> String {
    console::note(&news);
    news
}

fn paste(session: &mut Session) -> Result<String> {
    let text = arboard::Clipboard::new()
        .and_then(|mut clipboard| clipboard.get_text())
        .context("cannot paste")?;
    ensure!(text.len() <= LONGEST_PASTE, "cannot paste more than {LONGEST_PASTE} characters");
    // Where the unshifted keys give capitals, a listing in capitals does not mean shifted ones.
    let is_in_capitals = session.machine().key_code('a') == Some(b'A')
        && !text.contains(|character: char| character.is_ascii_lowercase());
    let text = if is_in_capitals { text.to_ascii_lowercase() } else { text };
    Ok(match session.type_text(&text) {
        0 => "Pasted".into(),
        skipped => format!("Pasted, less {skipped} characters that the machine lacks"),
    })
}
