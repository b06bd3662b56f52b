//! A Z80 that makes each bus access at its true T-state.
