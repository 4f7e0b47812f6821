//! Where the directory and the blocks lie in each format.

use std::ops::Range;

use super::BLOCK_BYTES;
use super::directory::ENTRY_BYTES;
use crate::disk::Format;
use crate::disk::format::SECTOR_BYTES;
use crate::disk::logical::Address;
use crate::disk::system::SYSTEM_SECTORS;

const SECTORS_PER_BLOCK: usize = BLOCK_BYTES / SECTOR_BYTES;

impl Format {
    /// The blocks that hold files. The directory has those before them.
    pub(super) fn file_blocks(self) -> Range<u16> {
        let directory = if self == Self::Single40 { 1 } else { 2 };
        let all = (self.capacity() / SECTOR_BYTES - SYSTEM_SECTORS) / SECTORS_PER_BLOCK;
        directory..all as u16
    }

    pub(super) fn sectors_of_block(self, block: u16) -> impl Iterator<Item = Address> {
        let first = SYSTEM_SECTORS + usize::from(block) * SECTORS_PER_BLOCK;
        (first..first + SECTORS_PER_BLOCK).map(move |index| Address::of(self, index))
    }

    pub(super) fn directory_sectors(self) -> impl Iterator<Item = Address> {
        (0..self.file_blocks().start).flat_map(move |block| self.sectors_of_block(block))
    }

    /// How many entries the directory has.
    pub(crate) fn directory_entries(self) -> usize {
        usize::from(self.file_blocks().start) * BLOCK_BYTES / ENTRY_BYTES
    }

    /// The most that one file can hold.
    pub(crate) fn room_for_files(self) -> usize {
        self.file_blocks().len() * BLOCK_BYTES
    }
}
