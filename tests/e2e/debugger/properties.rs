//! Whatever the program, the keys and the steps, debugging never changes a machine's course.

use debugger::{Command, Cue, Input, Session};
use machine::{Cycles, Limits, Machine};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestCaseResult, TestRunner};

use super::{NoFiles, Target, execute, on_each};

const CASES: u32 = 24;

/// A statement for the Spectrum, and its like for the C64. `#` stands for a number.
const STATEMENTS: [(&str, &str); 20] = [
    ("let a=a+#", "a=a+#"),
    ("let a=sin a*#", "a=sin(a)*#"),
    ("let a=rnd*#", "a=rnd(1)*#"),
    ("let a=a/(a-#)", "a=a/(a-#)"),
    ("let s$=str$ a+\"#\"", "s$=str$(a)+\"#\""),
    ("let g(3)=a", "g(3)=a"),
    ("print a;s$", "print a;s$"),
    ("print at 3,4;s$", "print tab(#)s$;"),
    ("cls", "print chr$(147)"),
    ("circle 99,99,9", "poke 53269,#:poke 53249,#"),
    ("beep .01,9", "poke 54296,15:poke 54273,#:poke 54276,129:a=peek(54299)"),
    ("pause 2", "wait 162,1"),
    ("let s$=inkey$", "get s$"),
    ("let a=in 65022+peek 23672", "a=peek(56321)+peek(53266)+ti"),
    ("input s$", "input s$"),
    ("poke 49200,#", "poke 49200,#"),
    ("randomize usr 49152", "sys 49152"),
    ("gosub 900", "gosub 900"),
    ("for i=1 to 3: let a=a+i: next i", "for i=1 to 3:a=a+i:next"),
    ("if a># then let a=0", "if a># then a=0"),
];

/// A loop of random statements, with machine code that writes memory, waits and calls the ROM.
fn programs(target: &Target) -> impl Strategy<Value = String> + use<> {
    let is_c64 = target.is_c64();
    let code = target.pick(
        "6,40,33,48,192,52,16,253,118,62,2,205,1,22,62,42,215,201,0",
        "162,40,238,48,192,202,208,250,173,18,208,208,251,169,42,76,210,255,0",
    );
    let statement = (select(&STATEMENTS[..]), 0..=u8::MAX).prop_map(
        move |((spectrum, c64), number): (_, u8)| {
            if is_c64 { c64 } else { spectrum }.replace('#', &number.to_string())
        },
    );
    vec(vec(statement, 1..3), 1..8).prop_map(move |lines| {
        let body = (100..).zip(lines).map(|(number, line)| format!("{number} {}\n", line.join(":")));
        format!(
            "10 for i=0 to 18: read a: poke 49152+i,a: next i: dim g(3): let s$=\"\"\n20 data {code}\n\
             {}800 goto 100\n900 let a=a+1: return\n",
            body.collect::<String>()
        )
    })
}

fn counted(command: &'static str, most: u32) -> impl Strategy<Value = String> {
    (1..most).prop_map(move |count| format!("{command} {count}"))
}

fn one_of(commands: &'static [&'static str]) -> impl Strategy<Value = String> {
    select(commands).prop_map(str::to_owned)
}

/// What a player does, and time passing.
fn play() -> impl Strategy<Value = String> {
    const KEYS: &[&str] = &[
        "hold a",
        "release a",
        "hold enter",
        "release enter",
        "type \"7\\n\"",
        "type \"y\"",
        "poke 49200 1",
    ];
    prop_oneof![one_of(KEYS), counted("wait", 40), counted("step", 200)]
}

fn breakpoints() -> impl Strategy<Value = String> {
    one_of(&[
        "break line 100",
        "break line 900 if a > 9",
        "break 49154",
        "break error",
        "watch 49200",
        "watch 49200 if value & 7 = 0",
        "watch read 49152 9",
        "watch variable a",
        "watch variable s$",
    ])
}

fn debugging() -> impl Strategy<Value = String> {
    const OTHERS: &[&str] = &[
        "continue",
        "reverse-continue",
        "step over",
        "step out",
        "step code",
        "step statement over",
        "delete all",
        "screenshot x",
        "trace statements x",
        "profile",
        "chips",
        "variables",
        "peek 53248 4096",
    ];
    let back =
        prop_oneof![counted("back", 200), counted("back statement", 9), counted("back frames", 20)];
    prop_oneof![4 => play(), 2 => breakpoints(), 4 => one_of(OTHERS), 2 => back, 1 => counted("step statement", 30)]
}

fn check<S: Strategy>(strategy: S, test: impl Fn(S::Value) -> TestCaseResult) {
    let mut config =
        Config { failure_persistence: None, max_shrink_iters: 200, ..Config::default() };
    if std::env::var_os("PROPTEST_CASES").is_none() {
        (config.cases, config.rng_seed) = (CASES, RngSeed::Fixed(1982));
    }
    TestRunner::new(config).run(&strategy, test).unwrap_or_else(|failure| panic!("{failure}"));
}

