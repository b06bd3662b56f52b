//! What the proof-reader has to say.

/// A range of bytes in a listing's text.
pub type Span = std::ops::Range<usize>;

/// How much a [`Diagnostic`] matters, from the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// Legal, but often a slip.
    Doubt,
    /// The program is not all that the text says.
    Warning,
    /// The machine would refuse it, or it cannot be read.
    Error,
}

/// One remark on a listing. Its words may quote the text, control characters and all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// How much it matters.
    pub severity: Severity,
    /// What it is about.
    pub span: Span,
    /// What is wrong.
    pub message: String,
    /// What might put it right.
    pub help: Option<String>,
}

impl Diagnostic {
    /// An [`Severity::Error`].
    pub fn error(span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, span, message: message.into(), help: None }
    }

    /// A [`Severity::Warning`].
    pub fn warning(span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(span, message) }
    }

    /// A [`Severity::Doubt`].
    pub fn doubt(span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Doubt, ..Self::error(span, message) }
    }

    /// Adds a suggestion.
    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}

/// Gathers diagnostics, up to a number that no reader would get through.
#[derive(Debug, Default)]
pub struct Diagnostics {
    kept: Vec<Diagnostic>,
    counts: [usize; 3],
}

impl Diagnostics {
    /// Counted by severity, so that a flood of doubts cannot hide an error.
    const MOST_OF_EACH: usize = 500;

    /// Adds one.
    pub fn push(&mut self, diagnostic: Diagnostic) {
        let count = &mut self.counts[diagnostic.severity as usize];
        if *count < Self::MOST_OF_EACH {
            *count += 1;
            self.kept.push(diagnostic);
        }
    }

    /// All of them, in the order of the text.
    pub fn into_sorted(mut self) -> Vec<Diagnostic> {
        self.kept.sort_by_key(|diagnostic| diagnostic.span.start);
        self.kept
    }
}
