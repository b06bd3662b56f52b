//! The queue between the machine and the sound device, whose clocks never quite agree.

use machine::SampleRate;
use rtrb::{Consumer, Producer, RingBuffer};

/// The seconds of sound that should be queued just after a frame's are added.
const TARGET: f64 = 0.055;
/// The seconds that can be queued, which with the device's own buffer bounds the delay.
const CAPACITY: f64 = 0.085;
/// The most that the rate is bent: a twelfth of a semitone, which is not heard.
const MOST_STEERING: f64 = 0.005;
/// The error in the level, in seconds, at which it is bent that far.
const FULL_STEERING_AT: f64 = 0.012;
/// The weight of each frame in the average level, which hides the device's gulps.
const SMOOTHING: f64 = 0.02;
/// What is left of a jump in the wave after each sample: it is gone in some 5 ms.
const FADE: f32 = 0.98;

pub(super) fn new(rate: SampleRate) -> (Feeder, Player) {
    let (producer, consumer) = RingBuffer::new((rate.0 * CAPACITY) as usize);
    let enough = (rate.0 * TARGET) as usize;
    (
        Feeder { producer, rate, level: TARGET },
        Player { consumer, enough, is_starved: true, last: 0.0, seam: 0.0 },
    )
}

pub(super) struct Feeder {
    producer: Producer<f32>,
    rate: SampleRate,
    /// The average seconds queued.
    level: f64,
}

impl Feeder {
    pub(super) fn steered_rate(&self) -> SampleRate {
        let error = ((TARGET - self.level) / FULL_STEERING_AT).clamp(-1.0, 1.0);
        SampleRate(self.rate.0 * (1.0 + error * MOST_STEERING))
    }

    /// Queues as much as there is room for.
    pub(super) fn push(&mut self, samples: &[f32]) {
        samples.iter().try_for_each(|&sample| self.producer.push(sample)).ok();
        self.level += (self.seconds_queued() - self.level) * SMOOTHING;
    }

    fn seconds_queued(&self) -> f64 {
        (self.producer.buffer().capacity() - self.producer.slots()) as f64 / self.rate.0
    }
}

/// The sound thread's end, which never blocks.
pub(super) struct Player {
    consumer: Consumer<f32>,
    /// The samples to gather before starting again.
    enough: usize,
    is_starved: bool,
    last: f32,
    /// A dying offset that bridges the wave's jump where the sound stops or starts.
    seam: f32,
}

impl Player {
    pub(super) fn next_sample(&mut self) -> f32 {
        let is_ready = !self.is_starved || self.consumer.slots() >= self.enough;
        let sample = is_ready.then(|| self.consumer.pop().ok()).flatten();
        let wave = sample.unwrap_or(0.0);
        if std::mem::replace(&mut self.is_starved, sample.is_none()) != sample.is_none() {
            self.seam = self.last - wave;
        }
        self.seam = if self.seam.abs() < f32::EPSILON { 0.0 } else { self.seam * FADE };
        self.last = wave + self.seam;
        self.last
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RATE: f64 = 6_000.0;
    const FRAME: f64 = 1.0 / 50.08;
    /// As long as 512 samples at 48 kHz.
    const GULP: usize = 64;

    /// Ten minutes against a device whose clock is off, with frames that come up to 15 ms late.
    #[test]
    fn the_queue_neither_starves_nor_fills_in_ten_minutes() {
        for drift in [-0.002, 0.0, 0.002] {
            let (mut feeder, mut player) = new(SampleRate(RATE));
            let (mut device_time, mut unmade, mut has_started) = (0.0, 0.0, false);
            for frame in 0..(600.0 / FRAME) as u32 {
                let lateness = f64::from(frame.wrapping_mul(2_654_435_761) >> 24) / 256.0 * 0.015;
                while device_time < f64::from(frame) * FRAME + lateness {
                    for _ in 0..GULP {
                        player.next_sample();
                        has_started |= !player.is_starved;
                        assert!(!(has_started && player.is_starved), "starved in frame {frame}");
                    }
                    device_time += GULP as f64 / (RATE * (1.0 + drift));
                }
                unmade += feeder.steered_rate().0 * FRAME;
                assert!(feeder.producer.slots() >= unmade as usize, "full in frame {frame}");
                feeder.push(&vec![0.5; unmade as usize]);
                unmade = unmade.fract();
            }
            assert!(has_started);
            assert!(CAPACITY + GULP as f64 / RATE < 0.1);
        }
    }

    #[test]
    fn sound_starts_and_stops_without_a_click() {
        let (mut feeder, mut player) = new(SampleRate(48_000.0));
        feeder.push(&[0.8; 3000]);
        let heard: Vec<f32> = (0..5000).map(|_| player.next_sample()).collect();
        assert!(heard[0] < 0.02 && heard.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.02));
        assert_eq!((heard[2000], heard[4999]), (0.8, 0.0));
    }
}