/// A session that has run its program's first line, and then some commands.
fn session_after(target: &Target, program: &str, commands: &[String]) -> Session {
    let mut session = Session::new(target.start(program));
    for command in ["run to line 100"].into_iter().chain(commands.iter().map(String::as_str)) {
        execute(&mut session, command).unwrap();
    }
    session
}

/// Names a machine's whole state, and shows when it is from.
fn state(machine: &dyn Machine) -> (Cycles, u64) {
    use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
    let mut machine = machine.duplicate();
    machine.take_warnings();
    (machine.hardware().now(), BuildHasherDefault::<DefaultHasher>::new().hash_one(machine.save()))
}

#[test]
fn going_forward_and_back_gives_the_identical_machine() {
    on_each(|target| {
        check(
            (programs(target), vec(play(), 0..8), 1..600, 1..40_u64),
            |(program, play, steps, statements)| {
                let session = &mut session_after(target, &program, &play);
                let start = state(session.machine());
                execute(session, &format!("step {steps}")).unwrap();
                let end = state(session.machine());
                execute(session, &format!("back {steps}")).unwrap();
                prop_assert_eq!(state(session.machine()), start);
                execute(session, &format!("step {steps}")).unwrap();
                prop_assert_eq!(state(session.machine()), end);

                execute(session, "back statement").unwrap();
                let (start, first) =
                    (state(session.machine()), session.machine().status().statement.0);
                execute(session, &format!("step statement {statements}")).unwrap();
                let taken = session.machine().status().statement.0 - first;
                // A wait for a key ends the steps inside a statement.
                execute(
                    session,
                    &format!("back statement {}", taken + u64::from(taken < statements)),
                )
                .unwrap();
                prop_assert_eq!(state(session.machine()), start);
                Ok(())
            },
        );
    });
}

#[test]
fn a_debugged_run_equals_an_undebugged_one() {
    on_each(|target| {
        check(
            (programs(target), vec(debugging(), 1..24), any::<bool>()),
            |(program, commands, live)| {
                let mut session = session_after(target, &program, &[]);
                execute(&mut session, "limit 1").unwrap();
                session.set_drawing(live);
                session.set_sample_rate(live.then_some(machine::SampleRate(44_100.0)));
                let mut inputs: Vec<(Cycles, Input)> = Vec::new();
                for line in &commands {
                    let command = Command::parse(line, session.machine()).unwrap().unwrap();
                    if let Some(Cue::Input(input)) = command.cue() {
                        let now = session.machine().hardware().now();
                        inputs.retain(|(at, _)| *at <= now);
                        inputs.push((now, input));
                    }
                    let outcome = session.execute(&command, &mut NoFiles);
                    prop_assert!(
                        matches!(outcome, Ok(_) | Err(debugger::Error::TimeLimit { .. })),
                        "{outcome:?}"
                    );
                }

                let end = session.machine().hardware().now();
                let mut plain = target.start(&program);
                for (at, input) in inputs.iter().filter(|(at, _)| *at <= end) {
                    plain.run(&Limits::until(*at));
                    input.apply(plain.as_mut());
                }
                plain.run(&Limits::until(end));
                prop_assert_eq!(state(session.machine()), state(plain.as_ref()));
                Ok(())
            },
        );
    });
}

#[test]
fn reverse_continue_meets_the_same_hits_as_continue() {
    on_each(|target| {
        check(
            (programs(target), vec(play(), 0..6), breakpoints()),
            |(program, play, breakpoint)| {
                let session = &mut session_after(target, &program, &play);
                let why = |session: &mut Session| execute(session, "why").unwrap().json().unwrap();
                execute(session, "limit 1").unwrap();
                execute(session, "step statement").ok();
                execute(session, &breakpoint).unwrap();
                let mut hits = Vec::new();
                while hits.len() < 12 && execute(session, "play").is_ok() {
                    hits.push((state(session.machine()), why(session)));
                }
                if why(session).contains("point") {
                    hits.pop();
                }
                for hit in hits.into_iter().rev() {
                    execute(session, "reverse-continue").unwrap();
                    prop_assert_eq!((state(session.machine()), why(session)), hit);
                }
                Ok(())
            },
        );
    });
}

#[test]
fn no_memory_upsets_the_inspector() {
    on_each(|target| {
        let pointers = target.pick(23613..23740_u16, 43..64);
        let program = target.pick(23755..23990_u16, 2049..2300);
        let damage = vec((prop_oneof![pointers, program, 256..512_u16], any::<u8>()), 1..40);
        check((programs(target), damage), |(program, damage)| {
            let pokes: Vec<String> =
                damage.iter().map(|(at, byte)| format!("poke {at} {byte}")).collect();
            let session = &mut session_after(target, &program, &pokes);
            for query in ["list", "variables", "stack", "why", "peek 50000"] {
                prop_assert!(!execute(session, query).unwrap().text().contains('\x1B'));
            }
            for change in ["let a = 1", "let s$ = \"text\"", "let g(1) = 1"] {
                let before = state(session.machine());
                prop_assert!(
                    execute(session, change).is_ok() || state(session.machine()) == before
                );
            }
            Ok(())
        });
    });
}
