//! What typein adds to a listing, in comments, when the lines alone would lose something.

use std::fmt::Write;

use super::{Aside, Source};
use crate::listing::Diagnostic;

/// A comment such as `#typein append 00ff`.
#[derive(Clone, Copy, Debug)]
pub struct Directive<'a> {
    /// The word after `typein`.
    pub name: &'a str,
    /// The rest.
    pub argument: &'a str,
    /// The comment.
    pub aside: &'a Aside<'a>,
}

impl Directive<'_> {
    /// The name of the directive that turns off all guessing: lines stay in their order, empty
    /// and repeated ones too, and are read by the one convention in which typein writes.
    pub const VERBATIM: &'static str = "verbatim";

    /// Its argument as bytes in hexadecimal.
    pub fn bytes(self) -> Result<Vec<u8>, Diagnostic> {
        hex::decode(self.argument).map_err(|_| self.error("expected pairs of hexadecimal digits"))
    }

    /// Its argument as a decimal number.
    pub fn number(self) -> Result<u16, Diagnostic> {
        self.argument.parse().map_err(|_| self.error("expected a number up to 65535"))
    }

    /// The error for one that the dialect does not have.
    pub fn unknown(self) -> Diagnostic {
        self.error(&format!("unknown directive `{}`", self.name))
    }

    fn error(self, message: &str) -> Diagnostic {
        Diagnostic::error(self.aside.span.clone(), message)
    }
}

impl Source<'_> {
    /// Its directives, in order.
    pub fn directives(&self) -> impl Iterator<Item = Directive<'_>> {
        self.asides.iter().filter_map(|aside| {
            let rest = aside.text.get(1..)?.strip_prefix("typein ")?;
            let (name, argument) = rest.split_once(' ').unwrap_or((rest, ""));
            Some(Directive { name, argument: argument.trim(), aside })
        })
    }
}

pub(super) fn is_verbatim_directive(row: &str) -> bool {
    row.get(1..).and_then(|rest| rest.strip_prefix("typein ")) == Some(Directive::VERBATIM)
}

/// Writes bytes as a run of directives, each after the dialect's comment character.
pub fn write_hex_directive(text: &mut String, comment: char, name: &str, bytes: &[u8]) {
    for row in bytes.chunks(32) {
        let _ = writeln!(text, "{comment}typein {name} {}", hex::encode(row));
    }
}
