//! Gamepads, all of which work the one joystick.

use gilrs::{Axis, Button, Gamepad, Gilrs};
use machine::{Joystick, Symbol};

use crate::console;

const SWITCHES: [Joystick; 5] =
    [Joystick::Up, Joystick::Down, Joystick::Left, Joystick::Right, Joystick::Fire];
/// How far a stick must lean, so that the eight directions get about equal angles.
const LEAN: f32 = 0.4;

pub(super) struct Gamepads {
    gilrs: Option<Gilrs>,
    closed: [bool; SWITCHES.len()],
}

impl Gamepads {
    pub(super) fn open() -> Self {
        let gilrs = Gilrs::new()
            .inspect_err(|error| console::warn(format_args!("no gamepads: {error}")))
            .ok();
        Self { gilrs, closed: Default::default() }
    }

    /// Each switch that has closed or opened since the last call.
    pub(super) fn changes(&mut self) -> Vec<(Joystick, bool)> {
        let mut changes = Vec::new();
        let Some(gilrs) = &mut self.gilrs else { return changes };
        while gilrs.next_event().is_some() {
            for (switch, closed) in SWITCHES.into_iter().zip(&mut self.closed) {
                let closes = gilrs.gamepads().any(|(_, gamepad)| closes(gamepad, switch));
                if std::mem::replace(closed, closes) != closes {
                    changes.push((switch, closes));
                }
            }
        }
        changes
    }
}

fn closes(gamepad: Gamepad, switch: Joystick) -> bool {
    let (x, y) = (gamepad.value(Axis::LeftStickX), gamepad.value(Axis::LeftStickY));
    match switch {
        Joystick::Up => y > LEAN || gamepad.is_pressed(Button::DPadUp),
        Joystick::Down => y < -LEAN || gamepad.is_pressed(Button::DPadDown),
        Joystick::Left => x < -LEAN || gamepad.is_pressed(Button::DPadLeft),
        Joystick::Right => x > LEAN || gamepad.is_pressed(Button::DPadRight),
        Joystick::Fire => [Button::South, Button::East, Button::West, Button::North]
            .into_iter()
            .any(|button| gamepad.is_pressed(button)),
    }
}

/// The key that a switch works on a machine with no joystick port.
pub(super) fn stand_in(switch: Joystick) -> Symbol {
    match switch {
        Joystick::Up => Symbol::Up,
        Joystick::Down => Symbol::Down,
        Joystick::Left => Symbol::Left,
        Joystick::Right => Symbol::Right,
        Joystick::Fire => Symbol::Enter,
    }
}
