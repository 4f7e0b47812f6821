//! Disk image files: extended DSK, standard DSK, and raw dumps of the sectors.
//!
//! A [`Disk`] describes only the medium. Whatever else a file holds, such as its creator's name,
//! survives because [`update`] works from the file's old bytes.

mod dsk;
mod raw;

use std::fmt;

use super::{Disk, Format};
use dsk::Dialect;

/// A way of storing a disk in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageKind {
    /// The DSK format that can hold any disk.
    Extended,
    /// The older DSK format, in which all tracks take the same room.
    Standard,
    /// The sectors' data and nothing else.
    Raw,
}

impl fmt::Display for ImageKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Extended => "extended DSK",
            Self::Standard => "standard DSK",
            Self::Raw => "raw sectors",
        })
    }
}

/// Why some bytes are not a disk.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ImageError {
    #[error("the file is empty")]
    Empty,
    #[error(
        "not a disk image: it has no DSK signature, and {0} bytes is not the size of a raw disk"
    )]
    Unrecognised(usize),
    #[error(
        "a raw disk of this size has 40 tracks on two sides or 80 on one: give --format 40x2 or --format 80x1"
    )]
    AmbiguousRaw,
    #[error("the DSK image ends inside its header")]
    NoHeader,
    #[error("the DSK image says that the disk has {0} sides")]
    Sides(u8),
    #[error("the DSK image holds no whole track")]
    NoTrack,
}

/// Something wrong with an image that can be used all the same.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ImageWarning {
    #[error("only {whole} of its {declared} tracks are whole; the rest count as unformatted")]
    Truncated { whole: usize, declared: usize },
    #[error("{0} of its tracks have a damaged header and count as unformatted")]
    DamagedTracks(usize),
}

/// A disk that a kind of image is too simple for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("track {cylinder}, side {side} is irregular and cannot be stored as {kind}")]
pub struct Unrepresentable {
    kind: ImageKind,
    cylinder: u8,
    side: u8,
}

/// A disk, and what was learnt in reading it.
#[derive(Clone, Debug)]
pub struct Loaded {
    pub disk: Disk,
    pub kind: ImageKind,
    /// The program that made the image, in its own bytes. Raw images name none.
    pub creator: Vec<u8>,
    pub warnings: Vec<ImageWarning>,
}

/// Whether the bytes begin as a DSK image does.
pub fn has_signature(bytes: &[u8]) -> bool {
    Dialect::of(bytes).is_some()
}

/// Whether a raw dump of some format has this many bytes.
pub fn is_raw_size(size: usize) -> bool {
    Format::ALL.iter().any(|format| format.capacity() == size)
}

/// Reads an image. `raw_format` settles the one size of raw dump that two formats share.
pub fn load(bytes: &[u8], raw_format: Option<Format>) -> Result<Loaded, ImageError> {
    match Dialect::of(bytes) {
        Some(dialect) => dsk::load(bytes, dialect),
        None if bytes.is_empty() => Err(ImageError::Empty),
        None => raw::load(bytes, raw_format),
    }
}

/// Makes a new extended DSK image, which no disk is too odd for.
pub fn save(disk: &Disk) -> Vec<u8> {
    dsk::save_extended(disk, None)
}

/// Makes a new image of a chosen kind.
pub fn save_as(disk: &Disk, kind: ImageKind) -> Result<Vec<u8>, Unrepresentable> {
    match kind {
        ImageKind::Extended => Ok(save(disk)),
        ImageKind::Standard => dsk::save_standard(disk, None),
        ImageKind::Raw => raw::save(disk),
    }
}

/// Makes the image `original` hold `disk`, changing as little as possible. A standard DSK becomes
/// an extended one if it must; only a raw dump can fail.
pub fn update(original: &[u8], disk: &Disk) -> Result<Vec<u8>, Unrepresentable> {
    match Dialect::of(original) {
        Some(dialect) => Ok(dsk::update(original, dialect, disk)),
        None => raw::save(disk),
    }
}

#[cfg(test)]
mod tests;
