//! Proof-reading a whole program.

use machine::listing::text::{Findings, Line};
use machine::listing::{Diagnostic, Diagnostics, Evidence, Place, Severity};

use super::header::Header;
use super::syntax::{self, Parsed};
use super::words::is_colour;
use crate::token::Token;

/// The editor refuses a higher line number.
const HIGHEST_LINE: u16 = 9999;

/// Reports what is wrong or doubtful, and gathers the signs that this is a Spectrum program.
pub(super) fn read(
    text: &str,
    lines: &[Line],
    header: &Header,
    evidence: &mut Evidence,
    out: &mut Diagnostics,
) -> Vec<Place> {
    let keywords: Vec<&str> =
        Token::ALL.iter().map(|token| token.spelling()).chain(["GO"]).collect();
    let mut findings = Findings::default();
    let mut places = Vec::new();
    let mut has_unseen_variables = !header.variables.is_empty();
    for line in lines {
        let parsed = syntax::parse(&line.bytes);
        let is_faulty = parsed.fault.is_some();
        places.push(Place { number: line.number, span: line.span.clone(), is_faulty });
        weigh(&parsed, evidence);
        has_unseen_variables |= is_faulty || parsed.keywords.contains(&Token::Merge);
        if line.number > HIGHEST_LINE {
            let message = format!("line numbers above {HIGHEST_LINE} cannot be typed");
            out.push(Diagnostic::doubt(line.number_span.clone(), message));
        }
        if let Some((fault, statement)) = parsed.fault {
            out.push(fault.diagnose(line, statement, text, &keywords));
        }
        for (target, bytes) in parsed.jumps.into_iter().filter(|&(target, _)| target > 0) {
            findings.jumps.push((target, line.locate(bytes), true));
        }
        for name in parsed.names {
            if name.is_assigned {
                findings.assigned.insert(name.text);
            } else {
                findings.read.entry(name.text).or_insert_with(|| line.locate(name.bytes));
            }
        }
    }
    findings.assigned.extend(header.saved_names.iter().map(|name| name.to_ascii_uppercase()));

    let help = "the program goes on from the next line that there is";
    findings.check_jumps(lines, Severity::Doubt, help, out);
    let unassigned = findings.check_look_alikes(text, out);
    for (name, span) in unassigned.into_iter().filter(|_| !has_unseen_variables) {
        let message =
            format!("`{}` is never given a value", name.to_ascii_lowercase().replace('(', "()"));
        let help = "using it stops the program with \"Variable not found\"";
        out.push(Diagnostic::doubt(span.clone(), message).with_help(help));
    }
    places
}

fn weigh(parsed: &Parsed, evidence: &mut Evidence) {
    use Token::*;
    let is_system_variable = |number: &&u32| (23552..23734).contains(*number);
    let is_own =
        |token: &&Token| is_colour(**token) || matches!(token, Border | Attr | Screen | Bin);
    // Each of these would pass for a variable's name elsewhere.
    let is_shared_with_few = |token: &&Token| matches!(token, At | Tab | Inkey | Pi | Code);
    evidence.marks += parsed.numbers.iter().filter(is_system_variable).count();
    if parsed.fault.is_none() {
        evidence.marks += parsed.keywords.iter().filter(is_own).count();
        evidence.habits += parsed.keywords.iter().filter(is_shared_with_few).count() * 4;
        evidence.habits += parsed.keywords.iter().filter(|&&token| token == Let).count();
    }
}
