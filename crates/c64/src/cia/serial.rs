//! The serial port. Nothing is plugged into it, so only sending is seen: by its interrupt.

use serde::{Deserialize, Serialize};

/// Timer A's underflows from a byte's start to its last bit; each is one edge of CNT.
const EDGES: u8 = 16;
/// The cycles from the underflow that clocks the last bit to the interrupt flag.
const FLAG_DELAY: u8 = 4;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct SerialPort {
    pub(super) sdr: u8,
    byte_waits: bool,
    edges_left: u8,
    cycles_to_flag: u8,
}

impl SerialPort {
    pub(super) fn write(&mut self, value: u8) {
        (self.sdr, self.byte_waits) = (value, true);
    }

    /// A change of direction abandons what was being sent.
    pub(super) fn turn(&mut self) {
        *self = Self { sdr: self.sdr, ..Self::default() };
    }

    pub(super) fn cnt_is_high(&self) -> bool {
        self.edges_left.is_multiple_of(2)
    }

    pub(super) fn is_quiet(&self) -> bool {
        self.cycles_to_flag == 0
    }

    /// Runs a cycle, and tells whether a byte has now been sent.
    pub(super) fn tick(&mut self, clocked: bool) -> bool {
        let sent = self.cycles_to_flag == 1;
        self.cycles_to_flag = self.cycles_to_flag.saturating_sub(1);
        if clocked {
            if self.edges_left == 0 && std::mem::take(&mut self.byte_waits) {
                self.edges_left = EDGES;
            }
            self.edges_left = self.edges_left.saturating_sub(1);
            if self.edges_left == 1 {
                self.cycles_to_flag = FLAG_DELAY;
            }
        }
        sent
    }
}
