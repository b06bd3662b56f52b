//! The cassette that programs save onto.

use std::sync::Arc;

use machine::listing::ContainerError;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::{DATA_FLAG, Header, Wanted};
use crate::formats::tap;

/// Several times what a real cassette holds. It keeps a program from filling the host's memory.
const CAPACITY: usize = 4 << 20;
/// What a block uses of that besides its bytes, as its pilot tone would.
const LEAD_IN: usize = 256;

/// Blocks in the order saved, where a file replaces an older one of the same kind and name.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(try_from = "ByteBuf", into = "ByteBuf")]
pub(super) struct Saves(Arc<Vec<Arc<[u8]>>>);

impl Saves {
    pub(super) fn parse(file: &[u8]) -> Result<Self, ContainerError> {
        let blocks = tap::blocks(file).map(|block| block.map(Arc::from));
        Ok(Self(Arc::new(blocks.collect::<Result<_, _>>()?)))
    }

    pub(super) fn to_tap(&self) -> Vec<u8> {
        tap::write(self.0.iter().map(|block| &block[..]))
    }

    pub(super) fn blocks(&self) -> &[Arc<[u8]>] {
        &self.0
    }

    /// The header of the newest whole file that fits.
    pub(super) fn find(&self, wanted: &Wanted) -> Option<usize> {
        find(&self.0, wanted)
    }

    /// Adds a block if there is room for it.
    pub(super) fn record(&mut self, block: &[u8]) -> bool {
        let used: usize = self.0.iter().map(|block| block.len() + LEAD_IN).sum();
        if block.len() > usize::from(u16::MAX) || used + block.len() > CAPACITY {
            return false;
        }
        let blocks = Arc::make_mut(&mut self.0);
        // The older file stays until the newer one is whole.
        if let Some(Header { kind, name, .. }) = blocks.last().and_then(|last| Header::parse(last))
            && block.first() == Some(&DATA_FLAG)
            && let Some(older) = find(blocks, &Wanted { kind, name: Some(name), verify: false })
        {
            blocks.drain(older..older + 2);
        }
        blocks.push(block.into());
        true
    }
}

fn find(blocks: &[Arc<[u8]>], wanted: &Wanted) -> Option<usize> {
    blocks.windows(2).rposition(|file| {
        Header::parse(&file[0]).is_some_and(|header| wanted.matches(&header))
            && file[1].first() == Some(&DATA_FLAG)
    })
}

impl TryFrom<ByteBuf> for Saves {
    type Error = ContainerError;

    fn try_from(file: ByteBuf) -> Result<Self, ContainerError> {
        Self::parse(&file)
    }
}

impl From<Saves> for ByteBuf {
    fn from(saves: Saves) -> Self {
        Self::from(saves.to_tap())
    }
}
