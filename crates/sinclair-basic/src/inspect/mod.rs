//! Sinclair BASIC's structures, read from memory under either firmware.

use machine::Inspector;

/// Reads Sinclair BASIC out of a machine's memory.
pub(crate) struct MemoryInspector;

impl Inspector for MemoryInspector {}
