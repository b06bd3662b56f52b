//! The host's sound device.

use std::sync::Once;
use std::time::Duration;

use anyhow::Result;
use machine::SampleRate;
use rodio::cpal::BufferSize;
use rodio::{ChannelCount, DeviceSinkBuilder, MixerDeviceSink, Source};

use super::Output;
use super::queue::{self, Feeder, Player};
use crate::console;

/// About 10 ms. The default is four times as much.
const DEVICE_BUFFER: u32 = 512;

struct Device {
    feeder: Feeder,
    /// The sound stops when this is dropped.
    sink: MixerDeviceSink,
}

pub(super) fn open() -> Result<Box<dyn Output>> {
    // Otherwise ALSA prints a page of its own before our one warning.
    #[cfg(target_os = "linux")]
    alsa::Output::local_error_handler()?;
    let mut sink = DeviceSinkBuilder::from_default_device()?
        .with_buffer_size(BufferSize::Fixed(DEVICE_BUFFER))
        .with_error_callback(|error| {
            static WARNING: Once = Once::new();
            WARNING.call_once(|| console::warn(format_args!("sound: {error}")));
        })
        .open_sink_or_fallback()?;
    sink.log_on_drop(false);
    let rate = sink.config().sample_rate();
    let (feeder, player) = queue::new(SampleRate(rate.get().into()));
    sink.mixer().add(Endless { player, rate });
    Ok(Box::new(Device { feeder, sink }))
}

impl Output for Device {
    fn nominal_rate(&self) -> SampleRate {
        SampleRate(self.sink.config().sample_rate().get().into())
    }

    fn steered_rate(&self) -> SampleRate {
        self.feeder.steered_rate()
    }

    fn play(&mut self, samples: &[f32]) {
        self.feeder.push(samples);
    }
}

/// A source that ended would be dropped from the mixer for good.
struct Endless {
    player: Player,
    rate: rodio::SampleRate,
}

impl Iterator for Endless {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        Some(self.player.next_sample())
    }
}

impl Source for Endless {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        rodio::nz!(1)
    }

    fn sample_rate(&self) -> rodio::SampleRate {
        self.rate
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
