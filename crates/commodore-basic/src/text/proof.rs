//! Proof-reading a whole program.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use machine::listing::text::{Findings, Line};
use machine::listing::{Diagnostic, Diagnostics, Evidence, Place, Severity, Span};

use super::syntax::{self, Name, Parsed, StatementFault};
use crate::token::Token;

/// The editor refuses a higher line number.
const HIGHEST_LINE: u16 = 63999;

/// Reports what is wrong or doubtful, and gathers the signs that this is a C64 program.
pub(super) fn read(
    text: &str,
    lines: &[Line],
    evidence: &mut Evidence,
    out: &mut Diagnostics,
) -> Vec<Place> {
    let keywords: Vec<&str> = Token::ALL.iter().map(|token| token.spelling()).collect();
    let mut findings = Findings::default();
    let mut spellings = Spellings::default();
    let mut beside_keywords = BTreeMap::new();
    let mut places = Vec::new();
    for line in lines {
        let parsed = syntax::parse(&line.bytes);
        let is_faulty = parsed.faults.iter().any(|fault| fault.is_reached);
        places.push(Place { number: line.number, span: line.span.clone(), is_faulty });
        weigh(&parsed, evidence);
        if line.number > HIGHEST_LINE {
            let message = format!("line numbers above {HIGHEST_LINE} cannot be typed or jumped to");
            out.push(Diagnostic::doubt(line.number_span.clone(), message));
        }
        for StatementFault { mut fault, statement, is_reached } in parsed.faults {
            let hidden = || hidden_keyword(&line.bytes, statement, fault.bytes.start);
            fault.help = fault.help.take().or_else(hidden);
            let diagnostic = fault.diagnose(line, statement, text, &keywords);
            let severity = if is_reached { Severity::Error } else { Severity::Doubt };
            out.push(Diagnostic { severity, ..diagnostic });
        }
        for (target, bytes, is_reached) in parsed.jumps {
            findings.jumps.push((target, line.locate(bytes), is_reached));
        }
        for bytes in parsed.data {
            let item = String::from_utf8_lossy(&line.bytes[bytes.clone()]);
            Findings::check_datum(&item, line.locate(bytes), out);
        }
        for name in parsed.names {
            let (full, span) =
                (format!("{}{}", name.letters, name.suffix), line.locate(name.bytes.clone()));
            spellings.see(&name, span.clone(), out);
            if name.is_assigned {
                findings.assigned.insert(full);
            } else if let Entry::Vacant(unread) = findings.read.entry(full.clone()) {
                beside_keywords
                    .extend(split_word(&line.bytes, &name.bytes).map(|help| (full, help)));
                unread.insert(span);
            }
        }
    }
    findings.check_jumps(lines, Severity::Error, "the jump stops with ?UNDEF'D STATEMENT", out);
    for (name, span) in findings.check_look_alikes(text, out) {
        if let Some(help) = beside_keywords.remove(name) {
            let message = format!("`{name}` is never given a value");
            out.push(Diagnostic::doubt(span.clone(), message).with_help(help));
        }
    }
    places
}

fn weigh(parsed: &Parsed, evidence: &mut Evidence) {
    for number in &parsed.numbers {
        match number {
            // The VIC-II, the SID, colour RAM and the first CIA.
            53248..=53294 | 54272..=54300 | 55296 | 56320..=56335 => evidence.marks += 1,
            // Clearing the screen, the keyboard, the text colour, the screen, sprites, free RAM.
            147 | 197 | 198 | 646 | 1024 | 2040..=2047 | 49152 => evidence.habits += 1,
            _ => {}
        }
    }
    let is_spaceless_jump = |token: &&Token| matches!(token, Token::Goto | Token::Gosub);
    evidence.habits += parsed.commands.iter().filter(is_spaceless_jump).count();
}

/// The names seen so far, by the part of them that BASIC looks at.
#[derive(Default)]
struct Spellings {
    first: BTreeMap<String, String>,
    reported: BTreeSet<String>,
}

impl Spellings {
    fn see(&mut self, name: &Name, span: Span, out: &mut Diagnostics) {
        let full = format!("{}{}", name.letters, name.suffix);
        let significant = format!("{:.2}{}", name.letters, name.suffix);
        let first = self.first.entry(significant).or_insert_with(|| full.clone());
        if *first != full && self.reported.insert(full.clone()) {
            let (full, first) = (full.replace('(', "()"), first.replace('(', "()"));
            let message = format!("`{full}` and `{first}` are the same variable");
            let help = "only the first two characters of a name count";
            out.push(Diagnostic::doubt(span, message).with_help(help));
        }
    }
}

fn is_in_word(byte: u8) -> bool {
    let is_word = |token: Token| token.spelling().bytes().all(|byte| byte.is_ascii_alphabetic());
    byte.is_ascii_alphanumeric() || Token::from_byte(byte).is_some_and(is_word)
}

/// Explains a word such as `SCORE`, given the bytes that it became.
fn explain(word: &[u8], keyword: Token) -> String {
    let spell = |&byte: &u8| match Token::from_byte(byte) {
        Some(token) => token.spelling().to_owned(),
        None => char::from(byte).to_string(),
    };
    let word: String = word.iter().map(spell).collect();
    format!("`{word}` hides the keyword {}, so it cannot be a name", keyword.spelling())
}

/// The longest run of bytes that is taken for one word rather than for code without spaces.
const LONGEST_WORD: usize = 12;

/// Advice on a fault at `at`, in or just after a word that is part keyword and part letters.
fn hidden_keyword(bytes: &[u8], statement: usize, at: usize) -> Option<String> {
    let at = at.min(bytes.len());
    let inside = if bytes.get(at).is_some_and(|&byte| is_in_word(byte)) {
        at
    } else {
        statement + bytes.get(statement..at)?.iter().rposition(|&byte| !b" $%".contains(&byte))?
    };
    let before =
        bytes[statement..inside].iter().rev().take_while(|&&byte| is_in_word(byte)).count();
    let after = bytes[inside..].iter().take_while(|&&byte| is_in_word(byte)).count();
    let word = &bytes[inside - before..inside + after];
    let keyword = word.iter().find_map(|&byte| Token::from_byte(byte))?;
    let is_name_like = word.iter().any(u8::is_ascii_alphabetic) || word.len() > 1;
    (is_name_like && word.len() <= LONGEST_WORD).then(|| explain(word, keyword))
}

/// Advice on a name that runs into `OR` or `AND` and more letters, which is legal but rarely meant.
fn split_word(bytes: &[u8], name: &Span) -> Option<String> {
    let is_after_word = name.start.checked_sub(1).is_some_and(|before| is_in_word(bytes[before]));
    let rest = &bytes[name.start..];
    let word =
        &rest[..rest.iter().take(LONGEST_WORD).take_while(|&&byte| is_in_word(byte)).count()];
    let keyword = Token::from_byte(*word.get(name.len())?)?;
    let has_letters_after = word.get(name.len() + 1).is_some_and(u8::is_ascii_alphabetic);
    (!is_after_word && has_letters_after && matches!(keyword, Token::Or | Token::And))
        .then(|| explain(word, keyword))
}
