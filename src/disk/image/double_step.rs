//! A 40-track disk that was imaged in an 80-track drive lies on every other track of its image.
//! The tracks between are empty, or hold what the narrow head picked up from their neighbours.

use crate::disk::{Disk, Track};

/// Fewer tracks than this could be a copy protection's false IDs.
const EVIDENCE: usize = 2;

fn claims(track: &Track, number: u8) -> bool {
    (track.sectors().iter()).any(|sector| sector.id_crc_ok && sector.id.track == number)
}

/// Whether the IDs show that the image has two cylinders for each of the disk's.
pub fn is_double_stepped(imaged: &Disk) -> bool {
    let (mut halved, mut others) = (0, 0);
    for (cylinder, _, track) in imaged.tracks().filter(|&(cylinder, ..)| cylinder > 1) {
        let neighbours = cylinder / 2..=cylinder.div_ceil(2);
        let mut ids = track.sectors().iter().filter(|sector| sector.id_crc_ok);
        if cylinder.is_multiple_of(2) && claims(track, cylinder / 2) {
            halved += 1;
        } else if ids.any(|sector| !neighbours.contains(&sector.id.track)) {
            if !cylinder.is_multiple_of(2) && claims(track, cylinder) {
                return false;
            }
            others += 1;
        }
    }
    halved >= EVIDENCE && halved > others
}

/// The disk as its own drive sees it.
pub fn gather(imaged: &Disk) -> Disk {
    let even = imaged
        .tracks()
        .filter(|(cylinder, ..)| cylinder.is_multiple_of(2));
    Disk::new(imaged.sides(), even.map(|(.., track)| track.clone()))
}

/// `imaged` with the tracks of `disk` in place of its even ones, as far as an image reaches.
pub fn spread(disk: &Disk, imaged: &Disk) -> Disk {
    let mut spread = imaged.clone();
    for (cylinder, side, track) in disk.tracks() {
        if 2 * cylinder < Disk::MAX_CYLINDERS {
            spread.track_mut(2 * cylinder, side).clone_from(track);
        }
    }
    spread
}
