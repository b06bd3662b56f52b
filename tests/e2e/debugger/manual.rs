//! What the manual says is what happens.

use debugger::Session;

use super::{execute, on_each};
use crate::harness::{Sandbox, workspace};

fn page(name: &str) -> String {
    std::fs::read_to_string(workspace().join("docs").join(name)).unwrap().replace("\r\n", "\n")
}

/// The contents of each fenced block in a language.
fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let fenced = page.split("```").skip(1).step_by(2);
    fenced.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

#[test]
fn the_tutorial_gets_the_answers_that_it_shows() {
    let transcript = format!("\n{}", blocks(&page("debugger.md"), "console").concat());
    let exchanges: Vec<_> = transcript.split("\n> ").skip(1).collect();
    assert!(exchanges.len() > 5);
    on_each(|target| {
        if target.is_c64() {
            let mut session = Session::new(target.start(&page("examples/stripes.bas")));
            for exchange in &exchanges {
                let (command, shown) = exchange.split_once('\n').unwrap_or((exchange, ""));
                let answer = execute(&mut session, command);
                let answer =
                    answer.map_or_else(|error| error.to_string(), |reply| reply.text().into());
                assert_eq!(answer, shown.trim_end(), "> {command}");
            }
        }
    });
}

#[test]
fn the_example_script_prints_what_is_shown() {
    let manual = page("scripting.md");
    let (script, listing) = (page("examples/square.script"), page("examples/square.bas"));
    assert_eq!(blocks(&manual, "text")[..2], [&listing, &script]);
    let sandbox = Sandbox::new();
    let outcome = sandbox.write("square.bas", listing).script(&["square.bas"], &script).exits(0);
    assert_eq!(blocks(&manual, "json"), [outcome.stdout]);
}

#[test]
fn every_command_is_in_the_manual() {
    let manual = page("scripting.md") + &page("debugger.md");
    let help = Sandbox::new().script(&["--machine", "c64"], "help").exits(0).replies();
    let forms = help[0]["help"].as_object().unwrap();
    assert!(forms.len() > 50);
    for form in forms.keys() {
        let usage = form.replace(" [if CONDITION]", "");
        assert!(manual.contains(&format!("`{usage}`")), "{usage}");
    }
}
