//! The built-in firmwares against recordings of the original ROMs, which need not be at hand.

use machine::Cycles;

/// Shorter stretches say little about pace.
const SHORTEST_TIMED: Cycles = Cycles(200_000);
const PACE_TOLERANCE: f64 = 0.03;

fn every_probe_matches(machine: &str) {
    let subject = lab::ALL.iter().find(|subject| subject.platform.name() == machine).unwrap();
    let probes = lab::probes::load(subject).unwrap();
    assert!(probes.len() > 150);
    let fault = |probe: &lab::probes::Probe| match probe.verify() {
        Err(error) => Some(format!("{error:#}")),
        Ok(cycles) => {
            let ratio = cycles.built_in.0 as f64 / cycles.original.0 as f64;
            (cycles.original >= SHORTEST_TIMED && (ratio - 1.0).abs() > PACE_TOLERANCE)
                .then(|| format!("{}: takes {ratio:.3} of the original's time", probe.name))
        }
    };
    let faults: Vec<String> = probes.iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn spectrum48() {
    every_probe_matches("spectrum48");
}

#[test]
fn c64() {
    every_probe_matches("c64");
}
