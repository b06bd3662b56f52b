//! Reading a file's fields without running off its end.

use machine::listing::ContainerError;

#[derive(Clone)]
pub(super) struct Reader<'a> {
    pub(super) rest: &'a [u8],
    format: &'static str,
}

impl<'a> Reader<'a> {
    pub(super) fn new(format: &'static str, file: &'a [u8]) -> Self {
        Self { rest: file, format }
    }

    pub(super) fn bytes(&mut self, count: usize) -> Result<&'a [u8], ContainerError> {
        self.rest.split_off(..count).ok_or_else(|| {
            let missing = count - self.rest.len();
            damaged(self.format, format!("it is cut short, by {missing} bytes or more"))
        })
    }

    /// A little-endian number of up to four bytes.
    pub(super) fn number(&mut self, size: usize) -> Result<usize, ContainerError> {
        Ok(self.bytes(size)?.iter().rfold(0, |number, &byte| number << 8 | usize::from(byte)))
    }

    pub(super) fn byte(&mut self) -> Result<u8, ContainerError> {
        Ok(self.number(1)? as u8)
    }

    pub(super) fn word(&mut self) -> Result<u16, ContainerError> {
        Ok(self.number(2)? as u16)
    }

    /// The bytes that a length of `size` bytes counts.
    pub(super) fn counted(&mut self, size: usize) -> Result<&'a [u8], ContainerError> {
        let count = self.number(size)?;
        self.bytes(count)
    }
}

pub(super) fn damaged(format: &'static str, cause: impl Into<String>) -> ContainerError {
    ContainerError::Damaged { format, cause: cause.into() }
}
