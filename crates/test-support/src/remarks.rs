//! Asking a dialect's proof-reader about a text.

use machine::listing::{Dialect, Severity};

/// A dialect's diagnostics, in a form that is easy to assert on.
pub trait Remarks: Dialect {
    /// Each diagnostic as its severity, the text that it points at, and its words.
    fn remarks<'a>(&self, text: &'a str) -> Vec<(Severity, &'a str, String)> {
        let diagnostics = self.tokenise(text, "").unwrap().diagnostics.into_iter();
        let words =
            |message: String, help: Option<String>| message + "; " + &help.unwrap_or_default();
        diagnostics.map(|d| (d.severity, &text[d.span], words(d.message, d.help))).collect()
    }

    /// Panics unless some diagnostic is of this severity, points at `at` and holds these words.
    #[track_caller]
    fn assert_remark(&self, text: &str, severity: Severity, at: &str, words: &str) {
        let remarks = self.remarks(text);
        let is_it = |remark: &(_, &str, String)| {
            (remark.0, remark.1) == (severity, at) && remark.2.contains(words)
        };
        assert!(remarks.iter().any(is_it), "{remarks:#?}");
    }
}

impl<D: Dialect> Remarks for D {}
