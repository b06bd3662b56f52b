//! Commodore BASIC as text, in all the conventions of its tools and magazines.

mod crunch;
mod escape;
mod keys;
mod list;
mod program;
mod proof;
mod syntax;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use machine::listing::text::{
    Directive, Layout, Line, MOST_PROGRAM_BYTES, Source, SourceLine, arrange,
};
use machine::listing::{
    ContainerError, Diagnostic, Diagnostics, Dialect, Evidence, TextError, Tokenised,
};

use crate::token::Token;
use crunch::{Case, Census, crunch};
use keys::{Keys, has_telling_brackets};
pub(crate) use list::list_line;
use program::{END, Program, START, StoredLine};

/// A load address and all of memory.
const LARGEST_FILE: usize = 2 + 0x10000;
/// `LOAD` would put a longer program under the BASIC ROM.
const BASIC_BYTES_FREE: usize = 38911;

/// Commodore BASIC V2 as text.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CommodoreText;

impl Dialect for CommodoreText {
    fn tokenise(&self, text: &str, _name: &str) -> Result<Tokenised, TextError> {
        let mut diagnostics = Diagnostics::default();
        let layout = Rows { is_tok64: text.contains("start tok64") };
        let source = Source::read(text, &layout, &mut diagnostics)?;
        let header = Header::read(&source, &mut diagnostics);
        let (mut lines, mut evidence) = tokenise_lines(&source, &header, &mut diagnostics)?;
        if !header.is_verbatim {
            lines = arrange(lines, &mut diagnostics);
            // `LOAD` would link past the end of a line that has no body at all.
            for line in lines.iter_mut().filter(|line| line.bytes.is_empty()) {
                line.push(b' ', line.number_span.clone());
            }
        }

        let stored = lines.iter().enumerate().map(|(index, line)| StoredLine {
            odd_link: header.links.get(&index).copied().filter(|_| header.is_verbatim),
            number: line.number,
            body: &line.bytes,
        });
        let tail = [if header.is_unended { &[][..] } else { &END }, &header.appended].concat();
        let file =
            Program { address: header.address, lines: stored.collect(), tail: &tail }.to_file();
        if file.len() > LARGEST_FILE {
            return Err(TextError::TooLarge);
        }
        if let Some(last) = lines.last().filter(|_| file.len() - tail.len() > BASIC_BYTES_FREE) {
            let message =
                format!("the program outgrows the {BASIC_BYTES_FREE} bytes that BASIC has");
            diagnostics.push(Diagnostic::error(last.number_span.clone(), message));
        }
        let lines = proof::read(text, &lines, &mut evidence, &mut diagnostics);
        Ok(Tokenised { file, lines, diagnostics: diagnostics.into_sorted(), evidence })
    }

    fn list(&self, file: &[u8]) -> Result<String, ContainerError> {
        let damaged = |cause: &str| ContainerError::Damaged { format: "PRG", cause: cause.into() };
        if file.len() > LARGEST_FILE {
            return Err(damaged("it is larger than the machine's memory"));
        }
        let program = Program::parse(file).ok_or_else(|| damaged("it has no load address"))?;
        let text = list::list(&program, false);
        let reads_back = self.tokenise(&text, "").is_ok_and(|back| back.file == file);
        Ok(if reads_back { text } else { list::list(&program, true) })
    }
}

/// Decides what capitals and square brackets mean in this file, then tokenises it.
fn tokenise_lines(
    source: &Source,
    header: &Header,
    diagnostics: &mut Diagnostics,
) -> Result<(Vec<Line>, Evidence), TextError> {
    let any_line = |test: fn(&str) -> bool| source.lines.iter().any(|line| test(&line.text));
    let brackets = !header.is_verbatim
        && !any_line(|text| text.contains('{'))
        && any_line(has_telling_brackets);
    let mut evidence = Evidence { marks: header.marks, ..Evidence::default() };
    let (mut census, mut keyed, mut size) = (Census::default(), Vec::new(), 0);
    for line in &source.lines {
        let keys = Keys::read(line, brackets);
        size += keys.keys.len() + 1;
        if size > MOST_PROGRAM_BYTES * 2 {
            return Err(TextError::TooLarge);
        }
        census.count(&keys);
        evidence.marks += keys.marks.min(1);
        // Even a misspelt escape is likelier here than as text elsewhere.
        evidence.habits += keys.unknown_escapes.len().min(1) * 3;
        keyed.push((line, keys));
    }
    evidence.habits += usize::from(census.is_lower());
    let case = header.case.unwrap_or_else(|| census.case());
    let lines = keyed.into_iter().map(|(line, keys)| crunch(line, keys, case, diagnostics));
    Ok((lines.collect(), evidence))
}

