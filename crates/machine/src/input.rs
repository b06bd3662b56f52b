//! Keyboards and joysticks.

use serde::{Deserialize, Serialize};

/// One key of a machine, numbered by that machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Key(pub u8);

/// A joystick socket.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Port {
    One,
    Two,
}

/// A switch of a joystick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Joystick {
    Up,
    Down,
    Left,
    Right,
    Fire,
}

/// Any contact that a player can close.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Control {
    Key(Key),
    Joystick(Port, Joystick),
}

/// What a host key means, whichever keys a machine needs for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Symbol {
    Char(char),
    Enter,
    Backspace,
    Insert,
    Home,
    Up,
    Down,
    Left,
    Right,
    /// Stops a program: the host's Escape.
    Break,
    /// The host's Page Up: RESTORE, or EDIT.
    Special,
    CapsLock,
    /// F1 to F8.
    Function(u8),
    /// The host's Shift.
    Shift,
    /// The host's Ctrl.
    Control,
    /// The host's Tab.
    Logo,
}

/// Keys that are held together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chord {
    /// The shift key, if one is needed.
    pub modifier: Option<Key>,
    /// The key that it modifies.
    pub key: Key,
}

/// One key as a player sees it.
#[derive(Clone, Copy, Debug)]
pub struct KeyCap {
    /// The key under the cap.
    pub key: Key,
    /// Its name in scripts, in lower case.
    pub name: &'static str,
    /// The host key in the same place, by its unshifted meaning on a US keyboard.
    pub position: Symbol,
    /// What is printed on and around it, the main legend first; empty where there is none.
    pub legends: &'static [&'static str],
}

/// A machine's keyboard.
#[derive(Debug)]
pub struct Keyboard {
    /// The caps, from the top left.
    pub rows: &'static [&'static [KeyCap]],
    /// How each of a cap's legends after the first is reached.
    pub legend_guide: &'static [&'static str],
    /// The chords that type a symbol, in order; none if the machine lacks it.
    pub chords: fn(Symbol) -> Vec<Chord>,
    /// The joystick sockets, the one that most games read first.
    pub ports: &'static [Port],
}

impl Keyboard {
    /// Every cap.
    pub fn caps(&self) -> impl Iterator<Item = &'static KeyCap> {
        self.rows.iter().copied().flatten()
    }

    /// The key or joystick switch of this name in scripts: `a`, `enter`, `joy2-fire`.
    pub fn control_named(&self, name: &str) -> Option<Control> {
        if let Some(cap) = self.caps().find(|cap| cap.name == name) {
            return Some(Control::Key(cap.key));
        }
        let (port, switch) = name.split_once('-')?;
        let port = match port {
            "joy1" => Port::One,
            "joy2" => Port::Two,
            _ => return None,
        };
        let switch = match switch {
            "up" => Joystick::Up,
            "down" => Joystick::Down,
            "left" => Joystick::Left,
            "right" => Joystick::Right,
            "fire" => Joystick::Fire,
            _ => return None,
        };
        self.ports.contains(&port).then_some(Control::Joystick(port, switch))
    }
}
