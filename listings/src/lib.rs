//! The games bundled with typein.
