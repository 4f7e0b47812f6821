//! What can be wrong with an image, or with a disk for an image.

use super::{Foreign, ImageKind};

/// Why some bytes are not a disk.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ImageError {
    #[error("the file is empty")]
    Empty,
    #[error(
        "not a disk image: it has no DSK, HFE, MFI, SCP or IMD signature, and its {0} bytes are not a raw disk"
    )]
    Unrecognised(usize),
    #[error(transparent)]
    Foreign(#[from] Foreign),
    #[error(
        "a raw disk of this size has 40 tracks on two sides or 80 on one: give --format 40x2 or --format 80x1"
    )]
    AmbiguousRaw,
    #[error(
        "the size of this raw disk does not tell its format: give --format 40x1, 40x2, 80x1 or 80x2"
    )]
    ShortRaw,
    #[error("the {0} image ends inside its header")]
    NoHeader(ImageKind),
    #[error("the {0} image says that the disk has {1} sides")]
    Sides(ImageKind, usize),
    #[error("the {0} image holds no whole track")]
    NoTrack(ImageKind),
    #[error("the {0} image is damaged: its tracks overlap")]
    Overlapping(ImageKind),
    #[error("the SCP image has samples of {0} bits, and only those of 16 are read")]
    SampleWidth(u8),
}

/// Something wrong with an image that can be used all the same.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ImageWarning {
    #[error("only {whole} of its {declared} tracks are whole; the rest count as unformatted")]
    Truncated { whole: usize, declared: usize },
    #[error("{0} of its tracks have a damaged header and count as unformatted")]
    DamagedTracks(usize),
    #[error("it is damaged or cut short after {0} tracks; the rest count as unformatted")]
    DamagedEnd(usize),
    #[error("it holds no double-density sectors: the disk is blank, or another computer's")]
    NoSectors,
}

/// A disk that a kind of image is too simple for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("track {cylinder}, side {side} is irregular and cannot be stored as {kind}")]
pub struct Unrepresentable {
    pub(super) kind: ImageKind,
    pub(super) cylinder: u8,
    pub(super) side: u8,
}

/// Why an image cannot take a changed disk.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SaveError {
    #[error(transparent)]
    Unrepresentable(#[from] Unrepresentable),
    #[error("an SCP capture is never changed")]
    Capture,
    #[error("the older kind of MFI image is never changed")]
    OldMfi,
    #[error("the image is too damaged to be changed")]
    Damaged,
}
