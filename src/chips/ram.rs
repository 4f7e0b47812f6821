//! A memory chip.

use std::fmt;
use std::ops::{Deref, DerefMut};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_bytes::ByteBuf;

/// Exactly `N` bytes, on the heap. A saved state with any other number is refused.
#[derive(Clone, PartialEq, Eq)]
pub struct Ram<const N: usize>(Box<[u8; N]>);

impl<const N: usize> Ram<N> {
    pub fn filled(byte: u8) -> Self {
        Self(vec![byte; N].try_into().expect("the length is N"))
    }
}

impl<const N: usize> Default for Ram<N> {
    fn default() -> Self {
        Self::filled(0)
    }
}

impl<const N: usize> Deref for Ram<N> {
    type Target = [u8; N];

    #[inline]
    fn deref(&self) -> &[u8; N] {
        &self.0
    }
}

impl<const N: usize> DerefMut for Ram<N> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8; N] {
        &mut self.0
    }
}

impl<const N: usize> fmt::Debug for Ram<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{N} bytes with CRC {:08X}", crc32fast::hash(&self[..]))
    }
}

impl<const N: usize> Serialize for Ram<N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self[..])
    }
}

impl<'de, const N: usize> Deserialize<'de> for Ram<N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes = ByteBuf::deserialize(deserializer)?.into_vec();
        let wrong = |bytes: Vec<u8>| format!("a memory of {} bytes, not {N}", bytes.len());
        bytes
            .try_into()
            .map(Self)
            .map_err(wrong)
            .map_err(de::Error::custom)
    }
}
