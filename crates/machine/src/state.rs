//! The encoding of saved machines.
//!
//! It is CBOR with named fields, so a later release reads an earlier state as long as no field is
//! renamed or retyped and each new one has `#[serde(default)]`.

use serde::Serialize;
use serde::de::DeserializeOwned;

/// Why a state was not restored.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum StateError {
    #[error("the state is damaged: {0}")]
    Damaged(String),
    #[error("the state was saved on the original ROMs; give them with --rom")]
    NeedsOriginalRoms,
    #[error("the state was saved on the built-in firmware; leave out --rom")]
    NeedsBuiltIn,
    #[error("the state was saved on other ROM images than these")]
    DifferentRoms,
}

/// Encodes a machine.
pub fn encode(machine: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    ciborium::into_writer(machine, &mut bytes).expect("plain data can be written to memory");
    bytes
}

/// Decodes a machine.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, StateError> {
    ciborium::from_reader(bytes).map_err(|error| StateError::Damaged(error.to_string()))
}
