//! Raw dumps: every sector's data in the order of its number, cylinder by cylinder.

use super::{ImageError, ImageKind, Loaded, Unrepresentable};
use crate::disk::format::{SECTOR_BYTES, SECTORS_PER_TRACK};
use crate::disk::{Disk, Format, Sector, Track};

pub fn load(bytes: &[u8], hint: Option<Format>) -> Result<Loaded, ImageError> {
    let fitting: Vec<Format> = Format::ALL
        .into_iter()
        .filter(|format| format.capacity() == bytes.len())
        .collect();
    let format = match fitting[..] {
        [] => return Err(ImageError::Unrecognised(bytes.len())),
        [only] => only,
        _ => hint
            .filter(|hint| fitting.contains(hint))
            .ok_or(ImageError::AmbiguousRaw)?,
    };
    Ok(Loaded {
        disk: format.disk_holding(bytes),
        kind: ImageKind::Raw,
        creator: Vec::new(),
        warnings: Vec::new(),
    })
}

pub fn save(disk: &Disk) -> Result<Vec<u8>, Unrepresentable> {
    let format = Format::of(disk);
    let mut image = Vec::with_capacity(format.capacity());
    for cylinder in 0..disk.cylinders().max(format.cylinders()) {
        for side in 0..disk.sides() {
            let track = disk.track(cylinder, side);
            let dumped = if cylinder < format.cylinders() && side < format.sides() {
                dump(track, cylinder, side)
            } else {
                track.sectors().is_empty().then(Vec::new)
            };
            image.extend(dumped.ok_or(Unrepresentable {
                kind: ImageKind::Raw,
                cylinder,
                side,
            })?);
        }
    }
    Ok(image)
}

/// The track's data, if that is all there is to know about it.
fn dump(track: &Track, cylinder: u8, side: u8) -> Option<Vec<u8>> {
    if track.sectors().len() != usize::from(SECTORS_PER_TRACK) {
        return None;
    }
    let mut bytes = Vec::new();
    for number in (side * SECTORS_PER_TRACK..).take(SECTORS_PER_TRACK.into()) {
        let wanted = |sector: &&Sector| sector.answers_to(cylinder, number);
        let data = track.sectors().iter().find(wanted)?.data.as_ref()?;
        if !data.is_sound() || data.bytes.len() != SECTOR_BYTES {
            return None;
        }
        bytes.extend(&data.bytes);
    }
    Some(bytes)
}
