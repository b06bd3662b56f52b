//! The CPU test programs, from the crates that the conformance tests pin.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

pub fn read(package: &str, path: &str) -> Result<Vec<u8>> {
    let manifest =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates/conform/suites/Cargo.toml");
    let output = Command::new(env!("CARGO"))
        .args(["metadata", "--locked", "--format-version=1", "--manifest-path"])
        .arg(manifest)
        .output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let metadata: serde_json::Value = serde_json::from_slice(&output.stdout)?;
    let packages = metadata["packages"].as_array().into_iter().flatten();
    let mut manifests =
        packages.filter(|found| found["name"] == package).map(|found| &found["manifest_path"]);
    let manifest =
        manifests.find_map(|path| path.as_str()).with_context(|| format!("no {package}"))?;
    Ok(std::fs::read(Path::new(manifest).with_file_name(path))?)
}
