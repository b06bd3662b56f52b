//! The window's pixels, and text on them.

use std::convert::Infallible;

use embedded_graphics::mono_font::{MonoFont, MonoTextStyle, iso_8859_1};
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::{DrawTarget, Drawable, OriginDimensions, Pixel, Point, Size};
use embedded_graphics::text::{Baseline, Text};

const FONTS: [&MonoFont; 7] = [
    &iso_8859_1::FONT_4X6,
    &iso_8859_1::FONT_5X8,
    &iso_8859_1::FONT_6X10,
    &iso_8859_1::FONT_7X13,
    &iso_8859_1::FONT_8X13,
    &iso_8859_1::FONT_9X15,
    &iso_8859_1::FONT_10X20,
];

/// `0x00RRGGBB`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Colour(pub(super) u32);

impl Colour {
    pub(super) const PANEL: Self = Self(0x14_161E);
    pub(super) const KEY: Self = Self(0x30_3546);
    pub(super) const TEXT: Self = Self(0xEE_EEEE);
    pub(super) const FAINT: Self = Self(0xA0_A6B8);
    pub(super) const ACCENT: Self = Self(0xFF_D24A);
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Area {
    pub(super) left: usize,
    pub(super) top: usize,
    pub(super) width: usize,
    pub(super) height: usize,
}

impl Area {
    /// An area of this size in the middle.
    pub(super) fn centre(self, width: usize, height: usize) -> Self {
        let left = self.left + self.width.saturating_sub(width) / 2;
        Self { left, top: self.top + self.height.saturating_sub(height) / 2, width, height }
    }
}

/// A font at a magnification.
#[derive(Clone, Copy)]
pub(super) struct Face {
    font: &'static MonoFont<'static>,
    zoom: usize,
}

impl Face {
    /// The largest whose characters fit a cell, or else the smallest.
    pub(super) fn fitting(width: usize, height: usize) -> Self {
        // Only the larger fonts bear magnifying.
        let zooms = |font: &'static MonoFont| {
            (1..=if font.character_size.width < 7 { 1 } else { 6 })
                .map(move |zoom| Self { font, zoom })
        };
        let faces = FONTS
            .into_iter()
            .flat_map(zooms)
            .filter(|face| face.width() <= width && face.height() <= height);
        faces.max_by_key(|face| face.width()).unwrap_or(Self { font: FONTS[0], zoom: 1 })
    }

    pub(super) fn width(self) -> usize {
        self.font.character_size.width as usize * self.zoom
    }

    pub(super) fn height(self) -> usize {
        self.font.character_size.height as usize * self.zoom
    }
}

/// Whatever is drawn beyond its edges is left out.
#[derive(Default)]
pub(super) struct Canvas {
    pixels: Vec<u32>,
    width: usize,
    height: usize,
}

impl Canvas {
    pub(super) fn new((width, height): (usize, usize)) -> Self {
        Self { pixels: vec![0; width * height], width, height }
    }

    pub(super) fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    pub(super) fn size(&self) -> (usize, usize) {
        (self.width, self.height)
    }

    pub(super) fn area(&self) -> Area {
        Area { left: 0, top: 0, width: self.width, height: self.height }
    }

    fn span(&mut self, (left, y): (usize, usize), length: usize) -> &mut [u32] {
        if y >= self.height || left >= self.width {
            return &mut [];
        }
        &mut self.pixels[y * self.width + left..][..length.min(self.width - left)]
    }

    pub(super) fn put_row(&mut self, at: (usize, usize), row: &[u32]) {
        let span = self.span(at, row.len());
        span.copy_from_slice(&row[..span.len()]);
    }

    pub(super) fn fill(&mut self, area: Area, colour: Colour) {
        for y in area.top..area.top + area.height {
            self.span((area.left, y), area.width).fill(colour.0);
        }
    }

    pub(super) fn write(&mut self, at: (usize, usize), text: &str, face: Face, colour: Colour) {
        let style = MonoTextStyle::new(face.font, BinaryColor::On);
        let mut pen = Pen { canvas: self, at, zoom: face.zoom, colour };
        let Ok(_) = Text::with_baseline(text, Point::zero(), style, Baseline::Top).draw(&mut pen);
    }

    /// Draws one of a machine's characters, on a square so that its edges show.
    pub(super) fn put_glyph(
        &mut self,
        at: (usize, usize),
        glyph: [u8; 8],
        zoom: usize,
        colour: Colour,
    ) {
        self.fill(Area { left: at.0, top: at.1, width: 8 * zoom, height: 8 * zoom }, Colour(0));
        let mut pen = Pen { canvas: self, at, zoom, colour };
        for (y, row) in glyph.into_iter().enumerate() {
            (0..8).filter(|x| row << x & 0x80 != 0).for_each(|x| pen.dot(x, y));
        }
    }
}

struct Pen<'a> {
    canvas: &'a mut Canvas,
    at: (usize, usize),
    zoom: usize,
    colour: Colour,
}

impl Pen<'_> {
    fn dot(&mut self, x: usize, y: usize) {
        let Self { at: (left, top), zoom, colour, .. } = *self;
        self.canvas.fill(
            Area { left: left + x * zoom, top: top + y * zoom, width: zoom, height: zoom },
            colour,
        );
    }
}

impl OriginDimensions for Pen<'_> {
    fn size(&self) -> Size {
        Size::new(self.canvas.width as u32, self.canvas.height as u32)
    }
}

impl DrawTarget for Pen<'_> {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<BinaryColor>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(point, _) in pixels {
            self.dot(point.x as usize, point.y as usize);
        }
        Ok(())
    }
}
