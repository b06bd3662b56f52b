//! Measures the built-in BASICs against the original ROMs.
//!
//! ```text
//! cargo run --release -p typein-lab -- calibrate c64 --rom DIR   # fit the costs
//! cargo run --release -p typein-lab -- differ c64 --rom DIR      # hunt for differences
//! cargo run --release -p typein-lab -- record c64 --rom DIR      # re-record the probes
//! ```

pub mod calibrate;
pub mod differ;
mod grammar;
pub mod probes;
mod rig;

use std::path::{Path, PathBuf};

use machine::Platform;

pub use rig::Rig;

/// A machine, and the lab's material for it.
pub struct Subject {
    /// The machine.
    pub platform: &'static dyn Platform,
    /// The crate that holds its costs.
    firmware_crate: &'static str,
}

/// Every machine.
pub static ALL: &[Subject] = &[
    Subject { platform: sinclair_basic::SPECTRUM48, firmware_crate: "sinclair-basic" },
    Subject { platform: &commodore_basic::C64, firmware_crate: "commodore-basic" },
];

impl Subject {
    /// Every file whose name starts with the machine's. A rule may be continued in a later file.
    fn grammar_text(&self) -> std::io::Result<String> {
        let mut paths = Vec::new();
        for entry in std::fs::read_dir(workspace().join("crates/lab/grammars"))? {
            let entry = entry?;
            if entry.file_name().to_string_lossy().starts_with(self.platform.name()) {
                paths.push(entry.path());
            }
        }
        paths.sort_by_key(|path| path.with_extension(""));
        paths.into_iter().map(std::fs::read_to_string).collect()
    }

    fn costs_path(&self) -> PathBuf {
        workspace().join(format!("crates/{}/src/costs/measured.txt", self.firmware_crate))
    }

    fn probes_path(&self) -> PathBuf {
        workspace().join("tests/probes").join(self.platform.name())
    }
}

fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("the lab is in crates/")
}
