//! The machines that typein has. A new one is registered here and nowhere else.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use machine::Platform;

pub(crate) static ALL: &[&dyn Platform] = &[sinclair_basic::SPECTRUM48, &commodore_basic::C64];

pub(crate) fn named(name: &str) -> Option<&'static dyn Platform> {
    ALL.iter().copied().find(|platform| platform.name().eq_ignore_ascii_case(name))
}

/// Parses `--machine`.
pub(crate) fn parser() -> impl TypedValueParser<Value = &'static dyn Platform> {
    let names =
        ALL.iter().map(|platform| PossibleValue::new(platform.name()).help(platform.title()));
    PossibleValuesParser::new(names).try_map(|name| named(&name).ok_or("no such machine"))
}
