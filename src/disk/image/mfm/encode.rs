//! From sectors to cells.

use super::decode::find_sectors;
use super::{CELLS_PER_BYTE, SYNC_CELLS, decode};
use crate::disk::recording::SYNCS;
use crate::disk::track::GAP_BYTE;
use crate::disk::{Id, TRACK_BYTES, Track};

/// Writes cells from some place on, round and round.
struct Writer<'a> {
    cells: &'a mut [bool],
    at: usize,
}

impl Writer<'_> {
    fn cell(&mut self, cell: bool) {
        self.cells[self.at % self.cells.len()] = cell;
        self.at += 1;
    }

    /// The clock cell before a bit: it has a pulse only between two zeros.
    fn clock(&mut self, bit: bool) {
        let length = self.cells.len();
        self.cell(!bit && !self.cells[(self.at + length - 1) % length]);
    }

    fn bytes(&mut self, bytes: &[u8]) {
        for byte in bytes {
            for bit in (0..8).rev().map(|place| byte >> place & 1 == 1) {
                self.clock(bit);
                self.cell(bit);
            }
        }
    }

    fn syncs(&mut self) {
        for _ in 0..SYNCS {
            for place in (0..CELLS_PER_BYTE).rev() {
                self.cell(SYNC_CELLS >> place & 1 == 1);
            }
        }
    }
}

/// A whole turn of `length` cells, which should be about [`TRACK_CELLS`](super::TRACK_CELLS).
pub fn encode(track: &Track, length: usize) -> Vec<bool> {
    // What a DSK image stores after a sector's data need not even be its CRC.
    let mut track = track.clone();
    for data in track
        .sectors
        .iter_mut()
        .filter_map(|sector| sector.data.as_mut())
    {
        data.trailer.clear();
    }
    let mut bytes = track.to_bytes();
    bytes.resize(length.div_ceil(CELLS_PER_BYTE).max(TRACK_BYTES), GAP_BYTE);

    let mut cells = vec![false; bytes.len() * CELLS_PER_BYTE];
    let mut writer = Writer {
        cells: &mut cells,
        at: 0,
    };
    writer.bytes(&bytes);
    for sector in track.sectors() {
        let id = usize::from(sector.position);
        let data = (sector.data.as_ref())
            .map(|data| id + Id::FIELD_BYTES + usize::from(data.distance) - Id::MARK_BYTES);
        for field in [id].into_iter().chain(data) {
            writer.at = field * CELLS_PER_BYTE;
            writer.syncs();
        }
    }
    cells.truncate(length);
    cells
}

/// The cells of `old` with only its changed data fields recorded anew, as a controller would.
/// `None` if that does not make them hold `new`, as when the track has been formatted.
pub fn patch(cells: &[bool], old: &Track, new: &Track) -> Option<Vec<bool>> {
    let found = find_sectors(cells, 1);
    if [old, new].map(|track| track.sectors().len()) != [found.len(); 2] {
        return None;
    }
    let mut patched = cells.to_vec();
    let mut expected = decode(cells);
    for (nth, (old, new)) in old.sectors().iter().zip(new.sectors()).enumerate() {
        if old.reads_like(new) {
            continue;
        }
        let data = new.data.as_ref()?;
        let mut writer = Writer {
            cells: &mut patched,
            at: found[nth].data_cell?,
        };
        writer.syncs();
        writer.bytes(&[data.mark()]);
        writer.bytes(&data.bytes);
        writer.bytes(&data.crc().recorded(data.crc_ok));
        writer.clock(writer.cells[(writer.at + 1) % cells.len()]);
        expected.sectors[nth] = new.clone();
    }
    decode(&patched).reads_like(&expected).then_some(patched)
}
