//! MFM, the code in which a track is recorded. HFE images store its cells, and MFI and SCP images
//! the flux changes from which cells are recovered.
//!
//! A byte is 16 cells: a clock cell, then a data cell, for each bit from the top. A cell is `true`
//! if the flux changes in it.

mod decode;
mod encode;
mod separator;

pub use decode::{decode, decode_turns};
pub use encode::{encode, patch};
pub use separator::{Separated, separate};

use crate::disk::TRACK_BYTES;

const CELLS_PER_BYTE: usize = 16;
/// Cells in one turn at the nominal speed.
pub const TRACK_CELLS: usize = TRACK_BYTES * CELLS_PER_BYTE;
/// The byte A1 with a clock pulse missing, which no data can imitate.
const SYNC_CELLS: u16 = 0x4489;
