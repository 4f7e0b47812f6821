//! One side of one cylinder, as a list of the sectors that pass under the head.

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::Crc;

/// Bytes in one turn: 250 kbit/s MFM at 300 rpm.
pub const TRACK_BYTES: usize = 6250;
/// The most sectors that an image file can list for a track.
pub(super) const MAX_SECTORS: usize = 255;

pub(super) const ID_MARK: u8 = 0xFE;
pub(super) const DATA_MARK: u8 = 0xFB;
pub(super) const DELETED_MARK: u8 = 0xF8;
pub(super) const GAP_BYTE: u8 = 0x4E;
/// What a controller writes after the CRC, before it lets go of the track.
const CLOSING_BYTE: u8 = 0xFF;

/// Zeros before each mark, on which the data separator locks.
pub(super) const PREAMBLE_BYTES: usize = 12;
pub(super) const CRC_BYTES: usize = 2;
/// From the index to the first sector, as the Einstein's formatter leaves it.
const GAP_1: usize = 32;
/// Between sectors, as the Einstein's formatter leaves it.
pub(super) const USUAL_GAP_3: u8 = 44;

/// The four bytes by which a controller finds a sector. None of them need tell the truth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Id {
    pub track: u8,
    pub side: u8,
    pub sector: u8,
    pub size_code: u8,
}

impl Id {
    /// Three sync bytes and the mark, which open ID and data fields alike.
    pub const MARK_BYTES: usize = 4;
    /// The mark, the ID and its CRC.
    pub const FIELD_BYTES: usize = Self::MARK_BYTES + 4 + CRC_BYTES;
    /// The highest size code that a Western Digital controller knows; it ignores the bits above.
    pub(super) const MAX_SIZE_CODE: u8 = 3;

    pub(super) fn from_bytes([track, side, sector, size_code]: [u8; 4]) -> Self {
        Self {
            track,
            side,
            sector,
            size_code,
        }
    }

    pub(super) fn to_bytes(self) -> [u8; 4] {
        [self.track, self.side, self.sector, self.size_code]
    }

    /// How many bytes the controller transfers.
    pub fn data_length(self) -> usize {
        128 << (self.size_code & Self::MAX_SIZE_CODE)
    }
}

/// What a sector holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DataField {
    /// Bytes from the end of the ID field to the first byte of data.
    pub distance: u8,
    pub deleted: bool,
    pub crc_ok: bool,
    /// The data, which falls short of the ID's length if the next sector cuts it off.
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
    /// What else a weakly recorded sector may read as.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub other_readings: Vec<ByteBuf>,
    /// The CRC and gap that follow the data, where an image has kept them.
    #[serde(default, skip_serializing_if = "Vec::is_empty", with = "serde_bytes")]
    pub trailer: Vec<u8>,
    /// The emulator laid it over the disk's own data, and the guest has not written it since.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub overlaid: bool,
}

impl DataField {
    /// Where controllers put the data: after a gap of 22, the preamble and the mark.
    pub const USUAL_DISTANCE: u8 = 22 + (PREAMBLE_BYTES + Id::MARK_BYTES) as u8;

    /// A sound field.
    pub fn new(bytes: Vec<u8>) -> Self {
        Self {
            distance: Self::USUAL_DISTANCE,
            deleted: false,
            crc_ok: true,
            bytes,
            other_readings: Vec::new(),
            trailer: Vec::new(),
            overlaid: false,
        }
    }

    pub(super) fn mark(&self) -> u8 {
        if self.deleted {
            DELETED_MARK
        } else {
            DATA_MARK
        }
    }

    pub(super) fn crc(&self) -> Crc {
        Crc::of_field(self.mark(), &self.bytes)
    }

    /// Whether it is ordinary data that always reads without an error.
    pub(super) fn is_sound(&self) -> bool {
        self.crc_ok && !self.deleted && !self.is_weak()
    }

    /// Whether it may read differently each time.
    pub fn is_weak(&self) -> bool {
        !self.other_readings.is_empty()
    }
}

/// An ID field, and the data field that follows it if there is one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sector {
    /// Bytes from the index to the first sync byte of the ID field.
    pub position: u16,
    pub id: Id,
    pub id_crc_ok: bool,
    pub data: Option<DataField>,
}

impl Sector {
    /// A sound sector that has yet to be given its place on a track.
    pub fn new(id: Id, bytes: Vec<u8>) -> Self {
        Self {
            position: 0,
            id,
            id_crc_ok: true,
            data: Some(DataField::new(bytes)),
        }
    }

    /// Whether a controller that is looking for that track and sector stops here.
    pub fn answers_to(&self, track: u8, sector: u8) -> bool {
        self.id_crc_ok && self.id.track == track && self.id.sector == sector
    }

    /// The six bytes after the ID mark.
    pub fn id_field(&self) -> Vec<u8> {
        let id = self.id.to_bytes();
        [
            &id[..],
            &Crc::of_field(ID_MARK, &id).recorded(self.id_crc_ok),
        ]
        .concat()
    }

    /// The bytes that the controller gets when it reads this sector for the `nth` time.
    pub fn reading(&self, nth: usize) -> Option<Vec<u8>> {
        let data = self.data.as_ref()?;
        let mut bytes = match nth % (data.other_readings.len() + 1) {
            0 => data.bytes.clone(),
            other => data.other_readings[other - 1].to_vec(),
        };
        bytes.resize(self.id.data_length(), GAP_BYTE);
        Some(bytes)
    }

