//! Sound on the host.

#[cfg(feature = "sound")]
mod device;
#[cfg(feature = "sound")]
mod queue;

use machine::SampleRate;

use crate::{capture, console};

/// Somewhere that plays samples at a rate of its own.
trait Output {
    /// The rate that the device says it has.
    fn nominal_rate(&self) -> SampleRate;
    /// The rate at which to make the next frame's samples, to keep the queue level.
    fn steered_rate(&self) -> SampleRate;
    fn play(&mut self, samples: &[f32]);
}

pub(super) struct Speaker {
    output: Option<Box<dyn Output>>,
    is_muted: bool,
}

impl Speaker {
    pub(super) fn open(is_muted: bool) -> Self {
        #[cfg(feature = "sound")]
        let output = device::open();
        #[cfg(not(feature = "sound"))]
        let output: anyhow::Result<_> = Err(anyhow::anyhow!("this typein was built without it"));
        let output =
            output.inspect_err(|error| console::warn(format_args!("no sound: {error}"))).ok();
        Self { output, is_muted }
    }

    pub(super) fn device_rate(&self) -> SampleRate {
        self.output.as_ref().map_or(capture::SAMPLE_RATE, |output| output.nominal_rate())
    }

    /// The samples wanted for each emulated second, if any are.
    pub(super) fn rate(&self, speed: f64, is_recording: bool) -> Option<SampleRate> {
        let audible =
            self.output.as_ref().filter(|_| !self.is_muted).map(|output| output.steered_rate());
        audible.or(is_recording.then(|| self.device_rate())).map(|rate| SampleRate(rate.0 / speed))
    }

    pub(super) fn play(&mut self, samples: &[f32]) {
        if let Some(output) = self.output.as_mut().filter(|_| !self.is_muted) {
            output.play(samples);
        }
    }

    /// Says whether the sound is now off.
    pub(super) fn toggle_mute(&mut self) -> bool {
        self.is_muted = !self.is_muted;
        self.is_muted
    }
}
