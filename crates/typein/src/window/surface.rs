//! The host's window.

use std::sync::mpsc::{self, Receiver, Sender};

use anyhow::{Result, anyhow};
use machine::Frame;
use minifb::{InputCallback, Key, ScaleMode, WindowOptions};

use super::picture::{Overlay, Picture};

/// An unchanged picture is still sent this often, since minifb does not repaint by itself.
const FRAMES_BETWEEN_REPAINTS: u8 = 12;

/// Something that the player did, in the order done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Event {
    Down(Key),
    Up(Key),
    /// Follows its key's `Down`, or stands alone if minifb has no name for the key.
    Char(char),
    FocusLost,
}

/// Polling would lose a tap that falls between two frames.
struct Listener(Sender<Event>);

impl InputCallback for Listener {
    fn add_char(&mut self, code: u32) {
        if let Some(character) = char::from_u32(code) {
            self.0.send(Event::Char(character)).ok();
        }
    }

    fn set_key_state(&mut self, key: Key, is_down: bool) {
        self.0.send(if is_down { Event::Down(key) } else { Event::Up(key) }).ok();
    }
}

pub(super) struct Surface {
    window: minifb::Window,
    events: Receiver<Event>,
    had_focus: bool,
    picture: Picture,
    frames_unsent: u8,
}

impl Surface {
    pub(super) fn open(frame: Frame, scale: u8) -> Result<Self> {
        let (width, height) = Picture::size(frame, scale.into());
        let options = WindowOptions {
            resize: true,
            scale_mode: ScaleMode::UpperLeft,
            ..WindowOptions::default()
        };
        let mut window =
            minifb::Window::new("typein", width, height, options).map_err(|error| {
                anyhow!("cannot open a window ({error:?}); with no display, use --headless")
            })?;
        window.set_target_fps(0);
        let (sender, events) = mpsc::channel();
        window.set_input_callback(Box::new(Listener(sender)));
        Ok(Self { window, events, had_focus: false, picture: Picture::default(), frames_unsent: 0 })
    }

    pub(super) fn set_title(&mut self, title: &str) {
        self.window.set_title(&crate::console::printable(title));
    }

    /// What has happened since the last call; none once the window is closed.
    pub(super) fn events(&mut self) -> Option<Vec<Event>> {
        self.window.update();
        let mut events: Vec<Event> = self.events.try_iter().collect();
        let has_focus = self.window.is_active();
        if std::mem::replace(&mut self.had_focus, has_focus) && !has_focus {
            events.push(Event::FocusLost);
        }
        self.window.is_open().then_some(events)
    }

    pub(super) fn present(&mut self, frame: Frame, overlay: Overlay) -> Result<()> {
        let (width, height) = self.window.get_size();
        if width == 0 || height == 0 {
            return Ok(());
        }
        self.frames_unsent += 1;
        if self.picture.compose((width, height), frame, overlay)
            || self.frames_unsent >= FRAMES_BETWEEN_REPAINTS
        {
            self.frames_unsent = 0;
            self.window.update_with_buffer(self.picture.pixels(), width, height)?;
        }
        Ok(())
    }
}
