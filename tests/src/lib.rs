//! End-to-end tests of typein.
