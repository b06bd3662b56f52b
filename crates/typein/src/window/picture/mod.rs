//! What the window shows: the machine's frame, scaled, under any overlay.

mod canvas;
mod help;
mod menu;
mod scaler;

use std::time::{Duration, Instant};

use machine::{Frame, Keyboard, Platform};

use canvas::{Area, Canvas, Colour, Face};
pub(super) use menu::MenuItem;
use scaler::Scaler;

const TOAST_TIME: Duration = Duration::from_millis(2500);
/// The columns of text that a line has room for, at the least.
const LINE_COLUMNS: usize = 80;

/// What is drawn over the machine's picture.
#[derive(Clone, Copy)]
pub(super) enum Overlay<'a> {
    None,
    Line(&'a str),
    Help(&'static dyn Platform, &'static Keyboard),
    /// The items, and which is highlighted.
    Menu(&'a [MenuItem], usize),
}

/// Enough of an [`Overlay`] to tell whether it has changed.
#[derive(Default, PartialEq, Eq)]
enum Shown {
    #[default]
    None,
    Line(String),
    Help,
    Menu(usize),
}

/// A line that is shown for a moment.
pub(super) struct Toast {
    text: String,
    since: Instant,
}

impl Toast {
    pub(super) fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), since: Instant::now() }
    }

    pub(super) fn text(&self) -> Option<&str> {
        self.text.lines().next().filter(|_| self.since.elapsed() < TOAST_TIME)
    }
}

#[derive(Default)]
pub(super) struct Picture {
    canvas: Canvas,
    scaler: Scaler,
    shown: Shown,
}

impl Picture {
    /// The window that fits a frame at a scale.
    pub(super) fn size(frame: Frame, scale: usize) -> (usize, usize) {
        scaler::size(frame, scale)
    }

    pub(super) fn pixels(&self) -> &[u32] {
        self.canvas.pixels()
    }

    /// Brings the pixels up to date, and says whether any changed.
    pub(super) fn compose(&mut self, size: (usize, usize), frame: Frame, overlay: Overlay) -> bool {
        let wanted = match overlay {
            Overlay::None => Shown::None,
            Overlay::Line(text) => Shown::Line(text.into()),
            Overlay::Help(..) => Shown::Help,
            Overlay::Menu(_, chosen) => Shown::Menu(chosen),
        };
        let is_new =
            size != self.canvas.size() || wanted != self.shown || !self.scaler.suits(frame);
        if is_new {
            self.shown = wanted;
            self.canvas = Canvas::new(size);
            let area = match overlay {
                Overlay::Menu(items, chosen) => menu::draw(&mut self.canvas, items, chosen),
                _ => self.canvas.area(),
            };
            self.scaler = Scaler::new(frame, area);
        }
        match overlay {
            Overlay::Help(platform, keyboard) if is_new => {
                help::draw(&mut self.canvas, platform, keyboard)
            }
            Overlay::Help(..) => {}
            _ if !self.scaler.draw(frame, &mut self.canvas) => return is_new,
            Overlay::Line(text) => self.draw_line(text),
            Overlay::None | Overlay::Menu(..) => {}
        }
        is_new || self.shown != Shown::Help
    }

    fn draw_line(&mut self, text: &str) {
        let Area { width, height, .. } = self.canvas.area();
        let columns = text.chars().count() + 2;
        let face = Face::fitting(width / columns.max(LINE_COLUMNS), height);
        let strip = face.height() * 3 / 2;
        let top = height.saturating_sub(strip);
        self.canvas.fill(
            Area { left: 0, top, width: columns * face.width(), height: strip },
            Colour::PANEL,
        );
        self.canvas.write((face.width(), top + face.height() / 4), text, face, Colour::TEXT);
    }
}
