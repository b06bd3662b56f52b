//! From the host's keys and gamepads to hot keys and the machine's controls.

#[cfg(feature = "gamepad")]
mod gamepad;
mod host_keys;
mod stick;
mod typist;

use anyhow::{Context, Result};
use debugger::Session;
use machine::{Chord, Control, Joystick, Keyboard, Port, State, Symbol};
use minifb::Key;

use super::Options;
use super::actions::Action;
use super::surface::Event;
pub(super) use host_keys::HOT_KEYS;
use stick::Stick;
use typist::{Finger, Role, Typist};

const NO_PORT: &str = "this machine has no joystick port; start it with --kempston";

pub(super) fn parse_port(text: &str) -> Result<Port, &'static str> {
    match text {
        "1" => Ok(Port::One),
        "2" => Ok(Port::Two),
        _ => Err("expected 1 or 2"),
    }
}

fn port_name(port: Port) -> &'static str {
    match port {
        Port::One => "port 1",
        Port::Two => "port 2",
    }
}

pub(super) struct Input {
    /// The host's keys that are down, each with the hot key that it is, if any.
    down: Vec<(Key, Option<Action>)>,
    typist: Typist,
    stick: Stick,
    /// The contacts that the machine has been told are closed.
    closed: Vec<Control>,
    port: Option<Port>,
    arrows_are_joystick: bool,
    is_positional: bool,
    #[cfg(feature = "gamepad")]
    gamepads: gamepad::Gamepads,
}

impl Input {
    pub(super) fn new(options: &Options, keyboard: &Keyboard) -> Self {
        let wanted = options.joystick.filter(|port| keyboard.ports.contains(port));
        Self {
            down: Vec::new(),
            typist: Typist::default(),
            stick: Stick::default(),
            closed: Vec::new(),
            port: wanted.or(keyboard.ports.first().copied()),
            arrows_are_joystick: options.joystick.is_some(),
            is_positional: options.positional,
            #[cfg(feature = "gamepad")]
            gamepads: gamepad::Gamepads::open(),
        }
    }

    /// Queues what is meant for the machine, and returns the hot keys.
    pub(super) fn translate(&mut self, events: &[Event], keyboard: &Keyboard) -> Vec<Action> {
        let mut actions = Vec::new();
        let mut events = events.iter().copied().peekable();
        while let Some(event) = events.next() {
            match event {
                Event::Down(key) => {
                    let character = match events.next_if(|next| matches!(next, Event::Char(_))) {
                        Some(Event::Char(character)) if !character.is_control() => Some(character),
                        _ => None,
                    };
                    // The host's auto-repeat is not wanted: the machine has its own.
                    if !self.is_down(key) {
                        let action = host_keys::action(key, self.is_down(Key::LeftAlt));
                        self.down.push((key, action));
                        match action {
                            Some(action) => actions.push(action),
                            None => self.press(key, character, keyboard),
                        }
                    }
                }
                Event::Up(key) => {
                    self.down.retain(|&(down, _)| down != key);
                    self.typist.release(Finger::Key(key));
                    self.stick.release(Finger::Key(key));
                }
                Event::Char(character) if character.is_control() || self.is_down(Key::LeftAlt) => {}
                Event::Char(character) => {
                    self.typist.tap(&(keyboard.chords)(Symbol::Char(character)))
                }
                Event::FocusLost => {
                    self.down.clear();
                    self.let_go();
                }
            }
        }
        #[cfg(feature = "gamepad")]
        self.follow_gamepads(keyboard);
        actions
    }

