//! Empty: this package only pins the crates that carry the published suites.
