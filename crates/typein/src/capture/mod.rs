//! Pictures and sound, written to files.

mod animation;
mod audio;
mod still;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use machine::{Cycles, Frame, Hardware, SampleRate};

use animation::Animation;
use audio::Audio;
pub(crate) use still::png;

/// The rate at which sound is recorded when no device sets one.
pub(crate) const SAMPLE_RATE: SampleRate = SampleRate(48_000.0);

enum Encoder {
    Gif(Animation),
    Wav(Audio),
}

/// A recording in progress. Its file appears when it is finished.
pub(crate) struct Recording {
    path: PathBuf,
    encoder: Encoder,
}

impl Recording {
    /// Starts a GIF or WAV, by the extension. `rate` is that of the samples it will be given.
    pub(crate) fn start(path: &Path, rate: SampleRate) -> Result<Self> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let encoder = match extension.to_str() {
            Some("gif") => Animation::new(path).map(Encoder::Gif),
            Some("wav") => Audio::new(path, rate).map(Encoder::Wav),
            _ => bail!("cannot record to {}: the name must end in .gif or .wav", path.display()),
        };
        Ok(Self { encoder: encoder.with_context(|| cannot_write(path))?, path: path.into() })
    }

    pub(crate) fn wants_pictures(&self) -> bool {
        matches!(self.encoder, Encoder::Gif(_))
    }

    pub(crate) fn wants_sound(&self) -> bool {
        matches!(self.encoder, Encoder::Wav(_))
    }

    /// Adds a span of time, with the picture at its end and the sound during it.
    pub(crate) fn add(
        &mut self,
        hardware: &dyn Hardware,
        span: Cycles,
        samples: &[f32],
    ) -> Result<()> {
        match &mut self.encoder {
            Encoder::Gif(animation) => {
                animation.add(hardware.frame(), hardware.timing().seconds(span))
            }
            Encoder::Wav(audio) => audio.add(samples),
        }
        .with_context(|| cannot_write(&self.path))
    }

    pub(crate) fn finish(self) -> Result<PathBuf> {
        match self.encoder {
            Encoder::Gif(animation) => animation.finish(&self.path),
            Encoder::Wav(audio) => audio.finish(&self.path),
        }
        .with_context(|| cannot_write(&self.path))?;
        Ok(self.path)
    }

    /// Finishes each, even if another fails.
    pub(crate) fn finish_all(recordings: Vec<Self>) -> Result<()> {
        recordings
            .into_iter()
            .map(|recording| recording.finish().map(drop))
            .fold(Ok(()), Result::and)
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Red, green and blue bytes for each colour.
fn palette(frame: Frame) -> Vec<u8> {
    frame.palette.iter().flat_map(|colour| colour.to_be_bytes().into_iter().skip(1)).collect()
}
