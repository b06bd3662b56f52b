//! Starting listings, and looking at what they do.

use std::sync::LazyLock;

use machine::{Cycles, Firmware, Limits, Machine, Platform, Setup, Stop};
use typein_commodore_basic::C64;

const PATIENCE: Cycles = Cycles(300_000_000);

static ORIGINAL_ROMS: LazyLock<Option<Vec<Vec<u8>>>> =
    LazyLock::new(|| test_support::original_roms(&C64));

/// The built-in firmware, and the original if it is at hand, to show that the test expects the truth.
pub(crate) fn firmwares() -> impl Iterator<Item = Firmware<'static>> {
    [Firmware::BuiltIn].into_iter().chain(ORIGINAL_ROMS.as_deref().map(Firmware::Original))
}

pub(crate) fn prg(listing: &str) -> Vec<u8> {
    C64.dialect().tokenise(listing, "test").unwrap().file
}

pub(crate) struct Bench(pub(crate) Box<dyn Machine>);

impl Bench {
    pub(crate) fn start(setup: Setup) -> Self {
        Self(C64.start(&setup).unwrap())
    }

    pub(crate) fn listing(firmware: Firmware, listing: &str) -> Self {
        Self::start(Setup { firmware, medium: Some(&prg(listing)), ..Setup::default() })
    }

    pub(crate) fn run(&mut self) -> Stop {
        self.0.run(&Limits { key_wait: true, ..Limits::until(self.0.hardware().now() + PATIENCE) })
    }

    /// The rows that are not empty when the machine next waits for a key.
    #[track_caller]
    pub(crate) fn finish(&mut self) -> Vec<String> {
        assert_eq!(self.run(), Stop::KeyWait, "{:#?}", self.rows());
        self.rows()
    }

    pub(crate) fn rows(&self) -> Vec<String> {
        let rows = self.0.screen_text().into_iter().map(|row| row.trim().to_owned());
        rows.filter(|row| !row.is_empty()).collect()
    }

    /// Types a command on a clear screen, and gives the rows below it.
    #[track_caller]
    pub(crate) fn command(&mut self, command: &str) -> Vec<String> {
        self.0.type_codes(&[b"\x93", command.as_bytes(), b"\r"].concat());
        self.finish().split_off(1)
    }

    pub(crate) fn wait(&mut self, frames: u64) {
        let hardware = self.0.hardware();
        let stop = self.0.run(&Limits::until(hardware.now() + hardware.timing().frame * frames));
        assert_eq!(stop, Stop::Deadline);
    }

    /// Holds keys of the matrix for some frames, then lets go.
    pub(crate) fn press(&mut self, keys: &[&str], frames: u64) {
        for (closed, frames) in [(true, frames), (false, 3)] {
            for name in keys {
                let control = self.0.hardware().keyboard().control_named(name).expect(name);
                self.0.hardware_mut().set_control(control, closed);
            }
            self.wait(frames);
        }
    }

    pub(crate) fn peek(&self, address: u16) -> u8 {
        self.0.hardware().peek(address)
    }
}
