//! Saved states.

use crate::harness::{MACHINES, Sandbox, workspace};

/// It is saved in the middle of its work, inside a subroutine inside a loop.
const LISTING: &str = "10 LET T=0: LET A$=\"\"\n20 FOR I=1 TO 200: GOSUB 50: NEXT I\n30 PRINT A$;T: STOP\n\
                       50 LET T=T+INT(SQR(I)+.5): LET A$=\"SUM \"+\"IS \": RETURN";

fn save(machine: &str, firmware: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a.bas", LISTING);
    let args = [&["a.bas", "--machine", machine, "--save-state", "a.state"], firmware].concat();
    sandbox.script(&args, "wait 100").exits(0);
    sandbox
}

fn goes_on_as_if_never_saved(machine: &str, firmware: &[&str]) -> Sandbox {
    let sandbox = save(machine, firmware);
    let ending = "until statement 99999\nstatus\ntext\npeek 1024 64000";
    let restored =
        sandbox.script(&[&["a.state"], firmware].concat(), ending).exits(0).prints("1890");
    let unbroken = sandbox.script(&[&["a.bas", "--machine", machine], firmware].concat(), ending);
    assert!(restored.stdout == unbroken.stdout);
    sandbox
}

#[test]
fn a_restored_machine_goes_on_as_if_never_saved() {
    for machine in MACHINES {
        goes_on_as_if_never_saved(machine, &[]);
    }
}

#[test]
fn a_state_of_the_original_roms_needs_them_and_holds_none_of_them() {
    let Some(roms) = test_support::rom_folder() else { return };
    for machine in MACHINES {
        let sandbox = goes_on_as_if_never_saved(machine, &["--rom", &roms]);
        sandbox.script(&["a.state"], "").exits(2).says("a.state").says("--rom");
        let file = sandbox.read("a.state");
        let body = file.splitn(2, |&byte| byte == b'\n').nth(1).unwrap();
        let mut state = Vec::new();
        std::io::copy(&mut flate2::read::GzDecoder::new(body), &mut state).unwrap();
        for image in std::fs::read_dir(&roms)
            .unwrap()
            .map(|file| std::fs::read(file.unwrap().path()).unwrap())
        {
            assert!(!state.windows(32).any(|bytes| Some(bytes) == image.get(0x400..0x420)));
        }
    }
}

/// These files must never be written again: every release has to open them as they are.
#[test]
fn states_of_version_1_open() {
    for machine in MACHINES {
        let fixture = workspace().join(format!("tests/fixtures/version-1-{machine}.state"));
        Sandbox::new()
            .typein(&["run", fixture.to_str().unwrap(), "--headless"])
            .exits(0)
            .prints("SUM IS")
            .prints("1890");
    }
}

#[test]
fn a_damaged_or_newer_state_is_refused_by_name() {
    let sandbox = save("c64", &[]);
    let good = sandbox.read("a.state");
    let mut flipped = good.clone();
    flipped[good.len() / 2] ^= 1;
    let newer = [b"typein state 2".as_slice(), &good[14..]].concat();
    for (file, cause) in [
        (&flipped[..], "damaged"),
        (&good[..good.len() - 1], "damaged"),
        (&newer, "newer typein"),
        (b"", "not a saved state"),
    ] {
        sandbox
            .write("b.state", file)
            .script(&["b.state"], "")
            .exits(2)
            .says("b.state")
            .says(cause);
    }
    sandbox.script(&["a.state", "--machine", "spectrum48"], "").exits(2).says("Commodore 64");
}

#[test]
fn saving_after_a_restore_loses_nothing_that_was_saved_since() {
    let sandbox = Sandbox::new();
    sandbox.write("a.bas", "10 BORDER 1: INPUT n$: SAVE n$ CODE 0,1");
    sandbox.script(&["a.bas", "--save-state", "a.state"], "until statement 9").exits(0);
    let save = |file, name| {
        let script = format!("type \"{name}\\n \"\nuntil statement 9");
        sandbox.script(&[file], &script).exits(0)
    };
    save("a.bas", "first");
    save("a.state", "second").says("a.saves.1.tap");
    sandbox.typein(&["list", "a.saves.1.tap"]).exits(0).prints("first");
    sandbox.typein(&["list", "a.saves.tap"]).exits(0).prints("second");
}

#[test]
fn saving_after_going_back_loses_nothing_either() {
    let sandbox = Sandbox::new();
    sandbox.write("a.bas", "10 BORDER 1: INPUT n$: SAVE n$ CODE 0,1");
    let save = |name| format!("until statement 9\ntype \"{name}\\n \"\nuntil statement 9\n");
    let script = format!("{}back statement 3\npoke 40000 0\n{}", save("first"), save("second"));
    sandbox.script(&["a.bas"], &script).exits(0).says("a.saves.1.tap");
    sandbox.typein(&["list", "a.saves.1.tap"]).exits(0).prints("first");
    sandbox.typein(&["list", "a.saves.tap"]).exits(0).prints("second");
}
