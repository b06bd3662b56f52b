//! Where the built-in firmware is meant to differ from the original.

use machine::{Fault, LineNumber, Setup, Stop};
use typein_sinclair_basic::SPECTRUM48;

use crate::support::{rows, run_to_wait, start};

#[test]
fn keywords_are_spelled_out_at_the_prompt() {
    let mut machine = SPECTRUM48.start(&Setup::default()).unwrap();
    machine.type_codes(b"10 for i=1 to 2: print \"to \";i*sqr 4: next i\rrun\r");
    run_to_wait(&mut *machine);
    assert_eq!(rows(&*machine), ["to 2", "to 4", "0 OK, 10:3"]);
}

#[test]
fn a_letter_key_gives_a_keyword_only_with_one_key_entry() {
    for (one_key_entry, line) in [(false, "pL"), (true, "PRINT L")] {
        let mut machine = SPECTRUM48.start(&Setup { one_key_entry, ..Setup::default() }).unwrap();
        let key = machine.hardware().keyboard().control_named("p").unwrap();
        machine.hardware_mut().set_control(key, true);
        run_to_wait(&mut *machine);
        assert_eq!(rows(&*machine), [line]);
    }
}

#[test]
fn an_address_that_is_not_provided_stops_the_machine_for_good() {
    let mut machine = start("10 REM\n20 RANDOMIZE USR 12345");
    let fault = Stop::Fault(Fault::MissingRoutine { address: 12345, line: LineNumber(20) });
    assert_eq!(run_to_wait(&mut *machine), fault);
    assert_eq!(run_to_wait(&mut *machine), fault);
}

#[test]
fn a_file_that_is_not_on_the_tape_is_an_error_and_a_warning() {
    let mut machine = start("10 LOAD \"scores\" CODE");
    run_to_wait(&mut *machine);
    assert_eq!(machine.report().unwrap().message, "R Tape loading error");
    assert!(machine.take_warnings()[0].to_string().contains("scores"));
}

#[test]
fn peeking_the_roms_code_is_warned_of_but_not_its_shapes() {
    for (address, warnings) in [(9000, 1), (15616, 0), (2899, 0)] {
        let mut machine = start(&format!("10 PRINT PEEK {address};PEEK {address}"));
        run_to_wait(&mut *machine);
        assert_eq!(machine.take_warnings().len(), warnings, "at {address}");
    }
}

#[test]
fn so_is_reading_it_by_machine_code_or_as_shapes() {
    let load_a = "10 POKE 40000,58: POKE 40001,0: POKE 40002,32: POKE 40003,201: PRINT USR 40000";
    for listing in [load_a, "10 POKE 23607,20: PRINT \"a\": POKE 23607,60"] {
        let mut machine = start(listing);
        run_to_wait(&mut *machine);
        assert_eq!(machine.take_warnings(), [machine::Warning::RomCodeRead], "{listing}");
    }
}

#[test]
fn every_entry_point_in_the_manual_is_provided() {
    let manual = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/spectrum-rom.md");
    let manual = std::fs::read_to_string(manual).unwrap();
    let section =
        manual.split("\n## ").find(|section| section.starts_with("Entry points")).unwrap();
    let machine = start("10 REM");
    let addresses: Vec<&str> = section.split("`$").skip(1).map(|after| &after[..4]).collect();
    assert!(addresses.len() > 100);
    for address in addresses {
        let trap = machine.trap_name(u16::from_str_radix(address, 16).unwrap());
        assert!(trap.is_some(), "there is no routine at ${address}");
    }
}

#[test]
fn the_rom_is_a_fair_source_of_noise() {
    let machine = start("10 REM");
    let bytes: Vec<u8> = (0..8192).map(|address| machine.hardware().peek(address)).collect();
    for bit in 0..8 {
        let set = bytes.iter().filter(|&&byte| byte >> bit & 1 != 0).count();
        assert!((3500..4700).contains(&set), "bit {bit} is set in {set} bytes");
    }
}
