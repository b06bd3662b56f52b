//! Keys pressed on the matrix, which the interrupt has to find.

use machine::{Setup, State};

use crate::bench::{Bench, firmwares};

#[test]
fn shift_keys_choose_what_a_key_types() {
    let chords: [&[&str]; 6] = [
        &["a"],
        &["shift", "a"],
        &["commodore", "a"],
        &["ctrl", "3"],
        &["shift", "f1"],
        &["shift", "2"],
    ];
    for firmware in firmwares() {
        let mut bench = Bench::listing(firmware, "10 goto 10");
        bench.wait(5);
        chords.iter().for_each(|chord| bench.press(chord, 3));
        let queue: Vec<u8> =
            (0..bench.peek(198)).map(|at| bench.peek(631 + u16::from(at))).collect();
        assert_eq!(queue, [0x41, 0xC1, 0xB0, 0x1C, 0x89, b'"']);
    }
}

#[test]
fn the_space_bar_repeats_and_a_letter_does_not() {
    for firmware in firmwares() {
        let mut bench = Bench::start(Setup { firmware, ..Setup::default() });
        bench.press(&["a"], 50);
        assert_eq!(bench.peek(211), 1);
        // Sixty jiffies: a space at once, one after nineteen, and then one in every four.
        bench.press(&["space"], 51);
        assert_eq!(bench.peek(211), 1 + 12);
    }
}

#[test]
fn shift_with_commodore_changes_the_character_set_unless_locked() {
    for firmware in firmwares() {
        for (listing, shown) in [("10 end", "run"), ("10 print chr$(8)", "RUN")] {
            let mut bench = Bench::listing(firmware, listing);
            bench.finish();
            bench.press(&["shift", "commodore"], 9);
            assert_eq!(bench.rows()[0], shown);
        }
    }
}

#[test]
fn the_usual_pokes_disable_stop_and_restore() {
    let cases = [
        ("rem", false, false),
        ("poke 788,52", true, false),
        ("poke 808,239", true, false),
        ("poke 792,193", false, true),
        ("poke 808,234", true, true),
        ("poke 808,225", true, true),
    ];
    for firmware in firmwares() {
        for (poke, survives_stop, survives_restore) in cases {
            let survives = |keys: &[&str]| {
                let mut bench = Bench::listing(firmware, &format!("10 {poke}\n20 goto 20"));
                bench.wait(5);
                bench.press(keys, 5);
                (bench.0.status().state == State::Running, bench.rows()[0] == "RUN")
            };
            assert_eq!(survives(&["stop"]).0, survives_stop, "{poke}");
            assert_eq!(survives(&["stop", "restore"]).1, survives_restore, "{poke}");
        }
    }
}

#[test]
fn the_cursor_blinks_three_times_a_second_and_leaves_no_trace() {
    for firmware in firmwares() {
        let mut bench = Bench::listing(firmware, "10 end");
        bench.finish();
        let cell = 1024 + 40 * u16::from(bench.peek(214));
        let mut looks = Vec::new();
        for _ in 0..100 {
            bench.wait(1);
            looks.push(bench.peek(cell));
        }
        looks.dedup();
        assert_eq!(looks[looks.len() - 6..], [0xA0, 0x20, 0xA0, 0x20, 0xA0, 0x20]);
        bench.wait(8);
        bench.0.type_codes(b"\x1D");
        bench.finish();
        assert_eq!(bench.peek(cell), 0x20);
    }
}

#[test]
fn the_clock_counts_sixtieths_on_both_standards() {
    for (firmware, ntsc) in firmwares().flat_map(|firmware| [(firmware, false), (firmware, true)]) {
        let mut bench = Bench::start(Setup { firmware, ntsc, ..Setup::default() });
        let before = bench.peek(162);
        bench.wait(200);
        let jiffies = bench.peek(162).wrapping_sub(before);
        assert!(jiffies.abs_diff(if ntsc { 201 } else { 239 }) <= 1, "{jiffies}");
        assert_eq!(bench.peek(678), u8::from(!ntsc));
    }
}
