//! A disk drive: a head that steps, and perhaps a disk under it.
//!
//! The drive suits whatever disk is put in: it has as many heads as the disk has sides, and
//! reaches every cylinder.

use serde::{Deserialize, Serialize};

use super::{Disk, Recording, Sector, Track};

const LAST_CYLINDER: u8 = Disk::MAX_CYLINDERS - 1;

/// Which way the head steps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Direction {
    /// Towards track 0.
    #[default]
    Out,
    /// Towards the hub.
    In,
}

/// How often a weak sector has been read, so that the next read can differ.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct WeakSector {
    cylinder: u8,
    side: u8,
    position: u16,
    reads: u32,
}

/// A disk drive.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Drive {
    cylinder: u8,
    disk: Option<Disk>,
    write_protected: bool,
    /// A write has begun on this disk. A field is recorded when it ends, and this keeps it off
    /// a disk that was put in meanwhile.
    write_gate: bool,
    weak_sectors: Vec<WeakSector>,
}

impl Drive {
    /// Puts a disk in, in place of any other.
    pub fn insert(&mut self, disk: Disk, write_protected: bool) {
        self.eject();
        self.disk = Some(disk);
        self.write_protected = write_protected;
    }

    /// Takes the disk out. The head stays where it is.
    pub fn eject(&mut self) -> Option<Disk> {
        let emptied = Self {
            cylinder: self.cylinder,
            ..Self::default()
        };
        std::mem::replace(self, emptied).disk
    }

    /// The disk, if there is one.
    pub fn disk(&self) -> Option<&Disk> {
        self.disk.as_ref()
    }

    /// Whether it holds a disk that must not be written.
    pub fn is_write_protected(&self) -> bool {
        self.write_protected
    }

    /// Where the head is.
    pub fn cylinder(&self) -> u8 {
        self.cylinder
    }

    /// Moves the head by one cylinder, unless it is against a stop.
    pub fn step(&mut self, direction: Direction) {
        self.cylinder = match direction {
            Direction::Out => self.cylinder.saturating_sub(1),
            Direction::In => (self.cylinder + 1).min(LAST_CYLINDER),
        };
    }

    /// The track under the head.
    pub fn track(&self, side: u8) -> Option<&Track> {
        Some(self.disk.as_ref()?.track(self.cylinder, side))
    }

    /// The data of a sector under the head. A weak sector gives each of its readings in turn.
    pub fn read_sector(&mut self, side: u8, sector: &Sector) -> Option<Vec<u8>> {
        if !sector.data.as_ref()?.is_weak() {
            return sector.reading(0);
        }
        let (cylinder, position) = (self.cylinder, sector.position);
        let known = self
            .weak_sectors
            .iter_mut()
            .find(|weak| (weak.cylinder, weak.side, weak.position) == (cylinder, side, position));
        if let Some(weak) = known {
            weak.reads = weak.reads.wrapping_add(1);
            return sector.reading(weak.reads as usize);
        }
        self.weak_sectors.push(WeakSector {
            cylinder,
            side,
            position,
            reads: 0,
        });
        sector.reading(0)
    }

    /// Begins a write, which [`Self::write_sector`] or [`Self::write_track`] ends.
    pub fn open_write_gate(&mut self) {
        self.write_gate = !self.write_protected;
    }

    /// Records a data field after the ID at `position`.
    pub fn write_sector(&mut self, side: u8, position: u16, bytes: &[u8], deleted: bool) {
        let cylinder = self.cylinder;
        if let Some(disk) = self.close_write_gate()
            && let Some(sector) =
                disk.sector_mut(cylinder, side, |sector| sector.position == position)
        {
            sector.write(bytes, deleted);
        }
    }

    /// Records over the track, from the index onwards.
    pub fn write_track(&mut self, side: u8, recording: &Recording) {
        let cylinder = self.cylinder;
        if let Some(disk) = self.close_write_gate() {
            let track = disk.track_mut(cylinder, side);
            *track = track.overwritten(recording);
        }
    }

    /// The disk on which the write began, if it is still here.
    fn close_write_gate(&mut self) -> Option<&mut Disk> {
        let open = std::mem::take(&mut self.write_gate) && !self.write_protected;
        let disk = self.disk.as_mut().filter(|_| open)?;
        disk.count_write();
        Some(disk)
    }

    /// Refuses a drive from a saved state that could not exist.
    pub fn validate(&self) -> Result<(), &'static str> {
        if self.cylinder > LAST_CYLINDER {
            return Err("a drive's head is beyond its stop");
        }
        self.disk.as_ref().map_or(Ok(()), Disk::validate)
    }
}
