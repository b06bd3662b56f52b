//! Debugging at the level of BASIC.

use serde_json::json;

use super::{fields, on_each};

const NESTED: &str = "\
10 let t=0
20 for i=1 to 9 step 2: gosub 100: next i
30 poke 49152,t: poke 49153,1
40 stop
100 let t=t+i: gosub 200
110 return
200 for j=3 to 1 step -1: next j
210 return
";

#[test]
fn a_line_breakpoint_stops_before_the_line_when_its_condition_holds() {
    on_each(|target| {
        let script = "break line 100 if i > 4\nbreak line 20\ncontinue\nwhy\ncontinue\nprint t\ncontinue\nprint t\n\
                      delete 1\nbreakpoints\ncontinue\nwhy";
        let replies = target.replies(NESTED, script);
        assert_eq!(fields(&replies, "value"), json!([4, 9]));
        assert_eq!(fields(&replies, "reason"), json!(["breakpoint", "key"]));
        assert_eq!(replies[3], json!({"breakpoints": [{"number": 2, "text": "break at line 20"}]}));
        target.run(NESTED, "break line 15").exits(2).says("the program has no line 15");
        target.run(NESTED, "delete 1").exits(2).says("no breakpoint 1");
    });
}

#[test]
fn until_and_wait_pass_breakpoints() {
    on_each(|target| {
        let script =
            "break line 100\nuntil statement 6\nexpect line 200\nwait 200\nexpect state stopped";
        target.run(NESTED, script).exits(0);
    });
}

#[test]
fn statements_are_stepped_into_over_and_out_of() {
    on_each(|target| {
        let moves =
            ["step statement 3", "step statement over", "step statement 2", "run to line 200"];
        let script = moves
            .into_iter()
            .chain(["step statement out"; 2])
            .map(|line| format!("{line}\nstatus\n"));
        let replies = target.replies(NESTED, &script.collect::<String>());
        assert_eq!(fields(&replies, "line"), json!([20, 20, 100, 200, 110, 20]));
        assert_eq!(fields(&replies, "statement"), json!([3, 12, 14, 16, 21, 22]));
        target
            .run(NESTED, "step statement\nstep statement out")
            .exits(2)
            .says("not inside a GOSUB");
    });
}

#[test]
fn the_stacks_are_read_between_and_within_statements() {
    on_each(|target| {
        let script = "run to line 200\nstep statement\nstack\nwatch 49152\ncontinue\nstack";
        let replies = target.replies(NESTED, script);
        let expected = json!({
            "gosub": [{"line": 100, "statement": 2}, {"line": 20, "statement": 2}],
            "for": [
                {"line": 200, "variable": "j", "to": 1, "step": -1},
                {"line": 20, "variable": "i", "to": 9, "step": 2},
            ],
            "data": null,
        });
        assert_eq!(replies, [expected, json!({"gosub": [], "for": [], "data": null})]);
        let waiting = target.replies("10 gosub 20\n20 input a\n", "continue\nstack");
        assert_eq!(waiting[0]["gosub"], json!([{"line": 10, "statement": 1}]));
    });
}

#[test]
fn the_data_line_is_the_one_last_read_from() {
    on_each(|target| {
        let listing = "10 read a: read b: read c: restore: stop\n20 data 1,2\n30 data 3\n";
        let replies = target.replies(listing, &"step statement\nstack\n".repeat(5));
        assert_eq!(fields(&replies, "data"), json!([null, 20, 20, 30, null]));
    });
}

#[test]
fn a_watchpoint_names_the_line_of_the_poke() {
    on_each(|target| {
        let script = "watch 49152 2 if value = 1\ncontinue\nwhy\nstatus\npeek 49152 2";
        let replies = target.replies(NESTED, script);
        assert_eq!(replies[0]["message"], "watchpoint 1: line 30 wrote 1 to $C001 (49153)");
        assert_eq!((&replies[1]["line"], &replies[2]["bytes"]), (&json!(30), &json!("1901")));
        let read = target.replies(
            "10 rem\n20 let a=peek(49152)\n30 rem\n",
            "watch read 49152\ncontinue\nstatus",
        );
        assert_eq!(read[0]["line"], 20);
    });
}

