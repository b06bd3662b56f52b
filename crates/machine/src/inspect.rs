//! BASIC's structures, read from a machine's memory under either firmware.

/// Knows where one BASIC keeps its program, variables and stacks.
pub trait Inspector: Sync {}
