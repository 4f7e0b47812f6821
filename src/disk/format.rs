//! The four ways in which an Einstein formats a disk.

use std::fmt;
use std::str::FromStr;

use super::track::USUAL_GAP_3;
use super::{Disk, Id, Sector, Track};

/// Sectors on one side of a cylinder. Side 0 numbers them 0 to 9, and side 1 10 to 19.
pub(super) const SECTORS_PER_TRACK: u8 = 10;
pub(super) const SECTOR_BYTES: usize = 512;
/// No 40-track drive steps this far.
pub(super) const BEYOND_40: u8 = 48;
const SIZE_CODE: u8 = 2;
/// What a freshly formatted sector is full of.
pub(super) const FILLER: u8 = 0xE5;

/// The order of sectors round a new track. A DOS needs longer than the gap between two sectors to
/// hand one over, so with neighbours in order it would wait a whole turn for each.
const INTERLEAVE: [u8; SECTORS_PER_TRACK as usize] = [0, 5, 1, 6, 2, 7, 3, 8, 4, 9];
/// How many places later each track starts than the one before: time for the head to step and settle.
const SKEW: usize = 3;

/// The number of tracks and sides on a disk.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// 40 tracks on one side: the built-in 3 inch drive.
    #[default]
    Single40,
    /// 40 tracks on each of two sides.
    Double40,
    /// 80 tracks on one side.
    Single80,
    /// 80 tracks on each of two sides.
    Double80,
}

impl Format {
    /// Every format, from the smallest to the largest.
    pub(crate) const ALL: [Self; 4] = [
        Self::Single40,
        Self::Double40,
        Self::Single80,
        Self::Double80,
    ];

    /// The format that a disk comes closest to. Spare tracks do not count, and nor does a
    /// second side that is blank or numbered as a disk of its own.
    pub(crate) fn of(disk: &Disk) -> Self {
        let formatted = || {
            disk.tracks()
                .filter(|(.., track)| !track.sectors().is_empty())
        };
        let eighty = formatted().any(|(cylinder, ..)| cylinder >= BEYOND_40);
        let on_side_1 = |sector: &Sector| sector.id.sector >= SECTORS_PER_TRACK;
        let double =
            formatted().any(|(_, side, track)| side == 1 && track.sectors().iter().any(on_side_1));
        match (eighty, double) {
            (false, false) => Self::Single40,
            (false, true) => Self::Double40,
            (true, false) => Self::Single80,
            (true, true) => Self::Double80,
        }
    }

    pub(crate) fn cylinders(self) -> u8 {
        match self {
            Self::Single40 | Self::Double40 => 40,
            Self::Single80 | Self::Double80 => 80,
        }
    }

    pub(crate) fn sides(self) -> u8 {
        match self {
            Self::Single40 | Self::Single80 => 1,
            Self::Double40 | Self::Double80 => 2,
        }
    }

    pub(super) fn sectors_per_cylinder(self) -> u8 {
        self.sides() * SECTORS_PER_TRACK
    }

    /// The bytes in all of its sectors.
    pub(super) fn capacity(self) -> usize {
        usize::from(self.cylinders()) * usize::from(self.sectors_per_cylinder()) * SECTOR_BYTES
    }

    /// A newly formatted disk, with no system and no files.
    pub(crate) fn blank_disk(self) -> Disk {
        self.disk_holding(&[])
    }

    /// A disk whose sectors, in the order of their numbers, hold `contents` and then filler.
    /// It has spare tracks if they are needed.
    pub(super) fn disk_holding(self, contents: &[u8]) -> Disk {
        let sector = |cylinder: u8, side: u8, number: u8| {
            let index = usize::from(cylinder) * usize::from(self.sectors_per_cylinder())
                + usize::from(number);
            let mut bytes = contents
                .chunks(SECTOR_BYTES)
                .nth(index)
                .unwrap_or_default()
                .to_vec();
            bytes.resize(SECTOR_BYTES, FILLER);
            Sector::new(
                Id {
                    track: cylinder,
                    side,
                    sector: number,
                    size_code: SIZE_CODE,
                },
                bytes,
            )
        };
        let track = |cylinder: u8, side: u8| {
            let mut sectors =
                INTERLEAVE.map(|number| sector(cylinder, side, side * SECTORS_PER_TRACK + number));
            sectors.rotate_right(usize::from(cylinder) * SKEW % INTERLEAVE.len());
            Track::lay_out(sectors.into(), USUAL_GAP_3)
        };
        let needed = contents
            .len()
            .div_ceil(usize::from(self.sectors_per_cylinder()) * SECTOR_BYTES);
        let cylinders = needed.clamp(self.cylinders().into(), Disk::MAX_CYLINDERS.into());
        let tracks = (0..cylinders as u8)
            .flat_map(|cylinder| (0..self.sides()).map(move |side| track(cylinder, side)));
        Disk::new(self.sides(), tracks)
    }
}

/// Tracks by sides: `40x1`.
impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.cylinders(), self.sides())
    }
}

/// A word that names no format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a format is tracks by sides: 40x1, 40x2, 80x1 or 80x2")]
pub struct UnknownFormat;

impl FromStr for Format {
    type Err = UnknownFormat;

    fn from_str(text: &str) -> Result<Self, UnknownFormat> {
        let named = |format: &Self| format.to_string().eq_ignore_ascii_case(text.trim());
        Self::ALL.into_iter().find(named).ok_or(UnknownFormat)
    }
}