    fn press(&mut self, key: Key, character: Option<char>, keyboard: &Keyboard) {
        let finger = Finger::Key(key);
        if let Some(switch) = host_keys::joystick(key).filter(|_| self.arrows_are_joystick) {
            return self.stick.press(finger, switch);
        }
        let Some(plain) = host_keys::symbol(key).filter(|_| !self.is_down(Key::LeftAlt)) else {
            return;
        };
        // Windows reports AltGr as Ctrl with the right Alt.
        let is_chording = !self.is_down(Key::RightAlt)
            && [Key::LeftCtrl, Key::RightCtrl, Key::Tab].into_iter().any(|key| self.is_down(key));
        let (symbol, role) = match (plain, character) {
            (Symbol::Shift | Symbol::Control | Symbol::Logo, _) => (plain, Role::Modifier),
            (Symbol::Char(_), Some(character)) if !is_chording && !self.is_positional => {
                // A letter's case is left to the Shift key, which means graphics on some machines.
                if character.is_ascii_alphabetic() || character == ' ' {
                    (Symbol::Char(character.to_ascii_lowercase()), Role::Key)
                } else {
                    (Symbol::Char(character), Role::Character)
                }
            }
            _ => (plain, Role::Key),
        };
        let in_place = keyboard.caps().find(|cap| self.is_positional && cap.position == symbol);
        let chords = match in_place {
            Some(cap) => vec![Chord { modifier: None, key: cap.key }],
            None => (keyboard.chords)(symbol),
        };
        self.typist.press(finger, &chords, role);
    }

    /// A gamepad is the joystick or, where there is no port, the cursor keys and Enter.
    #[cfg(feature = "gamepad")]
    fn follow_gamepads(&mut self, keyboard: &Keyboard) {
        for (switch, is_closed) in self.gamepads.changes() {
            let finger = Finger::Gamepad(switch);
            if !is_closed {
                self.stick.release(finger);
                self.typist.release(finger);
            } else if self.port.is_some() {
                self.stick.press(finger, switch);
            } else {
                self.typist.press(finger, &(keyboard.chords)(gamepad::stand_in(switch)), Role::Key);
            }
        }
    }

    fn is_down(&self, key: Key) -> bool {
        self.down.iter().any(|&(down, _)| down == key)
    }

    pub(super) fn is_holding(&self, action: Action) -> bool {
        self.down.iter().any(|&(_, held)| held == Some(action))
    }

    /// Lifts every finger off the machine, and forgets what was typed ahead.
    pub(super) fn let_go(&mut self) {
        self.typist = Typist::default();
        self.stick = Stick::default();
    }

    /// Sets the controls for the frame that is about to run.
    pub(super) fn feed(&mut self, session: &mut Session) {
        self.typist.tick(session.machine().status().state != State::Running);
        self.stick.tick();
        self.idle(session);
    }

    /// Brings the controls up to date without counting a frame.
    pub(super) fn idle(&mut self, session: &mut Session) {
        let switches =
            |port| self.stick.closed().map(move |switch: Joystick| Control::Joystick(port, switch));
        let wanted: Vec<Control> = self
            .typist
            .closed()
            .map(Control::Key)
            .chain(self.port.into_iter().flat_map(switches))
            .collect();
        for &control in self.closed.iter().filter(|control| !wanted.contains(control)) {
            session.set_control(control, false);
        }
        for &control in wanted.iter().filter(|control| !self.closed.contains(control)) {
            session.set_control(control, true);
        }
        self.closed = wanted;
    }

    pub(super) fn toggle_arrows(&mut self, keyboard: &Keyboard) -> Result<String> {
        let port = self.port.filter(|port| keyboard.ports.contains(port)).context(NO_PORT)?;
        self.let_go();
        self.arrows_are_joystick = !self.arrows_are_joystick;
        Ok(if self.arrows_are_joystick {
            format!("Arrows: joystick in {}, Ctrl fires", port_name(port))
        } else {
            "Arrows: cursor keys".into()
        })
    }

    pub(super) fn swap_port(&mut self, keyboard: &Keyboard) -> Result<String> {
        let other = keyboard.ports.iter().copied().find(|&port| Some(port) != self.port);
        let port = other.or(self.port).context(NO_PORT)?;
        self.port = Some(port);
        Ok(format!("Joystick in {}", port_name(port)))
    }

    pub(super) fn toggle_layout(&mut self) -> &'static str {
        self.is_positional = !self.is_positional;
        if self.is_positional {
            "Keys act by their position"
        } else {
            "Keys type what is printed on them"
        }
    }
}
