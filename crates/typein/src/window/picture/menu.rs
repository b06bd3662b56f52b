//! The chooser's page.

use super::canvas::{Area, Canvas, Colour, Face};

const COLUMNS: usize = 80;
const TITLE_COLUMNS: usize = 20;

#[derive(Clone, Copy, Debug)]
pub(in crate::window) struct MenuItem {
    pub(in crate::window) title: &'static str,
    pub(in crate::window) machine: &'static str,
    pub(in crate::window) summary: &'static str,
}

/// Draws the menu along the bottom, and returns the room above it for a preview.
pub(super) fn draw(canvas: &mut Canvas, items: &[MenuItem], chosen: usize) -> Area {
    let whole = canvas.area();
    let rows = items.len() + 2;
    let face = Face::fitting(whole.width / COLUMNS, whole.height / 4 / rows);
    let height = (rows * face.height() + face.height()).min(whole.height);
    let top = whole.height - height;
    canvas.fill(Area { top, height, ..whole }, Colour::PANEL);

    let left = whole.centre((COLUMNS - 2) * face.width(), 0).left;
    let at = |column: usize, row: usize| {
        (left + column * face.width(), top + face.height() / 4 + row * face.height())
    };
    for (row, item) in items.iter().enumerate() {
        let (marker, colour) =
            if row == chosen { ('>', Colour::ACCENT) } else { (' ', Colour::TEXT) };
        canvas.write(at(0, row), &format!("{marker} {}", item.title), face, colour);
        canvas.write(
            at(TITLE_COLUMNS, row),
            item.machine,
            face,
            if row == chosen { colour } else { Colour::FAINT },
        );
    }
    for (row, hint) in
        ["Up, Down  choose", "Enter     play", "F12       help, in a game", "Esc       leave"]
            .iter()
            .enumerate()
    {
        canvas.write(at(COLUMNS - 28, row), hint, face, Colour::FAINT);
    }
    canvas.write(at(2, items.len() + 1), items[chosen].summary, face, Colour::TEXT);
    Area { height: top, ..whole }
}
