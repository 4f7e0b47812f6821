//! A track as one turn of bytes: what formatting lays down, and what reading a whole track sees.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::track::{CRC_BYTES, GAP_BYTE, ID_MARK, MAX_SECTORS, PREAMBLE_BYTES, overlay};
use super::{Crc, DataField, Id, Sector, TRACK_BYTES, Track};

/// Recorded with a clock pulse missing, three of these announce a field.
const SYNC: u8 = 0xA1;
pub(super) const SYNCS: usize = 3;

// The controller ignores the low bits of a mark.
pub(super) const ID_MARKS: RangeInclusive<u8> = 0xFC..=0xFF;
pub(super) const DATA_MARKS: RangeInclusive<u8> = 0xF8..=0xFB;
pub(super) const DELETED_MARKS: RangeInclusive<u8> = 0xF8..=0xF9;

/// A data mark belongs to an ID if it comes within this many bytes (WD177x data sheet).
pub(super) const DATA_MARK_WINDOW: usize = 43;

/// The bytes written so far, from the index onwards, by a controller that is formatting a track.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recording {
    #[serde(with = "serde_bytes")]
    bytes: Vec<u8>,
    /// Which of the bytes are sync bytes, in ascending order.
    syncs: Vec<u16>,
}

impl Recording {
    /// Adds an ordinary byte.
    pub fn push(&mut self, byte: u8) {
        self.bytes.push(byte);
    }

    /// Adds a sync byte.
    pub fn push_sync(&mut self) {
        self.syncs.push(self.bytes.len() as u16);
        self.bytes.push(SYNC);
    }

    /// Whether it has come round to the index.
    pub fn is_complete(&self) -> bool {
        self.bytes.len() >= TRACK_BYTES
    }

    /// Where each field starts: the last three sync bytes of a run.
    fn field_starts(&self) -> Vec<usize> {
        self.syncs
            .chunk_by(|&first, &second| first.checked_add(1) == Some(second))
            .filter_map(|run| Some(usize::from(run[run.len().checked_sub(SYNCS)?])))
            .filter(|&start| start < TRACK_BYTES)
            .collect()
    }
}

/// One turn of bytes, with no end: a field may run on past the index.
struct Turn(Vec<u8>);

impl Turn {
    fn read(&self, start: usize, length: usize) -> Vec<u8> {
        (start..start + length)
            .map(|at| self.0[at % TRACK_BYTES])
            .collect()
    }

    fn write(&mut self, start: usize, bytes: &[u8]) {
        for (at, &byte) in (start..).zip(bytes) {
            self.0[at % TRACK_BYTES] = byte;
        }
    }

    fn mark(&self, field: usize) -> u8 {
        self.0[(field + SYNCS) % TRACK_BYTES]
    }

    /// The contents of the field that starts there, and whether its CRC is right.
    fn field(&self, field: usize, length: usize) -> (Vec<u8>, bool) {
        let start = field + Id::MARK_BYTES;
        let contents = self.read(start, length);
        let crc = Crc::of_field(self.mark(field), &contents).to_bytes();
        (contents, self.read(start + length, CRC_BYTES) == crc)
    }

    /// Writes the preamble and mark of a field whose contents begin at `start`, then those.
    fn write_field(&mut self, start: usize, mark: u8, contents: &[u8]) {
        let opening = [&[0; PREAMBLE_BYTES][..], &[SYNC; SYNCS], &[mark]].concat();
        self.write(start + TRACK_BYTES - opening.len(), &opening);
        self.write(start, contents);
    }

    /// The sector whose ID field starts at `position`, given where the later fields start.
    fn sector(&self, position: usize, later_fields: &[usize]) -> Option<Sector> {
        if !ID_MARKS.contains(&self.mark(position)) {
            return None;
        }
        let (id, id_crc_ok) = self.field(position, size_of::<Id>());
        let id = Id::from_bytes(id.try_into().ok()?);
        let id_end = position + Id::FIELD_BYTES;
        let in_time = id_end..id_end + DATA_MARK_WINDOW - SYNCS;
        let data = later_fields
            .iter()
            .find(|&field| in_time.contains(field) && DATA_MARKS.contains(&self.mark(*field)))
            .map(|&field| {
                let (bytes, crc_ok) = self.field(field, id.data_length());
                DataField {
                    distance: (field + Id::MARK_BYTES - id_end) as u8,
                    deleted: DELETED_MARKS.contains(&self.mark(field)),
                    crc_ok,
                    ..DataField::new(bytes)
                }
            });
        Some(Sector {
            position: position as u16,
            id,
            id_crc_ok,
            data,
        })
    }
}

impl Track {
    /// Every byte from index to index.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut turn = Turn(self.background.clone());
        turn.0.resize(TRACK_BYTES, GAP_BYTE);
        for sector in &self.sectors {
            if let Some(data) = &sector.data {
                let id_end = usize::from(sector.position) + Id::FIELD_BYTES;
                let start = id_end + usize::from(data.distance);
                turn.write_field(start, data.mark(), &data.bytes);
                let end = start + data.bytes.len();
                turn.write(end, &data.crc().recorded(data.crc_ok));
                turn.write(
                    end,
                    &data.trailer[..data.trailer.len().min(TRACK_BYTES - end % TRACK_BYTES)],
                );
            }
        }
        // IDs go last: where sectors overlap, they lie inside another's data.
        for sector in &self.sectors {
            let start = usize::from(sector.position) + Id::MARK_BYTES;
            turn.write_field(start, ID_MARK, &sector.id_field());
        }
        turn.0
    }

    /// This track once `recording` is written over it. Sectors that it does not reach survive.
    pub(super) fn overwritten(&self, recording: &Recording) -> Self {
        let mut turn = Turn(self.to_bytes());
        overlay(&mut turn.0, &recording.bytes);
        let fields = recording.field_starts();
        let written = (0..fields.len()).filter_map(|n| turn.sector(fields[n], &fields[n + 1..]));
        let spared = self
            .sectors
            .iter()
            .filter(|sector| usize::from(sector.position) >= recording.bytes.len());
        let sectors = written.chain(spared.cloned()).take(MAX_SECTORS).collect();
        Self {
            sectors,
            background: turn.0,
        }
    }
}
