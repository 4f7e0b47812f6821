//! HFE, MFI, SCP and IMD images. Each has a target, and all have the check of any disk image.

use super::{LIFE_DISK, disk_image};
use crate::disk::image::{self, ImageKind};

/// A DSK's header and its first track.
const ONE_TRACK: usize = 0x1600;
const DSK_CYLINDERS: usize = 0x30;

/// The first track of the 1D Life disk, as an image of that kind.
fn first_track(kind: ImageKind) -> Vec<u8> {
    let mut dsk = LIFE_DISK[..ONE_TRACK].to_vec();
    dsk[DSK_CYLINDERS] = 1;
    image::save_as(&image::load(&dsk, None).unwrap().disk, kind).unwrap()
}

/// Versions 1 and 3.
pub fn hfe_seeds() -> Vec<Vec<u8>> {
    let first = first_track(ImageKind::Hfe);
    vec![[b"HXCHFEV3", &first[8..]].concat(), first]
}

/// With the present signature and the older one.
pub fn mfi_seeds() -> Vec<Vec<u8>> {
    let first = first_track(ImageKind::Mfi);
    vec![[b"MESS", &first[4..]].concat(), first]
}

/// One turn.
pub fn scp_seeds() -> Vec<Vec<u8>> {
    vec![first_track(ImageKind::Scp)]
}

/// Whole sectors and repeated bytes.
pub fn imd_seeds() -> Vec<Vec<u8>> {
    let life = image::load(LIFE_DISK, None).unwrap().disk;
    vec![
        first_track(ImageKind::Imd),
        image::save_as(&life, ImageKind::Imd).unwrap(),
    ]
}

/// Loads `data` as an image.
pub fn check(data: &[u8]) {
    disk_image::check(data);
}
