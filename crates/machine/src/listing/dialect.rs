//! BASIC as text.

use super::ContainerError;

/// One machine's BASIC as people write it down.
pub trait Dialect: Sync {
    /// A tokenised program file as text.
    fn list(&self, file: &[u8]) -> Result<String, ContainerError>;
}
