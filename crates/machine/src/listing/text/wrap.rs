//! Printer output, which breaks lines at a fixed width, even inside a keyword or a number.

use super::Layout;
use super::rows::Row;

/// The width at which a file's lines are broken.
#[derive(Clone, Copy, Debug)]
pub(super) struct Wrap {
    pub width: usize,
}

impl Wrap {
    const NARROWEST: usize = 22;
    const WIDEST: usize = 132;
    /// One broken line is proof enough only at a width that screens and printers had.
    const USUAL_WIDTHS: [usize; 5] = [32, 40, 64, 80, 132];

    pub(super) fn detect(rows: &[Row], layout: &dyn Layout) -> Option<Self> {
        let rows: Vec<Row> = rows
            .iter()
            .filter(|row| !row.is_prose)
            .skip_while(|row| row.numbered().is_none())
            .copied()
            .collect();
        // By width, how many rows run on into the next, and how many do not.
        let (mut broken, mut whole) = ([0; Self::WIDEST + 2], [0; Self::WIDEST + 2]);
        let mut previous = 0;
        for pair in rows.windows(2) {
            let width = pair[0].width().min(Self::WIDEST + 1);
            if width < Self::NARROWEST || layout.is_aside(pair[0].trim().text) {
                continue;
            }
            if starts_line(pair[0], previous, layout) {
                previous = pair[0].numbered().map_or(previous, |row| row.number);
            }
            let is_whole =
                layout.is_aside(pair[1].trim().text) || starts_line(pair[1], previous, layout);
            (if is_whole { &mut whole } else { &mut broken })[width] += 1;
        }
        let width = (Self::NARROWEST..=Self::WIDEST).max_by_key(|&width| broken[width])?;
        let needed = if Self::USUAL_WIDTHS.contains(&width) { 1 } else { 3 };
        // A few rows may have grown as they were corrected.
        let wider: usize = whole[width + 1..].iter().chain(&broken[width + 1..]).sum();
        (broken[width] >= needed.max(whole[width]).max(wider * 3)).then_some(Self { width })
    }

    /// Whether a row of this width may have been broken. A space at the break is often lost.
    pub(super) fn is_reached_by(self, width: usize) -> bool {
        width + 1 >= self.width
    }
}

/// Whether a row begins a new line, and is not the rest of one that was broken before a digit.
pub(super) fn starts_line(row: Row, previous_number: u32, layout: &dyn Layout) -> bool {
    let Some(row) = row.numbered() else { return false };
    let body = row.body.text;
    let word: String = body.chars().take_while(char::is_ascii_alphabetic).take(6).collect();
    let is_infix = ["THEN", "TO", "STEP", "AND", "OR"].iter().any(|w| word.eq_ignore_ascii_case(w));
    if is_infix || body.starts_with(':') {
        return false;
    }
    layout.begins_statement(body)
        || (row.is_spaced && row.number > previous_number && !word.is_empty())
}
