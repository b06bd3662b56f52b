//! The commands that drive and test a program, and how a script fails.

use serde_json::json;

use super::{fields, on_each};
use crate::harness::Sandbox;

const ASKS: &str = "10 let a=1: let b=2\n20 input n\n30 print \"twice\";n*2\n";
const ENDLESS: &str = "10 let i=0\n20 let i=i+1\n30 goto 20\n";

#[test]
fn until_counts_statements_and_yields_to_a_wait() {
    on_each(|target| {
        let script = "until statement 2\nstatus\nuntil statement 1\nstatus\nuntil statement 99\nstatus\n\
                      type \"21\\n\" # answer\nstatus\nuntil statement 99\nstatus\ntext";
        let outcome = target.run(ASKS, script).exits(0);
        let replies = outcome.replies();
        assert_eq!(fields(&replies, "statement"), json!([2, 2, 3, 3, 4]));
        assert_eq!(fields(&replies, "line"), json!([10, 10, 20, 20, 30]));
        assert_eq!(
            fields(&replies, "state"),
            json!(["running", "running", "waiting", "running", "stopped"])
        );
        assert!(outcome.screens()[0].contains(target.pick("twice42", "TWICE 42")));
    });
}

#[test]
fn wait_runs_whole_frames() {
    on_each(|target| {
        let cycles = fields(&target.replies(ENDLESS, "status\nwait 100\nstatus"), "cycles");
        let spent = cycles[1].as_u64().unwrap() - cycles[0].as_u64().unwrap();
        let wanted = 100 * target.pick(69_888, 19_656);
        assert!((wanted..wanted + 100).contains(&spent), "{spent}");
    });
}

#[test]
fn poke_and_peek_take_numbers_names_and_sums() {
    on_each(|target| {
        let script = "poke $C000 1 $ff %11\nlabel here 49152\npoke here+3 peek(here)+1\npeek here 4\npeek 65535 0";
        let expected = [
            json!({"address": 49152, "bytes": "01ff0302"}),
            json!({"address": 65535, "bytes": ""}),
        ];
        assert_eq!(target.replies(ENDLESS, script), expected);
    });
}

#[test]
fn a_held_key_reaches_the_program() {
    on_each(|target| {
        let read = target.pick("let k$=inkey$", "get k$");
        let listing = format!("10 {read}: if k$=\"\" then goto 10\n20 stop\n");
        let script = "wait 5\nexpect line 10\nhold Q\nwait 5\nrelease q\nprint k$";
        assert_eq!(target.replies(&listing, script), [json!({"name": "k$", "value": "q"})]);
    });
}

#[test]
fn a_screenshot_is_the_frame_that_was_last_whole() {
    on_each(|target| {
        let sandbox = Sandbox::new();
        let listing = target.pick("10 border 2\n20 goto 20\n", "10 poke 53280,2\n20 goto 20\n");
        let script = "screenshot first.png\nwait 9\nscreenshot \"red one.png\"";
        target.run_in(&sandbox, listing, script).exits(0);
        let corner = |name| {
            let mut decoder = png::Decoder::new(std::io::Cursor::new(sandbox.read(name)));
            decoder.set_transformations(png::Transformations::EXPAND);
            let mut reader = decoder.read_info().unwrap();
            <[u8; 3]>::try_from(&reader.next_row().unwrap().unwrap().data()[..3]).unwrap()
        };
        let [red, green, blue] = corner("red one.png");
        assert!(red / 2 > green.min(blue) / 2 + 20, "{red} {green} {blue}");
        assert_ne!(corner("first.png"), [0; 3]);
    });
}

#[test]
fn expectations_that_hold_pass() {
    on_each(|target| {
        let word = target.pick("twice", "TWICE");
        let script = format!(
            "continue\nexpect state waiting\nexpect line 20\nexpect no text \"{word}\"\ntype \"4\\n\"\ncontinue\n\
             expect text \"{word}\"\nexpect n = 4\nexpect variable a < b and not n > 4\nexpect no error"
        );
        assert_eq!(target.run(ASKS, &script).exits(0).stdout, "");
        target
            .run("10 return\n", "continue\nexpect error\nexpect error \"return without\"")
            .exits(0);
    });
}