#[test]
fn a_variable_is_watched_for_changes() {
    on_each(|target| {
        let listing = "10 dim a(3): let t=1\n20 let t=1\n30 let a(2)=5\n40 let t=7\n";
        let script =
            format!("watch variable t\nwatch variable a()\n{}", "continue\nwhy\n".repeat(4));
        let expected = json!([
            "watchpoint 2: line 10 made the array a()",
            "watchpoint 1: line 10 set t to 1",
            "watchpoint 2: line 30 changed a(2) from 0 to 5",
            "watchpoint 1: line 40 changed t from 1 to 7",
        ]);
        assert_eq!(fields(&target.replies(listing, &script), "message"), expected);
    });
}

#[test]
fn an_error_is_caught_with_the_stacks_whole() {
    on_each(|target| {
        let listing = "10 let z=0: gosub 20\n20 print 1/z\n";
        let replies =
            target.replies(listing, "break error\ncontinue\nwhy\nstack\ncontinue\nexpect error");
        let message = target.pick("6 Number too big", "?DIVISION BY ZERO  ERROR");
        assert_eq!(replies[0]["message"], format!("breakpoint 1: {message} in line 20"));
        assert_eq!(replies[1]["gosub"], json!([{"line": 10, "statement": 2}]));
    });
}

#[test]
fn every_kind_of_variable_is_printed() {
    on_each(|target| {
        let own = target.pick("dim n$(2,3): let n$(2)=\"ab\"", "dim n$(1): n$(1)=\"ab\": k%=-300");
        let listing = format!(
            "10 let x=-.1: let lives=1e9: let a$=\"hi\"+chr$(1)\n20 dim g(2,3): let g(2,1)=7: let i=2\n30 {own}\n"
        );
        let script = "continue\nprint x\nprint LIVES\nprint a$\nprint g(i,i-1)\nprint g\nprint n$\nvariables";
        let replies = target.replies(&listing, script);
        let grid = target
            .pick(json!([[0, 0, 0], [7, 0, 0]]), json!([[0, 0, 0, 0], [0, 0, 0, 0], [0, 7, 0, 0]]));
        let names = target.pick(json!(["   ", "ab "]), json!(["", "ab"]));
        assert_eq!(
            fields(&replies, "value"),
            json!([-0.1, 1_000_000_000, "hi\\x01", 7, grid, names])
        );
        assert_eq!(replies[6]["variables"]["g()"], grid);
        assert_eq!(replies[6]["variables"]["k%"], target.pick(json!(null), json!(-300)));
        target.run(&listing, "continue\nprint g(9,1)").exits(2).says("g has the subscripts");
    });
}

#[test]
fn the_program_sees_variables_that_were_set() {
    on_each(|target| {
        let listing = "10 let a$=\"ab\": let b$=\"wxyz\": dim g(2,2): let n=1\n\
                       20 let c$=a$+\"/\"+b$: let r=n*2+g(1,2)\n";
        let script = "run to line 20\nlet a$ = \"longer\\x01\"\nlet b$ = \"\"\nlet n = n / 4\nlet g(1,2) = -70000\n\
                      continue\nexpect no error\nprint c$\nprint r";
        assert_eq!(
            fields(&target.replies(listing, script), "value"),
            json!(["longer\\x01/", -69999.5])
        );
        for (mistake, message) in [
            ("n = \"a\"", "a number and a string"),
            ("n = 1e99", "too big"),
            ("g = 1", "subscripts"),
        ] {
            target.run(listing, &format!("run to line 20\nlet {mistake}")).exits(2).says(message);
        }
    });
}

#[test]
fn the_listing_is_read_from_memory() {
    on_each(|target| {
        let text = target.pick("LET t=t+i: GO SUB 200", "let t=t+i: gosub 200");
        let last = target.pick("RETURN", "return");
        let expected =
            json!({"listing": [{"line": 100, "text": text}, {"line": 110, "text": last}]});
        assert_eq!(target.replies(NESTED, "list 100 199"), [expected]);
    });
}

#[test]
fn the_profile_shares_the_time_among_the_lines() {
    on_each(|target| {
        let script =
            "step statement\nstatus\nrun to line 40\nstatus\nprofile\nprofile reset\nprofile";
        let replies = target.replies(NESTED, script);
        let lines = replies[2]["profile"].as_array().unwrap();
        assert_eq!((&lines[0]["line"], &lines[0]["statements"]), (&json!(200), &json!(20)));
        let total: u64 = lines.iter().map(|line| line["cycles"].as_u64().unwrap()).sum();
        assert_eq!(
            total,
            replies[1]["cycles"].as_u64().unwrap() - replies[0]["cycles"].as_u64().unwrap()
        );
        assert_eq!(replies[3], json!({"profile": []}));
    });
}
