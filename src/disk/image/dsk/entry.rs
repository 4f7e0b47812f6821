//! One sector of a DSK image.
//!
//! The format was made for the µPD765, and describes damage by that controller's two status
//! bytes. What they mean for a WD1770 is reasoned from its data sheet.

use serde_bytes::ByteBuf;

use super::{Dialect, le_u16};
use crate::disk::track::CRC_BYTES;
use crate::disk::{DataField, Id, Sector};

/// The length of a sector's line in the track header.
pub const INFO_BYTES: usize = 8;
const ST1: usize = 4;
const ST2: usize = 5;
const STORED_LENGTH: usize = 6;

const ST1_MISSING_MARK: u8 = 0x01;
const ST1_NO_DATA: u8 = 0x04;
const ST1_CRC_ERROR: u8 = 0x20;
const ST2_MISSING_DATA_MARK: u8 = 0x01;
const ST2_DATA_CRC_ERROR: u8 = 0x20;
const ST2_DELETED: u8 = 0x40;
const ST1_UNDERSTOOD: u8 = ST1_MISSING_MARK | ST1_NO_DATA | ST1_CRC_ERROR;
const ST2_UNDERSTOOD: u8 = ST2_MISSING_DATA_MARK | ST2_DATA_CRC_ERROR | ST2_DELETED;

/// The bytes that a size code means to a µPD765, which stops at 32 KiB.
pub fn nominal_length(size_code: u8) -> usize {
    128 << size_code.min(8)
}

/// A sector's line in the track header, and its stored bytes.
#[derive(Clone)]
pub struct Entry {
    pub info: [u8; INFO_BYTES],
    pub stored: Vec<u8>,
}

impl Entry {
    pub fn stored_length(info: &[u8]) -> usize {
        le_u16(&info[STORED_LENGTH..])
    }

    pub fn set_stored_length(&mut self) {
        self.info[STORED_LENGTH..].copy_from_slice(&(self.stored.len() as u16).to_le_bytes());
    }

    pub fn id(&self) -> Id {
        let [track, side, sector, size_code, ..] = self.info;
        Id::from_bytes([track, side, sector, size_code])
    }

    pub fn to_sector(&self, dialect: Dialect) -> Sector {
        let (st1, st2) = (self.info[ST1], self.info[ST2]);
        // Some tools flag "no data" on a sector that they went on to read.
        let has_data =
            (st1 & ST1_NO_DATA == 0 || !self.stored.is_empty()) && st2 & ST2_MISSING_DATA_MARK == 0;
        Sector {
            position: 0,
            id: self.id(),
            id_crc_ok: st1 & ST1_CRC_ERROR == 0 || st2 & ST2_DATA_CRC_ERROR != 0,
            data: has_data.then(|| self.data_field(dialect)),
        }
    }

    fn data_field(&self, dialect: Dialect) -> DataField {
        let id = self.id();
        let length = id.data_length();
        let stored = match dialect {
            // A small sector's share of the block is padded.
            Dialect::Standard => {
                &self.stored[..self.stored.len().min(nominal_length(id.size_code))]
            }
            Dialect::Extended => &self.stored,
        };
        let (bytes, excess) = stored.split_at(stored.len().min(length));
        let mut field = DataField {
            deleted: self.info[ST2] & ST2_DELETED != 0,
            crc_ok: self.info[ST2] & ST2_DATA_CRC_ERROR == 0 && bytes.len() == length,
            ..DataField::new(bytes.to_vec())
        };
        if id.size_code > Id::MAX_SIZE_CODE {
            // The WD1770 stops sooner than the µPD765 did, and takes the next bytes for the CRC.
            if let Some(crc) = excess.get(..CRC_BYTES) {
                field.crc_ok = crc == field.crc().to_bytes();
            }
            field.trailer = excess.to_vec();
        } else if !field.crc_ok && excess.len().is_multiple_of(length) {
            // Data that differs from one reading to the next cannot have a good CRC.
            field.other_readings = excess.chunks(length).map(ByteBuf::from).collect();
        } else {
            field.trailer = excess.to_vec();
        }
        field
    }

    /// The entry for a sector, keeping whatever status bits of `old` mean nothing to us.
    pub fn from_sector(sector: &Sector, old: Option<&Entry>) -> Self {
        let mut info = old.map_or([0; INFO_BYTES], |old| old.info);
        info[..ST1].copy_from_slice(&sector.id.to_bytes());
        let (st1, st2) = status(sector);
        info[ST1] = info[ST1] & !ST1_UNDERSTOOD | st1;
        info[ST2] = info[ST2] & !ST2_UNDERSTOOD | st2;

        let mut stored = Vec::new();
        if let Some(data) = &sector.data {
            stored.extend(&data.bytes);
            stored.extend(data.other_readings.iter().flatten());
            stored.extend(&data.trailer);
        }
        Self { info, stored }
    }
}

/// What a µPD765 would report after reading the sector.
fn status(sector: &Sector) -> (u8, u8) {
    let (mut st1, mut st2) = (0, 0);
    match &sector.data {
        None => (st1, st2) = (ST1_MISSING_MARK, ST2_MISSING_DATA_MARK),
        Some(data) if data.deleted => st2 = ST2_DELETED,
        Some(_) => {}
    }
    if !sector.id_crc_ok {
        st1 |= ST1_CRC_ERROR;
    } else if sector.data.as_ref().is_some_and(|data| !data.crc_ok) {
        st1 |= ST1_CRC_ERROR;
        st2 |= ST2_DATA_CRC_ERROR;
    }
    (st1, st2)
}
