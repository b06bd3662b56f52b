//! The real window under Xvfb, played by real key events.
//!
//! The machine is observed through the state that Alt+S saves. Nothing is timed: each step is
//! repeated until its effect shows, within a generous limit.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::harness::{MACHINES, Sandbox};

const PATIENCE: Duration = Duration::from_secs(90);

/// Ends with the test, however that ends.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

struct Desktop {
    typein: Option<Process>,
    _server: Process,
    display: String,
    sandbox: Sandbox,
}

#[track_caller]
fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Result<T, String>) -> T {
    let start = Instant::now();
    loop {
        match attempt() {
            Ok(result) => return result,
            Err(seen) => assert!(start.elapsed() < PATIENCE, "never {what}:\n{seen}"),
        }
        sleep(Duration::from_millis(50));
    }
}

impl Desktop {
    fn new() -> Option<Self> {
        let mut server = Command::new("Xvfb");
        server.args([
            "-displayfd",
            "1",
            "-screen",
            "0",
            "1280x960x24",
            "-nolisten",
            "tcp",
            "-noreset",
        ]);
        let has_xdotool = Command::new("xdotool").arg("version").output().is_ok();
        let server =
            has_xdotool.then(|| server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().ok());
        let Some(mut server) = server.flatten().map(Process) else {
            test_support::skip("Xvfb and xdotool");
            return None;
        };
        let number = BufReader::new(server.0.stdout.take()?).lines().next()?.unwrap();
        Some(Self {
            typein: None,
            _server: server,
            display: format!(":{number}"),
            sandbox: Sandbox::new(),
        })
    }

    fn xdotool(&self, args: &[&str]) -> Result<String, String> {
        let output =
            Command::new("xdotool").env("DISPLAY", &self.display).args(args).output().unwrap();
        let text = |bytes| String::from_utf8_lossy(bytes).trim().to_owned();
        if output.status.success() { Ok(text(&output.stdout)) } else { Err(text(&output.stderr)) }
    }

    fn open(&mut self, args: &[&str]) {
        let log = std::fs::File::create(self.sandbox.path("log")).unwrap();
        let mut typein = self.sandbox.command();
        typein.args(args).env("DISPLAY", &self.display).stdin(Stdio::null()).stderr(log);
        self.typein = Some(Process(typein.spawn().unwrap()));
        self.focus("typein$");
    }

    fn focus(&self, title: &str) {
        let focus = ["search", "--onlyvisible", "--name", title, "windowfocus"];
        eventually("had a window", || self.xdotool(&focus).map_err(|error| error + &self.log()));
    }

    fn log(&self) -> String {
        String::from_utf8(self.sandbox.read("log")).unwrap()
    }

    fn keys(&self, keys: &str) {
        self.xdotool(&["key"].into_iter().chain(keys.split(' ')).collect::<Vec<_>>()).unwrap();
    }

    fn type_text(&self, text: &str) {
        self.xdotool(&["type", &text.replace('\n', "\r")]).unwrap();
    }

    fn wait_for_file(&self, name: &str) {
        eventually(&format!("wrote {name}"), || {
            self.sandbox.path(name).exists().then_some(()).ok_or(self.log())
        });
    }

    /// The screen in lower case, by way of the game's quick state.
    fn screen(&self, game: &str) -> String {
        let state = format!("{game}.quick.state");
        std::fs::remove_file(self.sandbox.path(&state)).ok();
        self.keys("alt+s");
        self.wait_for_file(&state);
        self.sandbox.script(&[&state], "text").exits(0).screens()[0].to_lowercase()
    }

    #[track_caller]
    fn sees(&self, game: &str, text: &str) {
        eventually(&format!("showed {text:?}"), || {
            let screen = self.screen(game);
            screen.contains(text).then_some(()).ok_or(screen)
        });
    }

    fn quit(&mut self) {
        self.keys("alt+q");
        let typein = &mut self.typein.as_mut().unwrap().0;
        assert!(eventually("quit", || typein.try_wait().unwrap().ok_or(String::new())).success());
    }
}

