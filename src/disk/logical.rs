//! A disk as a DOS sees it: one run of 512-byte sectors, counted from the first.

use super::format::{SECTOR_BYTES, SECTORS_PER_TRACK};
use super::{DataField, Disk, Format, Sector};

/// Where a counted sector is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Address {
    pub cylinder: u8,
    pub number: u8,
}

impl Address {
    /// The place of the `index`th sector. No disk has the last cylinder that can be named.
    pub fn of(format: Format, index: usize) -> Self {
        let per_cylinder = usize::from(format.sectors_per_cylinder());
        Self {
            cylinder: u8::try_from(index / per_cylinder).unwrap_or(u8::MAX),
            number: (index % per_cylinder) as u8,
        }
    }

    fn side(self) -> u8 {
        self.number / SECTORS_PER_TRACK
    }

    fn holds(self, sector: &Sector) -> bool {
        sector.answers_to(self.cylinder, self.number) && sector.id.data_length() == SECTOR_BYTES
    }

    /// The sector, if the disk has it.
    pub fn find(self, disk: &Disk) -> Option<&Sector> {
        let sectors = disk.track(self.cylinder, self.side()).sectors();
        sectors.iter().find(|sector| self.holds(sector))
    }

    pub fn find_mut(self, disk: &mut Disk) -> Option<&mut Sector> {
        disk.sector_mut(self.cylinder, self.side(), |sector| self.holds(sector))
    }

    /// Its 512 bytes, sound or not.
    pub fn read(self, disk: &Disk) -> Option<Vec<u8>> {
        self.find(disk)?.reading(0)
    }

    /// Whether the firmware would read it without an error.
    pub fn is_sound(self, disk: &Disk) -> bool {
        let data = self.find(disk).and_then(|sector| sector.data.as_ref());
        data.is_some_and(DataField::is_sound)
    }

    /// Writes all 512 bytes, if the disk has the sector.
    pub fn write(self, disk: &mut Disk, bytes: &[u8]) {
        if let Some(sector) = self.find_mut(disk) {
            sector.write(bytes, false);
        }
    }
}
