//! One track of a DSK image: a header that lists the sectors, then their bytes.

use super::entry::{Entry, INFO_BYTES, nominal_length};
use super::{Dialect, PAGE};
use crate::disk::format::FILLER;
use crate::disk::track::{USUAL_GAP_3, overlay};
use crate::disk::{Sector, Track};

const SIGNATURE: &[u8] = b"Track-Info";
const CYLINDER: usize = 0x10;
const SIDE: usize = 0x11;
const DATA_RATE: usize = 0x12;
const RECORDING_MODE: usize = 0x13;
const SIZE_CODE: usize = 0x14;
const SECTOR_COUNT: usize = 0x15;
const GAP_3: usize = 0x16;
const FILLER_BYTE: usize = 0x17;
const SECTOR_LIST: usize = 0x18;

const DOUBLE_DENSITY: u8 = 1;
const MFM: u8 = 2;

/// The longest block that either dialect can describe.
const MAX_LENGTH: usize = u8::MAX as usize * PAGE;

fn header_length(sectors: usize) -> usize {
    (SECTOR_LIST + sectors * INFO_BYTES).next_multiple_of(PAGE)
}

/// A track's block, cut into its parts.
pub struct Block<'a> {
    dialect: Dialect,
    header: Vec<u8>,
    entries: Vec<Entry>,
    /// What follows the last sector.
    padding: &'a [u8],
}

impl<'a> Block<'a> {
    /// `None` if the header is damaged or missing.
    pub fn parse(bytes: &'a [u8], dialect: Dialect) -> Option<Self> {
        if !bytes
            .get(..SIGNATURE.len())?
            .eq_ignore_ascii_case(SIGNATURE)
        {
            return None;
        }
        let count = usize::from(*bytes.get(SECTOR_COUNT)?);
        let (header, mut rest) = bytes.split_at_checked(header_length(count))?;
        let list = &header[SECTOR_LIST..].as_chunks::<INFO_BYTES>().0[..count];
        // Early writers of extended images left the lengths out, as in a standard one.
        let has_lengths =
            dialect == Dialect::Extended && list.iter().any(|info| Entry::stored_length(info) != 0);
        let entries = list.iter().map(|&info| {
            let length = if has_lengths {
                Entry::stored_length(&info)
            } else {
                nominal_length(header[SIZE_CODE])
            };
            let stored;
            (stored, rest) = rest.split_at(length.min(rest.len()));
            Entry {
                info,
                stored: stored.to_vec(),
            }
        });
        Some(Self {
            dialect,
            header: header.to_vec(),
            entries: entries.collect(),
            padding: rest,
        })
    }

    pub fn to_track(&self) -> Track {
        let sectors = self
            .entries
            .iter()
            .map(|entry| entry.to_sector(self.dialect))
            .collect();
        let declared = Some(self.header[GAP_3]).filter(|&gap| gap != 0);
        Track::lay_out(sectors, declared.unwrap_or(USUAL_GAP_3))
    }

    /// The block for a track, with all that is still true of the block that held it before.
    pub fn new(track: &Track, cylinder: u8, side: u8, dialect: Dialect, old: Option<Self>) -> Self {
        match old.filter(|old| old.lists_the_sectors_of(track)) {
            Some(old) => old.updated(track, dialect),
            None => Self::fresh(track, cylinder, side, dialect),
        }
    }

    pub fn lists_the_sectors_of(&self, track: &Track) -> bool {
        self.entries
            .iter()
            .map(Entry::id)
            .eq(track.sectors().iter().map(|sector| sector.id))
    }

    fn fresh(track: &Track, cylinder: u8, side: u8, dialect: Dialect) -> Self {
        let sectors = track.sectors();
        let mut header = vec![0; header_length(sectors.len())];
        overlay(&mut header, &[SIGNATURE, b"\r\n"].concat());
        header[CYLINDER] = cylinder;
        header[SIDE] = side;
        header[DATA_RATE] = DOUBLE_DENSITY;
        header[RECORDING_MODE] = MFM;
        header[SIZE_CODE] = sectors
            .iter()
            .map(|sector| sector.id.size_code)
            .max()
            .unwrap_or(0);
        header[SECTOR_COUNT] = sectors.len() as u8;
        header[GAP_3] = track.gap_3();
        header[FILLER_BYTE] = FILLER;
        let entries = sectors
            .iter()
            .map(|sector| Entry::from_sector(sector, None))
            .collect();
        Self {
            dialect,
            header,
            entries,
            padding: &[],
        }
    }

    fn updated(mut self, track: &Track, dialect: Dialect) -> Self {
        let both_standard = [self.dialect, dialect] == [Dialect::Standard; 2];
        for (entry, sector) in self.entries.iter_mut().zip(track.sectors()) {
            let was = Sector {
                position: sector.position,
                ..entry.to_sector(self.dialect)
            };
            if was == *sector && self.dialect == dialect {
                continue;
            }
            let mut new = Entry::from_sector(sector, Some(entry));
            if both_standard {
                new.stored
                    .extend(entry.stored.iter().skip(new.stored.len()));
            }
            *entry = new;
        }
        if self.dialect != dialect {
            self.padding = &[];
        }
        Self { dialect, ..self }
    }

    /// The bytes of an extended block.
    pub fn into_extended(mut self) -> Vec<u8> {
        // Only sectors that overlap many times over can hold this much; they lose their ends.
        let room = MAX_LENGTH - self.header.len();
        if self
            .entries
            .iter()
            .map(|entry| entry.stored.len())
            .sum::<usize>()
            > room
        {
            let share = room / self.entries.len();
            self.entries
                .iter_mut()
                .for_each(|entry| entry.stored.truncate(share));
        }
        self.entries.iter_mut().for_each(Entry::set_stored_length);
        let mut bytes = self.assemble();
        bytes.resize(bytes.len().next_multiple_of(PAGE).min(MAX_LENGTH), 0);
        bytes
    }

    /// The bytes of a standard block, if one would read back with the sectors of `track`.
    pub fn into_standard(mut self, track: &Track) -> Option<Vec<u8>> {
        let share = nominal_length(self.header[SIZE_CODE]);
        for (entry, sector) in self.entries.iter_mut().zip(track.sectors()) {
            entry.stored.resize(share, FILLER);
            if entry.to_sector(Dialect::Standard).data != sector.data {
                return None;
            }
        }
        Some(self.assemble()).filter(|bytes| bytes.len() <= MAX_LENGTH)
    }

    fn assemble(self) -> Vec<u8> {
        let mut bytes = self.header;
        for (index, entry) in self.entries.iter().enumerate() {
            overlay(&mut bytes[SECTOR_LIST + index * INFO_BYTES..], &entry.info);
            bytes.extend(&entry.stored);
        }
        bytes.extend(self.padding);
        bytes
    }
}
