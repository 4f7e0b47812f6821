//! From cells to sectors.

use serde_bytes::ByteBuf;

use super::{CELLS_PER_BYTE, SYNC_CELLS};
use crate::disk::recording::{DATA_MARK_WINDOW, DATA_MARKS, DELETED_MARKS, ID_MARKS, SYNCS};
use crate::disk::track::{CRC_BYTES, MAX_SECTORS};
use crate::disk::{Crc, DataField, Id, Sector, Track};

/// How far a sector may seem to move from one turn to the next, in bytes. It is less than the
/// smallest sector takes.
const DRIFT: u16 = 100;
/// The most readings that are kept of a sector that never reads right.
const MAX_READINGS: usize = 3;

/// A sector, and where its fields start among the cells.
pub(super) struct Found {
    pub sector: Sector,
    id_cell: usize,
    pub data_cell: Option<usize>,
}

/// Cells with no end: a field may run on past the index.
struct Circle<'a>(&'a [bool]);

impl Circle<'_> {
    fn from(&self, start: usize) -> impl Iterator<Item = bool> {
        let (before, after) = self.0.split_at(start % self.0.len());
        after.iter().chain(before).cycle().copied()
    }

    /// Where each field starts. One that was rewritten is out of step with its ID, so every cell is tried.
    fn field_starts(&self) -> Vec<usize> {
        const OPENING_CELLS: usize = Id::MARK_BYTES * CELLS_PER_BYTE;
        const THREE_SYNCS: u64 = SYNC_CELLS as u64 * 0x0001_0001_0001;
        let mut starts = Vec::new();
        let mut window = 0u64;
        let cells = self.from(0).take(self.0.len() + OPENING_CELLS - 1);
        for (index, cell) in cells.enumerate() {
            window = window << 1 | u64::from(cell);
            if window >> CELLS_PER_BYTE == THREE_SYNCS && window as u16 != SYNC_CELLS {
                starts.extend((index + 1).checked_sub(OPENING_CELLS));
            }
        }
        starts
    }

    /// The bytes after the syncs of the field that starts there: its mark, then its contents.
    fn bytes(&self, field: usize, count: usize) -> Vec<u8> {
        let mut bits = self.from(field + SYNCS * CELLS_PER_BYTE + 1).step_by(2);
        let mut byte = || (bits.by_ref().take(8)).fold(0, |byte, bit| byte << 1 | u8::from(bit));
        (0..count).map(|_| byte()).collect()
    }

    fn mark(&self, field: usize) -> u8 {
        self.bytes(field, 1)[0]
    }

    /// The contents of a field, and whether its CRC is right.
    fn field(&self, field: usize, length: usize) -> (Vec<u8>, bool) {
        let bytes = self.bytes(field, 1 + length + CRC_BYTES);
        let (contents, crc) = bytes[1..].split_at(length);
        let crc_ok = Crc::of_field(bytes[0], contents).to_bytes() == crc;
        (contents.to_vec(), crc_ok)
    }

    /// The sector whose ID starts at `id_cell`, given where the following fields start.
    fn sector(&self, id_cell: usize, later: impl Iterator<Item = usize>) -> Option<Found> {
        if !ID_MARKS.contains(&self.mark(id_cell)) {
            return None;
        }
        let (id, id_crc_ok) = self.field(id_cell, size_of::<Id>());
        let id = Id::from_bytes(id.try_into().ok()?);
        let id_end = id_cell + Id::FIELD_BYTES * CELLS_PER_BYTE;
        let too_late = id_end + (DATA_MARK_WINDOW - SYNCS) * CELLS_PER_BYTE;
        let data_cell = later
            .take_while(|&field| field < too_late)
            .find(|&field| field >= id_end && DATA_MARKS.contains(&self.mark(field)));
        let data = data_cell.map(|field| {
            let (bytes, crc_ok) = self.field(field, id.data_length());
            DataField {
                deleted: DELETED_MARKS.contains(&self.mark(field)),
                crc_ok,
                ..DataField::new(bytes)
            }
        });
        let sector = Sector {
            position: 0,
            id,
            id_crc_ok,
            data,
        };
        Some(Found {
            sector,
            id_cell,
            data_cell,
        })
    }
}

/// The sectors in some turns' worth of cells, in order.
pub(super) fn find_sectors(cells: &[bool], turns: usize) -> Vec<Found> {
    if cells.is_empty() {
        return Vec::new();
    }
    let circle = Circle(cells);
    let starts = circle.field_starts();
    let next_time_round = || starts.iter().map(|start| start + cells.len());
    let sector = |nth: usize| {
        let later = starts[nth + 1..].iter().copied().chain(next_time_round());
        circle.sector(starts[nth], later)
    };
    let sectors = (0..starts.len()).filter_map(sector);
    sectors.take(turns * MAX_SECTORS).collect()
}

/// The track that one turn of cells holds.
pub fn decode(cells: &[bool]) -> Track {
    decode_turns(cells, &[0])
}

/// The track that several turns hold, given the cell at which each starts. Each sector comes from a
/// turn in which it reads right; one that never does, and differs between turns, is weak.
pub fn decode_turns(cells: &[bool], turn_starts: &[usize]) -> Track {
    let mut sectors: Vec<Sector> = Vec::new();
    // Only those of earlier turns can be met again.
    let (mut turn, mut earlier) = (0, 0);
    for found in find_sectors(cells, turn_starts.len()) {
        while turn_starts
            .get(turn + 1)
            .is_some_and(|&start| start <= found.id_cell)
        {
            (turn, earlier) = (turn + 1, sectors.len());
        }
        let bytes_in = (found.id_cell - turn_starts[turn]) / CELLS_PER_BYTE;
        let sector = Sector {
            position: u16::try_from(bytes_in).unwrap_or(u16::MAX),
            ..found.sector
        };
        let same = |known: &Sector| {
            known.position.abs_diff(sector.position) < DRIFT
                && (known.id == sector.id || !known.id_crc_ok || !sector.id_crc_ok)
        };
        match sectors[..earlier].iter().position(same) {
            Some(known) => improve(&mut sectors[known], sector),
            None if sectors.len() < MAX_SECTORS => sectors.push(sector),
            None => {}
        }
    }
    sectors.sort_by_key(|sector| sector.position);
    // The image's own timing is not kept: some hold more bytes than a turn has time for.
    let as_found = Track {
        sectors,
        background: Vec::new(),
    };
    let gap_3 = as_found.gap_3();
    Track::lay_out(as_found.sectors, gap_3)
}

/// Takes what is better, or different, from another reading of a sector.
fn improve(known: &mut Sector, again: Sector) {
    let quality = |sector: &Sector| {
        (
            sector.id_crc_ok,
            sector.data.as_ref().map(|data| data.crc_ok),
        )
    };
    if quality(&again) > quality(known) {
        *known = again;
    } else if known.id == again.id
        && let (Some(data), Some(DataField { bytes, .. })) = (&mut known.data, again.data)
        && !data.crc_ok
        && data.other_readings.len() + 1 < MAX_READINGS
        && data.bytes != bytes
        && !data.other_readings.iter().any(|other| **other == bytes)
    {
        data.other_readings.push(ByteBuf::from(bytes));
    }
}
