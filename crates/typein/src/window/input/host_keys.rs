//! What each of the host's keys stands for.

use machine::{Joystick, Symbol};
use minifb::Key;

use crate::window::actions::Action;

pub(in crate::window) struct HotKey {
    key: Key,
    with_alt: bool,
    action: Action,
    pub(in crate::window) meaning: &'static str,
}

impl HotKey {
    pub(in crate::window) fn name(&self) -> String {
        format!("{}{:?}", if self.with_alt { "Alt+" } else { "" }, self.key)
    }
}

const fn plain(key: Key, action: Action, meaning: &'static str) -> HotKey {
    HotKey { key, with_alt: false, action, meaning }
}

const fn alt(key: Key, action: Action, meaning: &'static str) -> HotKey {
    HotKey { key, with_alt: true, action, meaning }
}

/// F1 to F8, Ctrl and Escape are left for the machines, which have keys of their own there.
pub(in crate::window) const HOT_KEYS: &[HotKey] = &[
    plain(Key::F12, Action::Help, "this help"),
    plain(Key::F9, Action::Rewind, "rewind, while held"),
    plain(Key::F10, Action::Warp, "warp, while held"),
    plain(Key::F11, Action::Debug, "debugger"),
    alt(Key::P, Action::Pause, "pause"),
    alt(Key::Q, Action::Quit, "quit"),
    alt(Key::R, Action::Restart, "run again"),
    alt(Key::B, Action::Reset, "reset to BASIC"),
    alt(Key::S, Action::SaveState, "save the state"),
    alt(Key::L, Action::LoadState, "load the state"),
    alt(Key::V, Action::Paste, "paste"),
    alt(Key::M, Action::Mute, "mute"),
    alt(Key::J, Action::Arrows, "arrows as joystick"),
    alt(Key::O, Action::SwapPort, "other joystick port"),
    alt(Key::K, Action::Layout, "keys by position"),
    alt(Key::C, Action::Screenshot, "screenshot"),
    alt(Key::G, Action::RecordGif, "record a GIF"),
    alt(Key::W, Action::RecordWav, "record a WAV"),
];

pub(super) fn action(key: Key, alt_is_down: bool) -> Option<Action> {
    if key == Key::Pause {
        return Some(Action::Pause);
    }
    HOT_KEYS.iter().find(|hot| hot.key == key && hot.with_alt == alt_is_down).map(|hot| hot.action)
}

pub(super) fn joystick(key: Key) -> Option<Joystick> {
    Some(match key {
        Key::Up => Joystick::Up,
        Key::Down => Joystick::Down,
        Key::Left => Joystick::Left,
        Key::Right => Joystick::Right,
        Key::LeftCtrl | Key::RightCtrl => Joystick::Fire,
        _ => return None,
    })
}

/// A key's meaning with no modifier, on a US keyboard.
pub(super) fn symbol(key: Key) -> Option<Symbol> {
    let after = |first: Key| key as u8 - first as u8;
    let is_among = |first: Key, last: Key| (first as u8..=last as u8).contains(&(key as u8));
    Some(match key {
        _ if is_among(Key::Key0, Key::Key9) => Symbol::Char((b'0' + after(Key::Key0)).into()),
        _ if is_among(Key::NumPad0, Key::NumPad9) => {
            Symbol::Char((b'0' + after(Key::NumPad0)).into())
        }
        _ if is_among(Key::A, Key::Z) => Symbol::Char((b'a' + after(Key::A)).into()),
        _ if is_among(Key::F1, Key::F8) => Symbol::Function(1 + after(Key::F1)),
        Key::Space => Symbol::Char(' '),
        Key::Apostrophe => Symbol::Char('\''),
        Key::Backquote => Symbol::Char('`'),
        Key::Backslash => Symbol::Char('\\'),
        Key::Comma => Symbol::Char(','),
        Key::Equal => Symbol::Char('='),
        Key::LeftBracket => Symbol::Char('['),
        Key::RightBracket => Symbol::Char(']'),
        Key::Semicolon => Symbol::Char(';'),
        Key::Minus | Key::NumPadMinus => Symbol::Char('-'),
        Key::Period | Key::NumPadDot => Symbol::Char('.'),
        Key::Slash | Key::NumPadSlash => Symbol::Char('/'),
        Key::NumPadAsterisk => Symbol::Char('*'),
        Key::NumPadPlus => Symbol::Char('+'),
        Key::Enter | Key::NumPadEnter => Symbol::Enter,
        Key::Backspace | Key::Delete => Symbol::Backspace,
        Key::Insert => Symbol::Insert,
        Key::Home => Symbol::Home,
        Key::Up => Symbol::Up,
        Key::Down => Symbol::Down,
        Key::Left => Symbol::Left,
        Key::Right => Symbol::Right,
        Key::Escape => Symbol::Break,
        Key::PageUp => Symbol::Special,
        Key::CapsLock => Symbol::CapsLock,
        Key::LeftShift | Key::RightShift => Symbol::Shift,
        Key::LeftCtrl | Key::RightCtrl => Symbol::Control,
        Key::Tab => Symbol::Logo,
        _ => return None,
    })
}
