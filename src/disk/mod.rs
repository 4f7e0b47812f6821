//! Floppy disks: the medium, the drive that turns it, the image files that hold it, and the files
//! and system that it holds.

mod crc;
mod drive;
mod format;
pub mod fs;
pub mod image;
mod logical;
mod medium;
mod recording;
pub mod system;
mod track;

pub use crc::Crc;
pub use drive::{Direction, Drive};
pub use format::Format;
pub use medium::Disk;
pub use recording::Recording;
pub use track::{DataField, Id, Sector, TRACK_BYTES, Track};

#[cfg(test)]
pub mod fixtures;
