//! Keeping emulated time level with the host's.

use std::time::{Duration, Instant};

use machine::Timing;

const SPEEDS: std::ops::RangeInclusive<f64> = 0.05..=20.0;
/// Time lost beyond this, to a sleeping laptop or a busy host, is not made up.
const LONGEST_CATCH_UP: Duration = Duration::from_millis(100);

pub(super) fn parse_speed(text: &str) -> Result<f64, String> {
    let speed = text.parse().ok().filter(|speed| SPEEDS.contains(speed));
    speed.ok_or_else(|| format!("expected a number from {} to {}", SPEEDS.start(), SPEEDS.end()))
}

/// Sleeps to absolute deadlines, so that an overslept frame is repaid.
pub(super) struct Pacer {
    speed: f64,
    deadline: Instant,
    /// The part of a frame that is due but has not been run.
    owed: f64,
}

impl Pacer {
    pub(super) fn new(speed: f64) -> Self {
        Self { speed, deadline: Instant::now(), owed: 0.0 }
    }

    pub(super) fn speed(&self) -> f64 {
        self.speed
    }

    /// Waits until a picture is due, and says how many frames to run for it.
    pub(super) fn wait(&mut self, timing: Timing) -> u32 {
        std::thread::sleep(self.deadline.saturating_duration_since(Instant::now()));
        self.frames_due(Instant::now(), Duration::from_secs_f64(timing.seconds(timing.frame)))
    }

    fn frames_due(&mut self, now: Instant, period: Duration) -> u32 {
        if now.saturating_duration_since(self.deadline) > LONGEST_CATCH_UP {
            self.deadline = now;
        }
        while self.deadline <= now {
            self.deadline += period;
            self.owed += self.speed;
        }
        let due = self.owed.floor();
        self.owed -= due;
        due as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PERIOD: Duration = Duration::from_millis(20);

    fn frames_run(speed: f64, wakings: impl Iterator<Item = u64>) -> u32 {
        let mut pacer = Pacer::new(speed);
        let start = pacer.deadline;
        wakings
            .map(|millisecond| pacer.frames_due(start + Duration::from_millis(millisecond), PERIOD))
            .sum()
    }

    #[test]
    fn oversleeping_is_repaid() {
        assert_eq!(frames_run(1.0, (0..=990).step_by(33)), 50);
    }

    #[test]
    fn speed_scales_the_frames() {
        assert_eq!(frames_run(0.5, (0..1000).step_by(20)), 25);
        assert_eq!(frames_run(3.0, (0..1000).step_by(20)), 150);
    }

    #[test]
    fn a_long_stall_is_forgiven() {
        assert_eq!(frames_run(1.0, [0, 60_000].into_iter()), 2);
    }
}
