//! Floppy disks: the medium, the drive that turns it, and the image files that hold it.

mod crc;
mod drive;
mod format;
pub mod image;
mod medium;
mod recording;
mod track;

pub use crc::Crc;
pub use drive::{Direction, Drive};
pub use format::{Format, UnknownFormat};
pub use medium::Disk;
pub use recording::Recording;
pub use track::{DataField, Id, Sector, TRACK_BYTES, Track};
