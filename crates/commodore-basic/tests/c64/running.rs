//! The run loop's promises: stops, faults, copies and saved states.

use machine::state::StateError;
use machine::{
    Cycles, Fault, Firmware, Limits, LineNumber, Platform, Report, Setup, State, Stop, Warning,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use typein_commodore_basic::C64;

use crate::bench::{Bench, firmwares};

const BUSY: &str = "10 for i=1 to 30:print i,sin(i):get a$:next:input b$:goto 10";
const COPY_ROMS: &str = "10 for i=40960 to 49151:poke i,peek(i):poke i+16384,peek(i+16384):next";

#[test]
fn cutting_saving_and_restoring_a_run_never_changes_its_course() {
    for firmware in firmwares() {
        let mut whole = Bench::listing(firmware, BUSY).0;
        whole.type_codes(&b"more keys than the queue holds\r".repeat(2));
        let mut cut = whole.duplicate();
        for piece in 1..400 {
            let deadline = cut.hardware().now() + Cycles(piece * piece % 9973);
            cut.run(&Limits { step: piece % 7 == 0, ..Limits::until(deadline) });
            if piece % 50 == 0 {
                cut = C64.restore(&cut.save(), firmware).unwrap();
            }
        }
        whole.run(&Limits::until(cut.hardware().now()));
        assert!(whole.status().statement.0 > 60);
        assert!(whole.save() == cut.save());
    }
}

#[test]
fn a_state_needs_the_firmware_that_it_was_saved_on() {
    let state = Bench::start(Setup::default()).0.save();
    let roms = [vec![0; 8192], vec![0; 8192], vec![0; 4096]];
    let refusal = C64.restore(&state, Firmware::Original(&roms)).err();
    assert!(matches!(refusal, Some(StateError::NeedsBuiltIn)));
}

#[test]
fn each_ending_is_reported() {
    let endings = [
        ("10 end", "READY.", false),
        ("10 stop", "BREAK", false),
        ("10 print 1/0", "?DIVISION BY ZERO  ERROR", true),
    ];
    for firmware in firmwares() {
        for (listing, message, is_error) in endings {
            let mut bench = Bench::listing(firmware, listing);
            bench.finish();
            let report = Report { message: message.into(), line: Some(LineNumber(10)), is_error };
            assert_eq!((bench.0.report(), bench.0.status().state), (Some(report), State::Stopped));
        }
    }
}

#[test]
fn a_line_stop_comes_only_at_the_line_s_first_statement() {
    for firmware in firmwares() {
        let listing = "10 a=1\n20 :for i=1 to 2:if i then a=2\n30 next:goto 20";
        let mut machine = Bench::listing(firmware, listing).0;
        let limits = Limits { lines: &[LineNumber(20)], ..Limits::until(Cycles::NEVER) };
        for statement in [2, 10] {
            assert_eq!(
                (machine.run(&limits), machine.status().statement.0),
                (Stop::Line, statement)
            );
        }
    }
}

#[test]
fn a_gap_in_the_rom_is_told_apart_from_a_crash() {
    let line = LineNumber(20);
    let fault = |listing| Bench::listing(Firmware::BuiltIn, listing).run();
    let missing = Fault::MissingRoutine { address: 63900, line };
    assert_eq!(fault("20 sys 63900"), Stop::Fault(missing));
    let crash = Fault::LockedUp { address: 49152, line };
    assert_eq!(fault("20 poke 49152,2:sys 49152"), Stop::Fault(crash));
}

#[test]
fn a_copy_of_the_roms_runs_and_its_tables_can_be_patched() {
    for firmware in firmwares() {
        let listing = format!("{COPY_ROMS}\n20 poke 1,53:poke 59612,65-64:print chr$(1)peek(646)");
        let mut bench = Bench::listing(firmware, &listing);
        assert_eq!(bench.finish(), ["RUN", "2", "READY."]);
        assert_eq!(bench.0.take_warnings(), []);
    }
}

#[test]
fn a_patch_that_can_have_no_effect_gets_a_warning() {
    let mut bench =
        Bench::listing(Firmware::BuiltIn, &format!("{COPY_ROMS}:poke 1,53:poke 59200,0"));
    bench.finish();
    assert!(bench.0.take_warnings()[0].to_string().contains("$E740 (59200)"));
}

#[test]
fn a_reset_comes_back_to_an_empty_prompt() {
    for firmware in firmwares() {
        let mut bench = Bench::listing(firmware, "10 poke 53280,0:poke 56,64:sys 64738");
        bench.finish();
        assert_eq!(bench.command("LIST"), ["READY."]);
        assert_eq!([53280, 56].map(|at| bench.peek(at)), [0xFE, 160]);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24, rng_seed: RngSeed::Fixed(6502), ..ProptestConfig::default()
    })]

    /// Whatever the variables and registers hold, each routine ends its step.
    #[test]
    fn no_entry_point_hangs_or_panics(
        pokes in prop::collection::vec((prop_oneof![0x90..0x100u16, 0x259..0x2A7u16], any::<u8>()), 0..150),
        registers in any::<[u8; 4]>(),
    ) {
        let mut machine = Bench::start(Setup { drive: true, ..Setup::default() }).0;
        pokes.iter().for_each(|&(address, byte)| machine.hardware_mut().poke(address, byte));
        for (name, value) in ["a", "x", "y", "sp"].into_iter().zip(registers) {
            machine.hardware_mut().set_register(name, value.into())?;
        }
        machine.run(&Limits { step: true, ..Limits::until(Cycles::NEVER) });
        for entry in (0xE4D3..=0xFFFF).filter(|&address| machine.trap_name(address).is_some()) {
            let mut copy = machine.duplicate();
            copy.hardware_mut().set_register("pc", entry)?;
            let start = copy.hardware().now();
            copy.run(&Limits::until(start + Cycles(3000)));
            prop_assert!(copy.hardware().now() > start);
        }
    }
}

#[test]
fn the_next_line_routine_leaves_carry_set_only_if_it_scrolled() {
    for firmware in firmwares() {
        let listing = "10 poke 783,1:sys 59516:poke 251,peek(783) and 1\n\
                       20 poke 214,24:poke 783,0:sys 59516:poke 252,peek(783) and 1";
        let mut bench = Bench::listing(firmware, listing);
        bench.finish();
        assert_eq!([bench.peek(251), bench.peek(252)], [0, 1]);
    }
}

#[test]
fn reading_the_roms_code_is_warned_of_but_not_their_tables() {
    let cases = [
        ("10 print peek(50000)peek(41118)peek(65532)", None),
        ("10 print peek(45000)", Some(Warning::RomCodeRead)),
        ("10 poke 214,26:sys 58732", Some(Warning::RomCodeRead)),
    ];
    for (listing, warning) in cases {
        let mut bench = Bench::listing(Firmware::BuiltIn, listing);
        bench.0.run(&Limits::until(bench.0.hardware().now() + Cycles(100_000)));
        assert_eq!(bench.0.take_warnings().pop(), warning, "{listing}");
    }
}
