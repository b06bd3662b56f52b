//! What a command answers.

use machine::Value;
use serde_json::Value as Json;

/// A command's answer, for a program and for a person.
#[derive(Clone, Debug, Default)]
pub struct Reply {
    json: Option<Json>,
    text: String,
    address: Option<u16>,
}

impl Reply {
    /// The answer of a command that prints in scripts.
    pub(crate) fn printed(json: Json, text: impl Into<String>) -> Self {
        Self { json: Some(json), text: text.into(), address: None }
    }

    /// The same, with the text given by the line.
    pub(crate) fn table(json: Json, lines: impl IntoIterator<Item = String>) -> Self {
        Self::printed(json, lines.into_iter().collect::<Vec<_>>().join("\n"))
    }

    /// A remark that scripts do not print.
    pub(crate) fn remark(text: impl Into<String>) -> Self {
        Self { json: None, text: text.into(), address: None }
    }

    pub(crate) fn about(self, address: u16) -> Self {
        Self { address: Some(address), ..self }
    }

    /// The start of the memory that it shows, for a display to follow.
    pub fn address(&self) -> Option<u16> {
        self.address
    }

    /// One line of JSON, if the command is one that prints.
    pub fn json(&self) -> Option<String> {
        self.json.as_ref().map(Json::to_string)
    }

    /// Any number of lines for a person to read. The wording may change between releases.
    pub fn text(&self) -> &str {
        &self.text
    }
}

/// A value as JSON, whole numbers without a point.
pub(crate) fn value_json(value: &Value) -> Json {
    const LARGEST_EXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
    match value {
        Value::Number(number) if number.fract() == 0.0 && number.abs() < LARGEST_EXACT => {
            (*number as i64).into()
        }
        Value::Number(number) => (*number).into(),
        Value::Text(text) => text.as_str().into(),
    }
}
