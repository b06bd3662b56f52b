//! `typein compare`, and the lockstep beneath it.

use debugger::Cue;
use debugger::compare::{Difference, Lockstep, Pair};
use machine::{Setup, StatementCount};

use crate::harness::{MACHINES, Sandbox};

/// Two slightly different programs stand in for two firmwares.
fn difference(subject: &lab::Subject, built_in: &str, original: &str) -> Option<Difference> {
    let platform = subject.platform;
    let machines = Pair { built_in, original }.map(|line| {
        let listing = format!("10 DIM A(2,3)\n20 READ N\n30 LET B=1:{line}\n40 STOP\n50 DATA 1");
        let medium = platform.dialect().tokenise(&listing, "a").unwrap().file;
        platform.start(&Setup { medium: Some(&medium), ..Setup::default() }).unwrap()
    });
    let mut lockstep = Lockstep::new(machines);
    let mut look = |lockstep: &mut Lockstep, _| {
        if lockstep.status().line.0 == 40 { lockstep.compare_memory() } else { Ok(()) }
    };
    lockstep.follow(&Cue::UntilStatement(StatementCount(99)), &mut look).err()
}

#[test]
fn a_difference_is_named_with_its_place_and_both_values() {
    for subject in lab::ALL {
        assert_eq!(difference(subject, "LET A(2,1)=5", "LET A(2,1)=5"), None);
        let variable = difference(subject, "LET A(2,1)=5", "LET A(2,1)=6").unwrap().to_string();
        assert_eq!(
            variable,
            "line 30:2 (statement 4 of the run): variable a(2,1)\n  built-in: 5\n  original: 6"
        );
        let flow = difference(subject, "GOTO 50", "GOTO 40").unwrap();
        assert!(
            flow.values.built_in.contains("line 50") && flow.values.original.contains("line 40")
        );
    }
}

#[test]
fn a_script_steers_both_alike_even_at_the_spectrums_prompt() {
    let Some(roms) = test_support::rom_folder() else { return };
    let compare = |script: &str| {
        Sandbox::new()
            .write("a.bas", "10 BORDER 1")
            .write("a.script", script)
            .typein(&["compare", "a.bas", "--script", "a.script", "--rom", &roms])
    };
    let run_again_then_slip = "continue\ntype \"\\xF7\\ny\\n\"\ncontinue";
    compare(run_again_then_slip).exits(0).prints("No difference in 2");
    compare("status").exits(2).says("nothing was compared");
}

#[test]
fn the_command_gives_each_lines_pace_and_finds_a_listing_that_reads_the_rom() {
    let Some(roms) = test_support::rom_folder() else { return };
    for (machine, rom_address) in MACHINES.into_iter().zip([2000, 42000]) {
        let sandbox = Sandbox::new();
        let compare = |listing: &str| {
            sandbox
                .write("a.bas", listing)
                .typein(&["compare", "a.bas", "-m", machine, "--rom", &roms])
        };
        compare("10 FOR I=1 TO 9\n20 PRINT I/7\n30 NEXT I")
            .exits(0)
            .prints("   20          9")
            .prints("No difference in 19");
        let seeding = if machine == "c64" { "R=RND(-TI)" } else { "RANDOMIZE" };
        compare(&format!("10 {seeding}")).exits(0);
        compare(&format!("10 LET R=PEEK({rom_address})\n20 STOP"))
            .exits(1)
            .says("read the ROM's code")
            .prints("line 10:1")
            .prints("variable r");
    }
}