#[test]
fn an_expectation_that_fails_gives_both_values() {
    on_each(|target| {
        for (expectation, message) in [
            ("a = b", "expected a = b, found a = 1, b = 2"),
            ("zz = 1", "expected zz = 1, found that there is no variable zz"),
            ("line 30", "expected line 30, found line 20"),
            ("state stopped", "expected stopped, found waiting"),
            ("error", "expected an error, found no report"),
            ("text \"absent\"", "expected \"absent\" on the screen, found this:"),
        ] {
            let outcome = target.run(ASKS, &format!("continue\nexpect {expectation}\nstatus"));
            assert_eq!(outcome.exits(1).says("line 2").says(message).stdout, "");
        }
        target.run("10 return\n", "continue\nexpect no error").exits(1).says("in line 10");
    });
}

#[test]
fn a_mistake_in_a_file_is_found_before_anything_runs() {
    on_each(|target| {
        for (mistake, message) in [
            ("stauts", "did you mean `status`?"),
            ("peek 65536 1", "an address must be a whole number from 0 to 65535, not 65536"),
            ("peek 65535 2", "the length must be a whole number from 0 to 1"),
            ("poke 65535 1 2", "past address 65535"),
            ("poke 0 256", "a byte must be"),
            ("poke 0", "write `poke ADDRESS BYTE...`"),
            ("break c000", "\"c000\" is not a register or a label; hex numbers start with $"),
            ("break 5 if nonsense = 1", "\"nonsense\" is not a register"),
            ("break line 10 if a$ = 1", "a string is used where a number is needed"),
            ("break 5 if value = 1", "only in a watchpoint's condition"),
            ("wait -1", "not -1"),
            ("wait 1 2", "expected the end of the line but found \"2\""),
            ("hold banana", "no key \"banana\""),
            ("type \"日\"", "no key that types '日'"),
            ("type \"open", "a closing quote"),
            ("set q 1", "no register named \"q\""),
        ] {
            let sandbox = Sandbox::new();
            sandbox
                .write("test.bas", ASKS)
                .write("s", format!("\u{FEFF}status\r\n\r\n{mistake}\r\n"));
            let arguments =
                [&["run", "--headless", "--script", "s"], &target.arguments()[..]].concat();
            assert_eq!(sandbox.typein(&arguments).exits(2).says("s:3").says(message).stdout, "");
        }
    });
}

#[test]
fn a_program_that_never_gets_there_is_given_up() {
    on_each(|target| {
        for command in ["continue", "until statement 999999999", "run to 49152"] {
            let script = format!("limit 2\n{command}\nstatus");
            assert_eq!(target.run(ENDLESS, &script).exits(3).says("after 2 seconds").stdout, "");
        }
    });
}

#[test]
fn a_fault_ends_a_script_unless_errors_are_caught() {
    on_each(|target| {
        if target.is_c64() {
            let listing = "10 poke 49152,2\n20 sys 49152\n";
            target.run(listing, "wait 50\nstatus").exits(3).says("locked up at $C000");
            let replies =
                target.replies(listing, "break error\ncontinue\nwhy\nback statement\nwhy");
            assert_eq!(fields(&replies, "reason"), json!(["fault", "done"]));
        }
    });
}

#[test]
fn a_pipe_to_the_debugger_outlives_a_mistake() {
    on_each(|target| {
        let sandbox = Sandbox::new();
        sandbox.write("test.bas", ASKS).write("start", "break line 20\n");
        let arguments = [&["debug", "--script", "start"], &target.arguments()[..]].concat();
        let input = "continue\npoke 49152 7 999\npeek 49152\nlet c = 1\nprint b\nquit\nstatus\n";
        let outcome = sandbox.typein_with_input(&arguments, input).exits(2);
        let outcome = outcome
            .says("breakpoint 1")
            .says("line 2: a byte")
            .says("line 4: there is no variable c");
        let replies = outcome.replies();
        assert_ne!(replies[0]["bytes"], "07");
        assert_eq!(replies[1..], [json!({"name": "b", "value": 2})]);
    });
}
