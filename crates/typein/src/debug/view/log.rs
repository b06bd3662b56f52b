//! The commands that were given, and their answers.

use std::collections::VecDeque;

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Block, Borders, Paragraph};

use crate::console::printable;

const MOST_LINES: usize = 5000;
const LINES_PER_SCROLL: isize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::debug) enum Tone {
    Command,
    Answer,
    Error,
}

#[derive(Default)]
pub(in crate::debug) struct Log {
    lines: VecDeque<(Tone, String)>,
    /// How many of the latest lines are below the pane.
    hidden: usize,
}

impl Log {
    pub(in crate::debug) fn add(&mut self, tone: Tone, text: &str) {
        self.lines.extend(printable(text).lines().map(|line| (tone, line.to_owned())));
        self.lines.drain(..self.lines.len().saturating_sub(MOST_LINES));
        self.hidden = 0;
    }

    pub(in crate::debug) fn scroll(&mut self, pages_back: isize) {
        let hidden = self.hidden.saturating_add_signed(pages_back * LINES_PER_SCROLL);
        self.hidden = hidden.min(self.lines.len().saturating_sub(1));
    }

    /// The rows that the last command and its answer take.
    pub(super) fn latest_height(&self, width: u16) -> u16 {
        let start = self.lines.iter().rposition(|(tone, _)| *tone == Tone::Command).unwrap_or(0);
        let rows = self.lines.range(start..).flat_map(|(_, text)| wrap(text, width));
        rows.take(u8::MAX.into()).count() as u16
    }

    pub(super) fn draw(&self, frame: &mut Frame, area: Rect) {
        let block = Block::new().borders(Borders::TOP).border_style(Style::new().dim());
        let rows = self.lines.iter().rev().skip(self.hidden).flat_map(|(tone, text)| {
            let style = match tone {
                Tone::Command => Style::new().bold(),
                Tone::Answer => Style::new(),
                Tone::Error => Style::new().red(),
            };
            wrap(text, area.width).into_iter().rev().map(move |row| Line::from(row).style(style))
        });
        let mut rows: Vec<Line> = rows.take(block.inner(area).height.into()).collect();
        rows.reverse();
        let title = if self.hidden > 0 { " PgDn for later lines " } else { "" };
        frame.render_widget(Paragraph::new(rows).block(block.title(title.reversed())), area);
    }
}

/// Breaks text into rows, after a space where there is one.
pub(super) fn wrap(mut text: &str, width: u16) -> Vec<&str> {
    let mut rows = Vec::new();
    while let Some((edge, _)) = text.char_indices().nth(width.max(1).into()) {
        let (row, rest) = text.split_at(text[..edge].rfind(' ').map_or(edge, |space| space + 1));
        rows.push(row);
        text = rest;
    }
    rows.push(text);
    rows
}