#[test]
fn a_game_is_chosen_and_played() {
    let Some(mut desktop) = Desktop::new() else { return };
    desktop.open(&[]);
    desktop.keys("Down Down Return");
    desktop.focus("gravedigger");
    desktop.sees("gravedigger", "if you dare");
    desktop.keys("space");
    desktop.sees("gravedigger", "d digs");
    desktop.keys("Down");
    desktop.sees("gravedigger", "11:01");
    desktop.keys("w");
    desktop.sees("gravedigger", "blocked");
    desktop.quit();
}

#[test]
fn both_prompts_take_what_is_printed_on_the_keys() {
    for machine in MACHINES {
        let Some(mut desktop) = Desktop::new() else { return };
        desktop.open(&["run", "--machine", machine]);
        desktop.type_text("let a$=\"too\":print a$;\"+\";a$;(6*7)\n");
        desktop.sees(machine, if machine == "c64" { "too+too 42" } else { "too+too42" });
    }
}

#[test]
fn a_state_is_restored_and_play_is_rewound() {
    let Some(mut desktop) = Desktop::new() else { return };
    desktop.sandbox.write("ask.bas", "10 print \"first\"\n20 input a$:print \"got \";a$:goto 20");
    desktop.open(&["run", "ask.bas", "--machine", "c64"]);
    desktop.sees("ask", "first");
    let early = desktop.sandbox.read("ask.quick.state");
    desktop.type_text("one\n");
    desktop.sees("ask", "got one");

    desktop.sandbox.write("ask.quick.state", early);
    desktop.keys("alt+l");
    // Hot keys act in order, so the load is done once the screenshot is there.
    desktop.keys("alt+c");
    desktop.wait_for_file("ask.1.png");
    desktop.type_text("two\n");
    desktop.sees("ask", "got two");
    assert!(!desktop.screen("ask").contains("got one"));

    desktop.xdotool(&["keydown", "F9"]).unwrap();
    eventually("rewound", || {
        Some(desktop.screen("ask")).filter(|screen| !screen.contains("two")).ok_or(desktop.log())
    });
    desktop.xdotool(&["keyup", "F9"]).unwrap();
    desktop.type_text("three\n");
    desktop.sees("ask", "three");
}

#[test]
fn a_watched_file_is_run_again_and_its_faults_are_reported() {
    let Some(mut desktop) = Desktop::new() else { return };
    desktop.sandbox.write("edit.bas", "10 BORDER 1: PRINT \"draft\"");
    desktop.open(&["run", "edit.bas", "--watch"]);
    desktop.sees("edit", "draft");
    desktop.sandbox.write("edit.bas", "");
    eventually("complained", || {
        Some(desktop.log()).filter(|log| log.contains("error: edit.bas")).ok_or(desktop.log())
    });
    desktop.sandbox.write("edit.bas", "10 BORDER 2: PRINT \"final\"\n20 PRINT nothing");
    desktop.sees("edit", "variable not found");
    assert!(desktop.screen("edit").contains("final") && desktop.log().contains("PRINT nothing"));
}

#[test]
fn the_arrows_work_either_joystick_and_no_key_outlasts_a_pause() {
    let Some(mut desktop) = Desktop::new() else { return };
    let listing = "10 print \"{clr}\"\n20 print \"{home}two\"peek(56320)\"one\"peek(56321)\"key\"peek(197)\" \":goto 20";
    desktop.sandbox.write("stick.bas", listing);
    desktop.open(&["run", "stick.bas", "--joystick", "2"]);
    desktop.xdotool(&["keydown", "Left"]).unwrap();
    desktop.sees("stick", "two 123 one 255");
    desktop.keys("alt+o");
    desktop.sees("stick", "two 127 one 251");
    desktop.xdotool(&["keyup", "Left", "keydown", "a"]).unwrap();
    desktop.sees("stick", "key 10");
    desktop.keys("alt+p");
    desktop.xdotool(&["keyup", "a"]).unwrap();
    desktop.keys("alt+p");
    desktop.sees("stick", "two 127 one 255 key 64");
}
