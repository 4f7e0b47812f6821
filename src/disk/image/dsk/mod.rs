//! The DSK formats: a header, then a block for each track, then perhaps other data.

mod block;
mod entry;
mod offsets;
mod write;

use std::ops::Range;

use super::{ImageError, ImageKind, ImageWarning, Loaded, le_u16, one_or_two_sides};
use crate::disk::{Disk, Track};
use block::Block;
pub use write::{save_extended, save_standard, update};

/// Headers and extended blocks take a whole number of these.
const PAGE: usize = 256;

// The disk header.
pub(super) const CREATOR: Range<usize> = 0x22..0x30;
const CYLINDERS: usize = 0x30;
const SIDES: usize = 0x31;
/// Standard only: the length of every block.
const BLOCK_LENGTH: Range<usize> = 0x32..0x34;
/// Extended only: the length of each block, in pages.
const BLOCK_PAGES: usize = 0x34;

/// Some tools keep flags in the top bit of the number of sides.
const SIDES_MASK: u8 = 0x7F;
/// Tools disagree about the rest of the signature.
const SIGNATURE_MATCHED: usize = 8;

/// Which of the two DSK formats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Standard,
    Extended,
}

impl Dialect {
    pub fn of(image: &[u8]) -> Option<Self> {
        let start = image.get(..SIGNATURE_MATCHED)?;
        [Self::Standard, Self::Extended]
            .into_iter()
            .find(|dialect| dialect.signature()[..SIGNATURE_MATCHED].eq_ignore_ascii_case(start))
    }

    pub fn kind(self) -> ImageKind {
        match self {
            Self::Standard => ImageKind::Standard,
            Self::Extended => ImageKind::Extended,
        }
    }

    fn signature(self) -> &'static [u8] {
        match self {
            Self::Standard => b"MV - CPCEMU Disk-File\r\nDisk-Info\r\n",
            Self::Extended => b"EXTENDED CPC DSK File\r\nDisk-Info\r\n",
        }
    }
}

/// An image, cut into its parts.
pub struct Image<'a> {
    dialect: Dialect,
    header: &'a [u8],
    sides: u8,
    /// How many blocks the header promises.
    declared: usize,
    /// The whole blocks. An unformatted track may have an empty one.
    blocks: Vec<&'a [u8]>,
    /// Everything after them.
    trailing: &'a [u8],
}

impl<'a> Image<'a> {
    fn split(bytes: &'a [u8], dialect: Dialect) -> Result<Self, ImageError> {
        let (header, mut rest) = bytes
            .split_at_checked(PAGE)
            .ok_or(ImageError::NoHeader(dialect.kind()))?;
        let sides = one_or_two_sides(dialect.kind(), (header[SIDES] & SIDES_MASK).into())?;
        let mut image = Self {
            dialect,
            header,
            sides,
            declared: usize::from(header[CYLINDERS]) * usize::from(sides),
            blocks: Vec::new(),
            trailing: &[],
        };
        while image.blocks.len() < image.reachable()
            && let Some((block, after)) =
                rest.split_at_checked(image.block_length(image.blocks.len()))
        {
            image.blocks.push(block);
            rest = after;
        }
        image.trailing = rest;
        Ok(image)
    }

    /// How many of the declared blocks a drive could reach.
    fn reachable(&self) -> usize {
        self.declared
            .min(usize::from(Disk::MAX_CYLINDERS) * usize::from(self.sides))
    }

    fn block_length(&self, index: usize) -> usize {
        match self.dialect {
            Dialect::Standard => le_u16(&self.header[BLOCK_LENGTH]),
            Dialect::Extended => usize::from(self.header[BLOCK_PAGES + index]) * PAGE,
        }
    }

    fn is_truncated(&self) -> bool {
        self.blocks.len() < self.declared
    }

    fn block(&self, index: usize) -> Option<Block<'a>> {
        Block::parse(self.blocks.get(index)?, self.dialect)
    }

    fn track(&self, index: usize) -> Track {
        self.block(index)
            .map(|block| block.to_track())
            .unwrap_or_default()
    }
}

pub fn load(bytes: &[u8], dialect: Dialect) -> Result<Loaded, ImageError> {
    let image = Image::split(bytes, dialect)?;
    let stored = image
        .blocks
        .iter()
        .filter(|block| !block.is_empty())
        .count();
    let sound = (0..image.blocks.len())
        .filter_map(|index| image.block(index))
        .count();

    let mut warnings = Vec::new();
    if image.is_truncated() {
        warnings.push(ImageWarning::Truncated {
            whole: image.blocks.len(),
            declared: image.declared,
        });
    }
    if sound < stored {
        warnings.push(ImageWarning::DamagedTracks(stored - sound));
    }
    // An extended image that stores nothing is a disk that was never formatted.
    let blank = dialect == Dialect::Extended && image.declared > 0 && warnings.is_empty();
    if sound == 0 && !blank {
        return Err(ImageError::NoTrack(dialect.kind()));
    }

    Ok(Loaded {
        disk: Disk::new(
            image.sides,
            (0..image.reachable()).map(|index| image.track(index)),
        ),
        kind: dialect.kind(),
        double_stepped: false,
        creator: image.header[CREATOR]
            .iter()
            .copied()
            .take_while(|&byte| byte != 0)
            .collect(),
        warnings,
    })
}
