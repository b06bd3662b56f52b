//! GIF recording.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result};
use machine::Frame;
use tempfile::NamedTempFile;

use crate::files;

/// In hundredths of a second. Browsers slow down any picture that is shown for less.
const SHORTEST_DELAY: u16 = 2;

pub(super) struct Animation {
    draft: NamedTempFile,
    /// Begun by the first frame, which gives the size and the palette.
    film: Option<Film>,
}

struct Film {
    encoder: gif::Encoder<BufWriter<File>>,
    shown: Vec<u8>,
    /// The latest change, which is written once it is known how long it stays.
    pending: gif::Frame<'static>,
    /// Hundredths of a second not yet given to a picture.
    owed: f64,
}

impl Animation {
    pub(super) fn new(path: &Path) -> Result<Self> {
        Ok(Self { draft: files::draft(path)?, film: None })
    }

    pub(super) fn add(&mut self, frame: Frame, seconds: f64) -> Result<()> {
        let film = match &mut self.film {
            Some(film) => film,
            None => self.film.insert(Film::new(self.draft.reopen()?, frame)?),
        };
        film.add(frame, seconds)
    }

    pub(super) fn finish(self, path: &Path) -> Result<()> {
        let mut film = self.film.context("no frame was drawn")?;
        film.flush()?;
        film.encoder.into_inner()?.flush()?;
        Ok(files::publish(self.draft, path)?)
    }
}

impl Film {
    fn new(file: File, frame: Frame) -> Result<Self> {
        let (width, height) = (frame.width as u16, frame.height as u16);
        let mut encoder =
            gif::Encoder::new(BufWriter::new(file), width, height, &super::palette(frame))?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        Ok(Self {
            encoder,
            shown: frame.pixels.to_vec(),
            pending: band(frame, 0, frame.height),
            owed: 0.0,
        })
    }

    fn add(&mut self, frame: Frame, seconds: f64) -> Result<()> {
        let rows = || frame.pixels.chunks(frame.width).zip(self.shown.chunks(frame.width));
        let changed =
            rows().position(|(new, old)| new != old).zip(rows().rposition(|(new, old)| new != old));
        if let Some((first, last)) = changed
            && self.owed.round() >= f64::from(SHORTEST_DELAY)
        {
            self.flush()?;
            self.pending = band(frame, first, last + 1);
            self.shown = frame.pixels.to_vec();
        }
        self.owed += seconds * 100.0;
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        self.pending.delay = (self.owed.round() as u16).max(SHORTEST_DELAY);
        self.owed = (self.owed - f64::from(self.pending.delay)).clamp(-1.0, 1.0);
        Ok(self.encoder.write_frame(&self.pending)?)
    }
}

/// Some rows of a frame, to be drawn over the picture before.
fn band(frame: Frame, top: usize, bottom: usize) -> gif::Frame<'static> {
    gif::Frame {
        top: top as u16,
        width: frame.width as u16,
        height: (bottom - top) as u16,
        buffer: frame.pixels[top * frame.width..bottom * frame.width].to_vec().into(),
        dispose: gif::DisposalMethod::Keep,
        ..gif::Frame::default()
    }
}