/// What a file's comments say about it.
#[derive(Debug, Default)]
struct Header {
    address: u16,
    case: Option<Case>,
    is_verbatim: bool,
    /// The links that do not point at the next line, by the index of their line.
    links: BTreeMap<usize, u16>,
    is_unended: bool,
    appended: Vec<u8>,
    marks: usize,
}

impl Header {
    fn read(source: &Source, diagnostics: &mut Diagnostics) -> Self {
        let mut header = Self { address: START, ..Self::default() };
        for aside in &source.asides {
            let text = aside.text.to_ascii_lowercase();
            let address =
                text.split("==").nth(1).filter(|hex| text.starts_with(';') && hex.len() == 4);
            if let Some(address) = address.and_then(|hex| u16::from_str_radix(hex, 16).ok()) {
                header.address = address;
            } else if text == "#lowercase" {
                header.case = Some(Case::LOWER);
            } else if text == "#uppercase" {
                header.case = Some(Case::UPPER);
            } else if !["start tok64", ";typein "].iter().any(|start| text.starts_with(start))
                && !text.contains("metadata.basic")
            {
                continue;
            }
            header.marks += 1;
        }
        for directive in source.directives() {
            if let Err(diagnostic) = header.obey(directive) {
                diagnostics.push(diagnostic);
            }
        }
        header
    }

    fn obey(&mut self, directive: Directive) -> Result<(), Diagnostic> {
        match directive.name {
            Directive::VERBATIM => (self.is_verbatim, self.case) = (true, Some(Case::LOWER)),
            "link" => _ = self.links.insert(directive.aside.next_line, directive.number()?),
            "unended" => self.is_unended = true,
            "append" => self.appended.extend(directive.bytes()?),
            _ => return Err(directive.unknown()),
        }
        Ok(())
    }
}

/// How C64 listings are laid out.
struct Rows {
    is_tok64: bool,
}

impl Rows {
    fn tokenise(text: &str) -> Vec<u8> {
        let source = SourceLine::detached(text);
        let keys = Keys::read_at_most(&source, has_telling_brackets(text), text.len() * 4);
        crunch(&source, keys, Case::LOWER, &mut Diagnostics::default()).bytes
    }
}

impl Layout for Rows {
    fn is_aside(&self, row: &str) -> bool {
        let is_marker = |word| {
            let tool = row.strip_prefix(word).unwrap_or_default();
            tool.starts_with("tok64") || tool.starts_with("bastext")
        };
        row.starts_with([';', '#'])
            || row.starts_with("!-")
            || is_marker("start ")
            || is_marker("stop ")
    }

    fn joins_at_backslash(&self) -> bool {
        self.is_tok64
    }

    fn begins_statement(&self, text: &str) -> bool {
        let start: String = text.chars().take(24).collect();
        let bytes = Self::tokenise(&start);
        let name = bytes.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
        let after_name = bytes[name..].iter().find(|&byte| !b" $%".contains(byte));
        match bytes.first().map(|&byte| (byte, Token::from_byte(byte))) {
            Some((_, Some(token))) => token.is_command(),
            Some((b'A'..=b'Z', _)) => {
                after_name.is_some_and(|&b| b == b'(' || b == Token::Equal.byte())
            }
            _ => false,
        }
    }

    fn is_statement(&self, text: &str) -> bool {
        let bytes = Self::tokenise(text);
        !bytes.is_empty() && syntax::parse(&bytes).faults.is_empty()
    }

    fn highest_number(&self) -> u16 {
        u16::MAX
    }
}
