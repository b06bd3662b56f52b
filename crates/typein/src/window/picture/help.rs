//! The help page: the hot keys, and the machine's keyboard.

use machine::{KeyCap, Keyboard, Platform, Symbol};

use super::canvas::{Area, Canvas, Colour, Face};
use crate::window::input::HOT_KEYS;

const COLUMNS: usize = 118;
const HOT_KEY_ROWS: usize = 6;
const HOT_KEY_COLUMNS: usize = 38;
/// The rows of text that are neither hot keys nor key caps.
const OTHER_ROWS: usize = 10;

/// For a cap's legends, in order.
const LEGEND_COLOURS: [Colour; 6] = [
    Colour::TEXT,
    Colour(0x7F_D4FF),
    Colour(0xFF_8A80),
    Colour(0x8C_E99A),
    Colour::ACCENT,
    Colour(0xE0_A8FF),
];

/// The host's keys that do not say what they stand for.
const STAND_INS: [(&str, Symbol); 6] = [
    ("Shift", Symbol::Shift),
    ("Ctrl", Symbol::Control),
    ("Tab", Symbol::Logo),
    ("Esc", Symbol::Break),
    ("Page Up", Symbol::Special),
    ("Home", Symbol::Home),
];

struct Page<'a> {
    canvas: &'a mut Canvas,
    platform: &'static dyn Platform,
    face: Face,
    left: usize,
    /// The top of the row being written.
    top: usize,
}

pub(super) fn draw(canvas: &mut Canvas, platform: &'static dyn Platform, keyboard: &Keyboard) {
    let whole = canvas.area();
    canvas.fill(whole, Colour::PANEL);
    let legends = keyboard.caps().map(|cap| cap.legends.len()).max().unwrap_or(1);
    let rows = OTHER_ROWS + HOT_KEY_ROWS + keyboard.rows.len() * (legends + 1);
    let face = Face::fitting(whole.width / COLUMNS, whole.height / rows);
    let row_height = (whole.height / rows).clamp(face.height(), face.height() * 3 / 2);
    let Area { left, top, .. } = whole.centre(COLUMNS * face.width(), rows * row_height);
    let mut page = Page { canvas, platform, face, left, top: top + row_height };

    page.write(1, "typein", Colour::ACCENT);
    page.write(9, "The machine waits while this is shown. Alt is the left one.", Colour::FAINT);
    page.top += 2 * row_height;
    for row in 0..HOT_KEY_ROWS {
        for (column, hot_key) in HOT_KEYS.iter().skip(row).step_by(HOT_KEY_ROWS).enumerate() {
            page.write(1 + column * HOT_KEY_COLUMNS, &hot_key.name(), Colour::ACCENT);
            page.write(9 + column * HOT_KEY_COLUMNS, hot_key.meaning, Colour::TEXT);
        }
        page.top += row_height;
    }

    page.top += row_height;
    page.write(1, platform.title(), Colour::ACCENT);
    page.write(
        3 + platform.title().len(),
        "Your keys type what is printed on them. These stand in:",
        Colour::FAINT,
    );
    page.top += row_height;
    page.write_list(
        STAND_INS
            .iter()
            .filter_map(|&(key, symbol)| Some((stand_in(keyboard, key, symbol)?, Colour::TEXT))),
        row_height,
    );
    page.top += row_height / 2;
    let cap_width =
        COLUMNS * face.width() / keyboard.rows.iter().map(|row| row.len()).max().unwrap_or(1);
    for row in keyboard.rows {
        let start = left + (COLUMNS * face.width() - row.len() * cap_width) / 2;
        for (index, cap) in row.iter().enumerate() {
            let height = legends * row_height + row_height / 2;
            page.draw_cap(
                cap,
                Area {
                    left: start + index * cap_width,
                    top: page.top,
                    width: cap_width - 3,
                    height,
                },
                row_height,
            );
        }
        page.top += (legends + 1) * row_height;
    }
    page.write_list(
        keyboard
            .legend_guide
            .iter()
            .map(|guide| guide.to_string())
            .zip(LEGEND_COLOURS.into_iter().skip(1)),
        row_height,
    );
}

/// `Esc = RUN STOP`, if the machine has such a key.
fn stand_in(keyboard: &Keyboard, host_key: &str, symbol: Symbol) -> Option<String> {
    let chord = *(keyboard.chords)(symbol).first()?;
    let legend = |key| keyboard.caps().find(|cap| cap.key == key)?.legends.first().copied();
    let legends: Vec<&str> =
        chord.modifier.into_iter().chain([chord.key]).filter_map(legend).collect();
    Some(format!("{host_key} = {}", legends.join("+")))
}

impl Page<'_> {
    fn write(&mut self, column: usize, text: &str, colour: Colour) {
        self.canvas.write(
            (self.left + column * self.face.width(), self.top),
            text,
            self.face,
            colour,
        );
    }

    /// Writes items side by side, on as many rows as they need.
    fn write_list(&mut self, items: impl Iterator<Item = (String, Colour)>, row_height: usize) {
        let mut column = 1;
        for (text, colour) in items {
            let length = text.chars().count();
            if column + length > COLUMNS {
                (column, self.top) = (1, self.top + row_height);
            }
            self.write(column, &text, colour);
            column += length + 4;
        }
        self.top += row_height;
    }

    fn draw_cap(&mut self, cap: &KeyCap, area: Area, row_height: usize) {
        self.canvas.fill(area, Colour::KEY);
        for (row, (legend, colour)) in cap.legends.iter().zip(LEGEND_COLOURS).enumerate() {
            let room = Area {
                top: area.top + row_height / 4 + row * row_height,
                height: row_height,
                ..area
            };
            let characters: Vec<char> = legend.chars().collect();
            // The font has Latin-1 only, so graphics are drawn in the machine's own shapes.
            if let [character] = characters[..]
                && u8::try_from(character).is_err()
                && let Some(glyph) = self.platform.glyph(character)
            {
                let zoom = (row_height / 8).max(1);
                let Area { left, top, .. } = room.centre(8 * zoom, 8 * zoom);
                self.canvas.put_glyph((left, top), glyph, zoom, colour);
            } else {
                let width = (area.width / characters.len().max(1)).min(self.face.width());
                let face = Face::fitting(width, self.face.height());
                let Area { left, top, .. } =
                    room.centre(characters.len() * face.width(), face.height());
                self.canvas.write((left, top), legend, face, colour);
            }
        }
    }
}
