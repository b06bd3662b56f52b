//! WAV recording.

use std::fs::File;
use std::io::BufWriter;
use std::path::Path;

use anyhow::Result;
use hound::{SampleFormat, WavSpec, WavWriter};
use machine::SampleRate;
use tempfile::NamedTempFile;

use crate::files;

pub(super) struct Audio {
    writer: WavWriter<BufWriter<File>>,
    draft: NamedTempFile,
}

impl Audio {
    pub(super) fn new(path: &Path, rate: SampleRate) -> Result<Self> {
        let draft = files::draft(path)?;
        let spec = WavSpec {
            channels: 1,
            sample_rate: rate.0.round() as u32,
            bits_per_sample: 16,
            sample_format: SampleFormat::Int,
        };
        Ok(Self { writer: WavWriter::new(BufWriter::new(draft.reopen()?), spec)?, draft })
    }

    pub(super) fn add(&mut self, samples: &[f32]) -> Result<()> {
        for sample in samples {
            self.writer.write_sample((sample * f32::from(i16::MAX)) as i16)?;
        }
        Ok(())
    }

    pub(super) fn finish(self, path: &Path) -> Result<()> {
        self.writer.finalize()?;
        Ok(files::publish(self.draft, path)?)
    }
}
