//! Sinclair BASIC as text, in all the conventions of its tools and printers.

mod header;
mod hidden;
mod keys;
mod list;
mod program;
mod proof;
mod saved;
mod scan;
mod syntax;
#[cfg(test)]
mod tests;
mod words;

use machine::listing::text::{Layout, Line, MOST_PROGRAM_BYTES, Source, SourceLine, arrange};
use machine::listing::{
    ContainerError, Diagnostic, Diagnostics, Dialect, Evidence, TextError, Tokenised,
};

use crate::token::Token;
use header::{Header, is_basin_header, tape_name};
use keys::Keys;
pub(crate) use list::list_line;
use program::{HIGHEST_STORED_LINE, Program};
use scan::scan;
use words::{Knowledge, Vocabulary};

/// From the start of the program to the top of BASIC's memory, after power-on.
const BASIC_MEMORY: usize = 65_367 - 23_755;

/// Sinclair BASIC as text.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SinclairText;

impl Dialect for SinclairText {
    fn tokenise(&self, text: &str, name: &str) -> Result<Tokenised, TextError> {
        let mut diagnostics = Diagnostics::default();
        let source = Source::read(text, &Rows, &mut diagnostics)?;
        let header = Header::read(&source, &mut diagnostics);
        let (mut lines, mut evidence) = tokenise_lines(&source, &header, &mut diagnostics)?;
        if !header.is_verbatim {
            lines = arrange(lines, &mut diagnostics);
        }

        let program = Program {
            name: header.name.unwrap_or_else(|| tape_name(&name.replace('\\', "\\\\"))),
            start_line: header.start_line(),
            lines: lines.iter().map(|line| (line.number, &line.bytes[..])).collect(),
            appended: &header.appended,
            variables: &header.variables,
            odd_offset: header.odd_offset,
        };
        let file = program.to_tape().ok_or(TextError::TooLarge)?;
        if let Some(last) = lines.last().filter(|_| file.len() > BASIC_MEMORY) {
            let message = "the program outgrows the memory of a 48K Spectrum";
            diagnostics.push(Diagnostic::error(last.number_span.clone(), message));
        }
        let lines = proof::read(text, &lines, &header, &mut evidence, &mut diagnostics);
        Ok(Tokenised { file, lines, diagnostics: diagnostics.into_sorted(), evidence })
    }

    fn list(&self, file: &[u8]) -> Result<String, ContainerError> {
        let program = Program::parse(file)?;
        let text = list::list(&program, false);
        let reads_back = self.tokenise(&text, "").ok().map(|back| back.file) == program.to_tape();
        Ok(if reads_back { text } else { list::list(&program, true) })
    }
}

/// Turns the keywords that are spelled out in an edit line into tokens, and drops the spaces
/// outside strings and remarks. Tokens that are there already stay; numbers get no hidden bytes.
pub(crate) fn tokenise_typed(line: &[u8]) -> Vec<u8> {
    let (number, line) =
        line.split_at(line.iter().take_while(|byte| b" 0123456789".contains(byte)).count());
    let keys = Keys::typed(line);
    let mut vocabulary = Vocabulary::default();
    scan(&keys, &vocabulary).assigned.iter().for_each(|name| vocabulary.learn(name));
    let statements = scan(&keys, &vocabulary).bytes.into_iter().map(|(byte, _)| byte);
    number.trim_ascii().iter().copied().chain(statements).collect()
}

/// Decides which escapes the file uses and which of its words are names, then tokenises it.
fn tokenise_lines(
    source: &Source,
    header: &Header,
    diagnostics: &mut Diagnostics,
) -> Result<(Vec<Line>, Evidence), TextError> {
    let has_backslash_escapes = |line: &SourceLine| {
        line.text.contains('\\') && Keys::read(line, false).backslash_escapes > 0
    };
    let braces = !header.rules_out_braces && !source.lines.iter().any(has_backslash_escapes);

    let mut evidence = Evidence { marks: header.rules_out_braces.into(), ..Evidence::default() };
    let (mut vocabulary, ignorant) = (Vocabulary::default(), Vocabulary::default());
    let (mut keyed, mut commands, mut size) = (Vec::new(), [0; 2], 0);
    for line in &source.lines {
        let keys = Keys::read(line, braces);
        size += keys.keys.len() + 1;
        if size > MOST_PROGRAM_BYTES * 4 {
            return Err(TextError::TooLarge);
        }
        let scanned = scan(&keys.keys, &ignorant);
        scanned.assigned.iter().for_each(|name| vocabulary.learn(name));
        commands = [0, 1].map(|case| commands[case] + scanned.commands[case]);
        evidence.marks += keys.marks.min(1);
        keys.diagnostics.into_iter().for_each(|diagnostic| diagnostics.push(diagnostic));
        keyed.push((line, keys.keys));
    }
    header
        .saved_names
        .iter()
        .for_each(|name| vocabulary.learn(name.trim_end_matches('$').as_bytes()));
    vocabulary.knowledge =
        if commands[1] > commands[0] { Knowledge::Capitals } else { Knowledge::AnyCase };
    if header.is_verbatim {
        vocabulary = Vocabulary { knowledge: Knowledge::Verbatim, ..Vocabulary::default() };
    }
    let has_lower_case =
        source.lines.iter().any(|line| line.text.bytes().any(|b| b.is_ascii_lowercase()));
    evidence.habits +=
        usize::from(vocabulary.knowledge == Knowledge::Capitals && has_lower_case) * 2;

    let store = |(line, keys): (&SourceLine, Vec<_>)| {
        hidden::store(line, scan(&keys, &vocabulary), diagnostics)
    };
    Ok((keyed.into_iter().map(store).collect(), evidence))
}

/// How Spectrum listings are laid out.
struct Rows;

impl Layout for Rows {
    fn is_aside(&self, row: &str) -> bool {
        row.starts_with('#') || is_basin_header(row)
    }

    fn joins_at_backslash(&self) -> bool {
        true
    }

    fn begins_statement(&self, text: &str) -> bool {
        let start: String = text.chars().take(16).collect();
        let keys = Keys::read(&SourceLine::detached(&start), false).keys;
        Vocabulary::default().keyword(&keys, Token::is_command).is_some()
    }

    fn is_statement(&self, text: &str) -> bool {
        let source = SourceLine::detached(text);
        let scanned = scan(&Keys::read(&source, true).keys, &Vocabulary::default());
        let line = hidden::store(&source, scanned, &mut Diagnostics::default());
        !line.bytes.is_empty() && syntax::parse(&line.bytes).fault.is_none()
    }

    fn highest_number(&self) -> u16 {
        HIGHEST_STORED_LINE
    }
}
