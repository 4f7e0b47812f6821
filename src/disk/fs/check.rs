//! Looking for damage.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use super::directory::{Entry, RECORDS_PER_EXTENT};
use super::{BLOCK_BYTES, File, FileSystem, UserName};
use crate::disk::format::SECTOR_BYTES;
use crate::disk::logical::Address;

/// Something wrong with a disk.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Problem {
    #[error("track {cylinder}, sector {number}: {fault}{}", within(file))]
    BadSector {
        cylinder: u8,
        number: u8,
        fault: Fault,
        file: Option<UserName>,
    },
    #[error("track {0}: none of its sectors is there")]
    MissingTrack(u8),
    #[error("{0} of the directory's entries are neither files nor free")]
    StrayEntries(usize),
    #[error("{file}: block {block} is outside the space for files")]
    ImpossibleBlock { file: UserName, block: u16 },
    #[error("{file}: block {block} also belongs to {other}")]
    CrossLinked {
        file: UserName,
        block: u16,
        other: UserName,
    },
    #[error(
        "{file}: {count} of its blocks are missing, as is normal only in a file written at random"
    )]
    MissingBlocks { file: UserName, count: usize },
    #[error("{file}: extent {extent} is in the directory twice")]
    RepeatedExtent { file: UserName, extent: usize },
    #[error("{file}: extent {extent} claims {records} records, and can hold {RECORDS_PER_EXTENT}")]
    TooManyRecords {
        file: UserName,
        extent: usize,
        records: usize,
    },
}

fn within(file: &Option<UserName>) -> String {
    file.map(|file| format!(", in {file}")).unwrap_or_default()
}

/// Why the firmware cannot read a sector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Missing,
    Weak,
    BadCrc,
    Deleted,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Missing => "missing",
            Self::Weak => "reads differently each time",
            Self::BadCrc => "bad CRC",
            Self::Deleted => "marked as deleted",
        })
    }
}

impl FileSystem {
    /// All that is wrong: first with the sectors, then with the directory.
    pub fn check(&self) -> Vec<Problem> {
        let files = self.files();
        let mut problems = self.check_sectors(&files);
        let stray = self
            .entries
            .iter()
            .filter(|entry| !entry.is_free() && !entry.is_file())
            .count();
        if stray > 0 {
            problems.push(Problem::StrayEntries(stray));
        }
        let mut owners = BTreeMap::new();
        for file in &files {
            self.check_file(file, &mut owners, &mut problems);
        }
        problems
    }

    fn fault(&self, address: Address) -> Option<Fault> {
        match address
            .find(&self.disk)
            .and_then(|sector| sector.data.as_ref())
        {
            None => Some(Fault::Missing),
            Some(data) if data.is_weak() => Some(Fault::Weak),
            Some(data) if !data.crc_ok => Some(Fault::BadCrc),
            Some(data) => data.deleted.then_some(Fault::Deleted),
        }
    }

    fn check_sectors(&self, files: &[File]) -> Vec<Problem> {
        let mut owners = BTreeMap::new();
        for file in files {
            let addresses = self
                .sectors_of(file)
                .into_iter()
                .filter_map(|(_, address)| address);
            owners.extend(addresses.map(|address| (address, file.full_name())));
        }
        let addresses: Vec<_> = (0..self.format.capacity() / SECTOR_BYTES)
            .map(|index| Address::of(self.format, index))
            .collect();

        let mut problems = Vec::new();
        for track in addresses.chunks(self.format.sectors_per_cylinder().into()) {
            if track
                .iter()
                .all(|&address| self.fault(address) == Some(Fault::Missing))
            {
                problems.push(Problem::MissingTrack(track[0].cylinder));
                continue;
            }
            problems.extend(track.iter().filter_map(|address| {
                Some(Problem::BadSector {
                    cylinder: address.cylinder,
                    number: address.number,
                    fault: self.fault(*address)?,
                    file: owners.get(address).copied(),
                })
            }));
        }
        problems
    }

    fn check_file(
        &self,
        checked: &File,
        owners: &mut BTreeMap<u16, UserName>,
        problems: &mut Vec<Problem>,
    ) {
        let file = checked.full_name();
        let entries = || self.entries.iter().filter(|entry| checked.owns(entry));
        let mut extents = BTreeSet::new();
        for entry in entries() {
            let (extent, records) = (entry.extent(), entry.records());
            if !extents.insert(extent) {
                problems.push(Problem::RepeatedExtent { file, extent });
            }
            if records > RECORDS_PER_EXTENT {
                problems.push(Problem::TooManyRecords {
                    file,
                    extent,
                    records,
                });
            }
        }

        let mut missing: BTreeSet<usize> = (0..checked.size).step_by(BLOCK_BYTES).collect();
        for (offset, block) in entries().flat_map(Entry::blocks) {
            missing.remove(&offset);
            if !self.can_hold_files(block) {
                problems.push(Problem::ImpossibleBlock { file, block });
            } else if let Some(other) = owners.insert(block, file) {
                problems.push(Problem::CrossLinked { file, block, other });
            }
        }
        if !missing.is_empty() {
            problems.push(Problem::MissingBlocks {
                file,
                count: missing.len(),
            });
        }
    }
}
