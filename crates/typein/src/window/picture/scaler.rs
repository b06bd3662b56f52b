//! Enlarging a frame by a whole number, in its right proportions.

use machine::Frame;

use super::canvas::{Area, Canvas};

pub(super) fn size(frame: Frame, scale: usize) -> (usize, usize) {
    (((frame.width * scale) as f32 * frame.pixel_aspect).round() as usize, frame.height * scale)
}

/// Where a host column takes its colour from. Pixels that are not square cannot all be a whole
/// number of columns wide, so a column that straddles two is a mixture.
#[derive(Clone, Copy)]
struct Column {
    source: u16,
    /// The share of the next pixel, out of 256.
    share: u8,
}

#[derive(Default)]
pub(super) struct Scaler {
    scale: usize,
    area: Area,
    columns: Vec<Column>,
    frame_size: (usize, usize),
    /// The frame on the canvas, so that only the rows that change are drawn.
    drawn: Option<Vec<u8>>,
}

impl Scaler {
    /// The largest scale that fits, in the middle of `room`.
    pub(super) fn new(frame: Frame, room: Area) -> Self {
        let fits = |&scale: &usize| {
            let (width, height) = size(frame, scale);
            width <= room.width && height <= room.height
        };
        let scale = (2..).take_while(fits).last().unwrap_or(1);
        let (width, height) = size(frame, scale);
        let column = |x: usize| {
            let (source, into) = (x * frame.width / width, x * frame.width % width);
            let overlap = (into + frame.width).saturating_sub(width);
            Column { source: source as u16, share: (overlap * 256 / frame.width).min(255) as u8 }
        };
        Self {
            scale,
            area: room.centre(width, height),
            columns: (0..width).map(column).collect(),
            frame_size: (frame.width, frame.height),
            drawn: None,
        }
    }

    pub(super) fn suits(&self, frame: Frame) -> bool {
        self.frame_size == (frame.width, frame.height)
    }

    /// Says whether anything changed.
    pub(super) fn draw(&mut self, frame: Frame, canvas: &mut Canvas) -> bool {
        if self.drawn.as_deref() == Some(frame.pixels) {
            return false;
        }
        let mut scaled = vec![0; self.columns.len()];
        for (y, row) in frame.pixels.chunks(frame.width).enumerate() {
            if self.drawn.as_ref().is_some_and(|drawn| drawn[y * frame.width..].starts_with(row)) {
                continue;
            }
            let colour = |x: u16| frame.palette[usize::from(row[usize::from(x)] & 15)];
            for (pixel, &Column { source, share }) in scaled.iter_mut().zip(&self.columns) {
                *pixel = if share == 0 {
                    colour(source)
                } else {
                    mix(colour(source), colour(source + 1), share)
                };
            }
            for line in 0..self.scale {
                canvas.put_row((self.area.left, self.area.top + y * self.scale + line), &scaled);
            }
        }
        frame.pixels.clone_into(self.drawn.get_or_insert_default());
        true
    }
}

fn mix(first: u32, second: u32, share: u8) -> u32 {
    let share = u32::from(share);
    let channels =
        |mask: u32| ((first & mask) * (256 - share) + (second & mask) * share) >> 8 & mask;
    channels(0xFF_00FF) | channels(0x00_FF00)
}

#[cfg(test)]
mod tests {
    use super::*;

    static PALETTE: [u32; 16] = [0x20, 0x80_8080, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];

    fn scaled(pixel_aspect: f32, room: (usize, usize)) -> Vec<u32> {
        let frame = Frame { width: 2, height: 1, pixel_aspect, pixels: &[0, 1], palette: &PALETTE };
        let mut canvas = Canvas::new(room);
        let mut scaler = Scaler::new(frame, canvas.area());
        assert!(scaler.draw(frame, &mut canvas));
        assert!(!scaler.draw(frame, &mut canvas));
        canvas.pixels().to_vec()
    }

    #[test]
    fn the_scale_is_whole_and_the_picture_centred() {
        assert_eq!(scaled(1.0, (6, 2)), [0, 0x20, 0x20, 0x80_8080, 0x80_8080, 0].repeat(2));
    }

    #[test]
    fn narrow_pixels_share_a_column() {
        assert_eq!(scaled(0.75, (3, 2)), [0x20, 0x40_4050, 0x80_8080].repeat(2));
    }

    #[test]
    fn a_window_too_small_shows_what_it_can() {
        assert_eq!(scaled(1.0, (1, 1)), [0x20]);
    }
}
