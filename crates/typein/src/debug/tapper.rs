//! Pressing the machine's keys from a terminal, which never says when a key comes up.

use std::collections::VecDeque;

use debugger::Session;
use machine::{Chord, Control, Symbol};
use ratatui::crossterm::event::KeyCode;

/// The frames of a tap, counted down: its shift goes down, its key goes down, both come up. A line
/// editor needs the gap after that to tell a second press from a bounce.
const SHIFT_DOWN: u8 = 11;
const KEY_DOWN: u8 = 10;
const UP: u8 = 6;
/// More are auto-repeat that has outrun the machine.
const MOST_WAITING: usize = 64;

#[derive(Default)]
pub(super) struct Tapper {
    waiting: VecDeque<Chord>,
    current: Option<(Chord, u8)>,
}

impl Tapper {
    pub(super) fn tap(&mut self, key: KeyCode, session: &Session) {
        let symbol = match key {
            KeyCode::Char(character) => Symbol::Char(character),
            KeyCode::Enter => Symbol::Enter,
            KeyCode::Backspace => Symbol::Backspace,
            KeyCode::Home => Symbol::Home,
            KeyCode::Up => Symbol::Up,
            KeyCode::Down => Symbol::Down,
            KeyCode::Left => Symbol::Left,
            KeyCode::Right => Symbol::Right,
            KeyCode::End => Symbol::Break,
            KeyCode::F(number) => Symbol::Function(number),
            _ => return,
        };
        if self.waiting.len() < MOST_WAITING {
            self.waiting.extend((session.machine().hardware().keyboard().chords)(symbol));
        }
    }

    /// Sets the keys for the next frame.
    pub(super) fn tick(&mut self, session: &mut Session) {
        let next = || self.waiting.pop_front().map(|chord| (chord, SHIFT_DOWN));
        let Some((chord, frames)) = self.current.take().or_else(next) else { return };
        set(chord, frames > UP, frames > UP && frames <= KEY_DOWN, session);
        self.current = (frames > 1).then_some((chord, frames - 1));
    }

    pub(super) fn let_go(&mut self, session: &mut Session) {
        self.waiting.clear();
        self.current.take().into_iter().for_each(|(chord, _)| set(chord, false, false, session));
    }
}

fn set(chord: Chord, shift_down: bool, key_down: bool, session: &mut Session) {
    chord
        .modifier
        .into_iter()
        .for_each(|shift| session.set_control(Control::Key(shift), shift_down));
    session.set_control(Control::Key(chord.key), key_down);
}