    /// Whether a controller that reads the two sectors cannot tell them apart.
    pub(super) fn reads_like(&self, other: &Self) -> bool {
        let same_data = match (&self.data, &other.data) {
            (Some(own), Some(data)) => {
                (own.deleted, own.crc_ok, &own.other_readings)
                    == (data.deleted, data.crc_ok, &data.other_readings)
                    && self.reading(0) == other.reading(0)
            }
            (own, data) => own == data,
        };
        (self.id, self.id_crc_ok) == (other.id, other.id_crc_ok) && same_data
    }

    /// Records a new data field. One that stops early leaves the rest as it was, and a bad CRC.
    pub fn write(&mut self, written: &[u8], deleted: bool) {
        let length = self.id.data_length();
        let mut bytes = self.reading(0).unwrap_or_else(|| vec![GAP_BYTE; length]);
        overlay(&mut bytes, written);
        let mut field = DataField {
            deleted,
            crc_ok: written.len() >= length,
            trailer: self.data.take().map(|old| old.trailer).unwrap_or_default(),
            ..DataField::new(bytes)
        };
        let [high, low] = field.crc().recorded(field.crc_ok);
        overlay(&mut field.trailer, &[high, low, CLOSING_BYTE]);
        self.data = Some(field);
    }

    /// Bytes of track that it takes up, without the gap that follows.
    fn footprint(&self) -> usize {
        let data = self.data.as_ref().map_or(0, |data| {
            usize::from(data.distance) + data.bytes.len() + CRC_BYTES
        });
        PREAMBLE_BYTES + Id::FIELD_BYTES + data
    }
}

/// Copies as much of `new` as fits over the start of `old`.
pub(super) fn overlay(old: &mut [u8], new: &[u8]) {
    let length = old.len().min(new.len());
    old[..length].copy_from_slice(&new[..length]);
}

/// The sectors of a track, in the order in which they pass. The default is unformatted.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Track {
    pub(super) sectors: Vec<Sector>,
    /// The whole turn as a guest formatted it, which shows between the sectors. Empty for a track
    /// from an image file, whose gaps hold the usual byte.
    #[serde(default, skip_serializing_if = "Vec::is_empty", with = "serde_bytes")]
    pub(super) background: Vec<u8>,
}

impl Track {
    /// Spaces the sectors round a track, `gap_3` apart if they fit.
    ///
    /// Images often declare a gap that no track has room for. It is the gap that gives way,
    /// because software that writes has no time to spare for faster bytes. Sectors that do not
    /// fit even without gaps overlap, as they do on copy-protected disks.
    pub fn lay_out(mut sectors: Vec<Sector>, gap_3: u8) -> Self {
        let room = TRACK_BYTES - GAP_1;
        let needed: usize = sectors.iter().map(Sector::footprint).sum();
        let gap = usize::from(gap_3).min(room.saturating_sub(needed) / sectors.len().max(1));
        // Overlapping sectors give up part of their data, never of their ID.
        let ids = sectors.len() * (PREAMBLE_BYTES + Id::FIELD_BYTES);
        let data_room = room.saturating_sub(ids);
        let mut start = GAP_1;
        for sector in &mut sectors {
            sector.position = (start + PREAMBLE_BYTES) as u16;
            let id = PREAMBLE_BYTES + Id::FIELD_BYTES;
            let data = sector.footprint() - id;
            start += id + gap + data * data_room / data_room.max(needed - ids);
        }
        Self {
            sectors,
            background: Vec::new(),
        }
    }

    /// The sectors, from the index onwards.
    pub fn sectors(&self) -> &[Sector] {
        &self.sectors
    }

    /// Whether the two have the same sectors in the same order, however they are spaced.
    pub(super) fn reads_like(&self, other: &Self) -> bool {
        let mut pairs = self.sectors.iter().zip(&other.sectors);
        self.sectors.len() == other.sectors.len() && pairs.all(|(own, other)| own.reads_like(other))
    }

    /// The gap after the first sector.
    pub(super) fn gap_3(&self) -> u8 {
        let [first, second, ..] = &self.sectors[..] else {
            return USUAL_GAP_3;
        };
        let pitch = usize::from(second.position.saturating_sub(first.position));
        u8::try_from(pitch.saturating_sub(first.footprint())).unwrap_or(u8::MAX)
    }

    pub(super) fn validate(&self) -> Result<(), &'static str> {
        let misplaced = |sector: &Sector| usize::from(sector.position) >= TRACK_BYTES;
        let overlong = |sector: &Sector| {
            let length = sector.data.as_ref().map_or(0, |data| data.bytes.len());
            length > sector.id.data_length()
        };
        if self.sectors.len() > MAX_SECTORS {
            Err("a track has too many sectors")
        } else if self.sectors.iter().any(misplaced) {
            Err("a sector lies beyond the end of its track")
        } else if self.sectors.iter().any(overlong) {
            Err("a sector holds more than its ID says")
        } else if ![0, TRACK_BYTES].contains(&self.background.len()) {
            Err("a track is not one turn long")
        } else {
            Ok(())
        }
    }
}
