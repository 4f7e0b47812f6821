mod loading;
mod saving;

use proptest::prelude::*;

use super::*;
use crate::disk::fixtures::{self, extended, pattern, sector, standard, usual_track, usual_tracks};
use crate::disk::logical::Address;

/// The length of a usual track's block.
const BLOCK: usize = 0x1500;

fn at(cylinder: u8, number: u8) -> Address {
    Address { cylinder, number }
}
