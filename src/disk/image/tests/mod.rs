mod builders;
mod kinds;
mod loading;
mod saving;
mod shapes;

use proptest::prelude::*;

use super::*;
use crate::disk::fixtures::{self, extended, pattern, sector, standard, usual_track, usual_tracks};
use crate::disk::logical::Address;

/// The length of a usual track's block.
const BLOCK: usize = 0x1500;

fn at(cylinder: u8, number: u8) -> Address {
    Address { cylinder, number }
}

fn format_track(disk: &mut Disk, cylinder: u8, sectors: Vec<fixtures::Listed>) {
    *disk.track_mut(cylinder, 0) = fixtures::load(&extended(1, &[sectors])).track(0, 0).clone();
}
