//! The check that ends every field on a disk.

use serde::{Deserialize, Serialize};

/// A running CRC-16 with the polynomial x^16 + x^12 + x^5 + 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Crc(u16);

const POLYNOMIAL: u16 = 0x1021;

impl Crc {
    /// The value after a preset of all ones and the three sync bytes that open a field.
    pub const AFTER_SYNC: Self = Self(0xCDB4);

    /// The CRC of a whole field.
    pub fn of_field(mark: u8, contents: &[u8]) -> Self {
        let opened = Self::AFTER_SYNC.with(mark);
        contents.iter().fold(opened, |crc, &byte| crc.with(byte))
    }

    /// The CRC after one more byte.
    pub fn with(self, byte: u8) -> Self {
        let shift = |crc: u16, _| (crc << 1) ^ ((crc >> 15) * POLYNOMIAL);
        Self((0..8).fold(self.0 ^ u16::from(byte) << 8, shift))
    }

    /// The two bytes, in the order in which they are recorded.
    pub fn to_bytes(self) -> [u8; 2] {
        self.0.to_be_bytes()
    }

    /// The two bytes of a sound field, or two that fail the check: images do not say which
    /// wrong bytes a damaged field had.
    pub fn recorded(self, sound: bool) -> [u8; 2] {
        if sound { self } else { Self(!self.0) }.to_bytes()
    }
}
