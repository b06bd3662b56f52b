//! The bundled games, played through the key matrix.

mod crimbo;
mod gravedigger;
mod krazy_katapilla;
mod player;

use crate::harness::Sandbox;

#[test]
fn each_runs_by_name_from_any_folder_and_passes_the_proof_reader() {
    let sandbox = Sandbox::new();
    for game in listings::GAMES {
        sandbox
            .typein(&["run", game.name, "-m", game.machine, "--headless", "--frames", "500"])
            .exits(0);
        sandbox.write("copy.bas", game.source);
        let checked = sandbox.typein(&["check", "copy.bas", "--machine", game.machine]).exits(0);
        assert!(!(checked.stdout + &checked.stderr).contains("warning:"), "{}", game.name);
    }
}
