//! The menu that `typein` alone opens, with the highlighted game running beside it.

use anyhow::Result;
use machine::{Limits, Machine, Platform};
use minifb::Key;

use super::pacing::Pacer;
use super::picture::{MenuItem, Overlay};
use super::surface::{Event, Surface};
use crate::game::{Game, Player};
use crate::launch::Launch;
use crate::platforms;

/// A preview skips this many seconds of setting up.
const HEAD_START: u64 = 20;

struct Choice {
    item: MenuItem,
    game: Option<&'static str>,
    platform: &'static dyn Platform,
}

impl Choice {
    fn apply(&self, launch: &mut Launch) {
        launch.file = self.game.map(Into::into);
        launch.machine = Some(self.platform);
    }

    fn preview(&self) -> Result<Box<dyn Machine>> {
        let mut launch = Launch::default();
        self.apply(&mut launch);
        let mut machine = Game::open(&launch, Player::Script)?.start()?;
        let hardware = machine.hardware();
        let ready = hardware.now() + hardware.timing().second * HEAD_START;
        machine.run(&Limits::until(ready));
        machine.hardware_mut().set_drawing(true);
        run_frame(machine.as_mut());
        Ok(machine)
    }
}

fn run_frame(machine: &mut dyn Machine) {
    machine.run(&Limits::until(machine.hardware().frame_end()));
}

fn choices() -> Vec<Choice> {
    let games = listings::GAMES.iter().filter_map(|game| {
        let platform = platforms::named(game.machine)?;
        let item = MenuItem { title: game.title, machine: platform.title(), summary: game.summary };
        Some(Choice { item, game: Some(game.name), platform })
    });
    let prompts = platforms::ALL.iter().map(|&platform| {
        let summary = "Type in a program of your own, or paste one with Alt+V.";
        Choice {
            item: MenuItem { title: "BASIC", machine: platform.title(), summary },
            game: None,
            platform,
        }
    });
    games.chain(prompts).collect()
}

/// Puts the player's choice in `launch` and hands over the window, unless they close it.
pub(super) fn choose(launch: &mut Launch, scale: u8) -> Result<Option<Surface>> {
    let choices = choices();
    let items: Vec<MenuItem> = choices.iter().map(|choice| choice.item).collect();
    let mut chosen = 0;
    let mut preview = choices[chosen].preview()?;
    let mut surface = Surface::open(preview.hardware().frame(), scale)?;
    let mut pacer = Pacer::new(1.0);
    while let Some(events) = surface.events() {
        let shown = chosen;
        for event in events {
            match event {
                Event::Down(Key::Up) => chosen = (chosen + choices.len() - 1) % choices.len(),
                Event::Down(Key::Down) => chosen = (chosen + 1) % choices.len(),
                Event::Down(Key::Escape | Key::Q) => return Ok(None),
                Event::Down(Key::Enter | Key::NumPadEnter | Key::Space) => {
                    choices[chosen].apply(launch);
                    return Ok(Some(surface));
                }
                _ => {}
            }
        }
        if chosen != shown {
            preview = choices[chosen].preview()?;
        }
        for _ in 0..pacer.wait(preview.hardware().timing()) {
            run_frame(preview.as_mut());
        }
        surface.present(preview.hardware().frame(), Overlay::Menu(&items, chosen))?;
    }
    Ok(None)
}
