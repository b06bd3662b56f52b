//! From a tokenised program to text as petcat writes it.

use std::fmt::Write;

use machine::listing::Diagnostics;
use machine::listing::text::{Directive, Piece, SourceLine, spell, write_hex_directive};

use super::crunch::{Case, crunch};
use super::escape;
use super::keys::Keys;
use super::program::{END, Program, START};
use crate::token::{PI, Token};

/// The whole of a program. Only a `verbatim` text is sure to read back the same.
pub(super) fn list(program: &Program, verbatim: bool) -> String {
    let mut text = String::new();
    if program.address != START {
        let _ = writeln!(text, "; =={:04x}==", program.address);
    }
    if verbatim {
        let _ = writeln!(text, ";typein {}", Directive::VERBATIM);
    }
    for line in &program.lines {
        if let Some(link) = line.odd_link {
            let _ = writeln!(text, ";typein link {link}");
        }
        let row = format!("{} {}", line.number, list_line(line.body));
        let _ = writeln!(text, "{}", row.trim_end());
    }
    let appended = program.tail.strip_prefix(&END).unwrap_or_else(|| {
        text.push_str(";typein unended\n");
        program.tail
    });
    write_hex_directive(&mut text, ';', "append", appended);
    text
}

/// The body of one line, in lower case, with escapes for what is not a plain character.
pub(crate) fn list_line(body: &[u8]) -> String {
    let (mut is_in_string, mut is_in_data, mut is_in_remark) = (false, false, false);
    let end = body.iter().rposition(|&byte| byte != b' ').map_or(0, |last| last + 1);
    let start = body.iter().take_while(|&&byte| byte == b' ').count();
    let piece = |(index, &byte): (usize, &u8)| {
        let is_code = !(is_in_string || is_in_data || is_in_remark);
        let text = match (byte, Token::from_byte(byte)) {
            _ if !(start..end).contains(&index) => escape::write_raw(byte),
            (_, Some(token)) if is_code => {
                is_in_data = token == Token::Data;
                is_in_remark = token == Token::Rem;
                token.spelling().to_ascii_lowercase()
            }
            (b' '..=b'_', _) => {
                is_in_string ^= byte == b'"' && !is_in_remark;
                is_in_data &= byte != b':' || is_in_string;
                char::from(byte.to_ascii_lowercase()).to_string()
            }
            (193..=218, _) if is_in_string => char::from(byte - 128).to_string(),
            (PI, _) => "~".to_owned(),
            _ if is_code => escape::write_raw(byte),
            _ => escape::write(byte),
        };
        Piece { length: 1, text }
    };
    let read = |text: &str| {
        let source = SourceLine::detached(text);
        crunch(&source, Keys::read(&source, false), Case::LOWER, &mut Diagnostics::default()).bytes
    };
    spell(body, body.iter().enumerate().map(piece).collect(), escape::write_raw, read)
}
