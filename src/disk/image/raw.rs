//! Raw dumps: every sector's data in the order of its number, cylinder by cylinder.
//!
//! A dump says nothing about itself, so its size must. It may have a few spare tracks, or stop
//! where the disk's files do; the rest of the disk is then as the formatter left it.

use super::{ImageError, ImageKind, Loaded, Unrepresentable};
use crate::disk::format::{FILLER, SECTOR_BYTES, SECTORS_PER_TRACK};
use crate::disk::fs::FileSystem;
use crate::disk::system::SYSTEM_SECTORS;
use crate::disk::{Disk, Format, Sector, Track};

const TRACK_DATA: usize = SECTORS_PER_TRACK as usize * SECTOR_BYTES;
/// cpmtools writes no more than the records that it uses.
const RECORD_BYTES: usize = 128;

/// The most cylinders that a drive for the format reaches: 42 or 84.
fn reach(format: Format) -> u8 {
    format.cylinders() + format.cylinders() / 20
}

fn has_room(format: Format, size: usize) -> bool {
    size <= usize::from(reach(format)) * usize::from(format.sides()) * TRACK_DATA
}

/// Whether a dump could have this many bytes: it must at least reach the directory.
pub fn is_possible_size(size: usize) -> bool {
    size > SYSTEM_SECTORS * SECTOR_BYTES
        && size.is_multiple_of(RECORD_BYTES)
        && has_room(Format::Double80, size)
}

/// Whether it is a whole dump, or has a directory where a dump of any format does.
pub fn is_dump(bytes: &[u8]) -> bool {
    super::is_raw_size(bytes.len())
        || is_possible_size(bytes.len()) && seen_as(bytes, Format::Single40).is_plausible()
}

fn seen_as(bytes: &[u8], format: Format) -> FileSystem {
    FileSystem::new(format.disk_holding(bytes), format)
}

fn format_of(bytes: &[u8], hint: Option<Format>) -> Result<Format, ImageError> {
    let size = bytes.len();
    let hint = hint.filter(|&hint| has_room(hint, size));
    let whole = Format::ALL
        .into_iter()
        .filter(|format| format.capacity() == size);
    match whole.collect::<Vec<_>>()[..] {
        [] => {}
        [only] => return Ok(only),
        _ => return hint.ok_or(ImageError::AmbiguousRaw),
    }

    let is_whole_tracks = is_possible_size(size) && size.is_multiple_of(TRACK_DATA);
    if !is_whole_tracks && !is_dump(bytes) {
        return Err(ImageError::Unrecognised(size));
    }
    if !has_room(Format::Single80, size) {
        return Ok(Format::Double80);
    }
    // The larger formats keep for their directory the block in which the smallest starts its files.
    let larger = seen_as(bytes, Format::Single80);
    let could_be_larger = larger.is_plausible() && !larger.has_impossible_blocks();
    let is_smallest = has_room(Format::Single40, size);
    match hint {
        _ if is_smallest && !could_be_larger => Ok(Format::Single40),
        Some(hint) => Ok(hint),
        None if is_smallest
            && (larger.files().is_empty() || size > Format::Single40.capacity()) =>
        {
            Ok(Format::Single40)
        }
        None => Err(ImageError::ShortRaw),
    }
}

pub fn load(bytes: &[u8], hint: Option<Format>) -> Result<Loaded, ImageError> {
    Ok(Loaded::new(
        ImageKind::Raw,
        format_of(bytes, hint)?.disk_holding(bytes),
    ))
}

pub fn save(disk: &Disk) -> Result<Vec<u8>, Unrepresentable> {
    let format = Format::of(disk);
    let formatted = disk
        .tracks()
        .filter(|(.., track)| !track.sectors().is_empty());
    let used = formatted.last().map_or(0, |(cylinder, ..)| cylinder + 1);
    let cylinders = used.clamp(format.cylinders(), reach(format));
    let mut image = Vec::with_capacity(format.capacity());
    for (cylinder, side) in super::places(disk.cylinders().max(cylinders), disk.sides()) {
        let track = disk.track(cylinder, side);
        let dumped = if cylinder < cylinders && side < format.sides() {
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
    Ok(image)
}

/// A short dump keeps its size until something is written beyond it, and then becomes whole.
pub fn update(original: &[u8], disk: &Disk) -> Result<Vec<u8>, Unrepresentable> {
    let mut image = save(disk)?;
    let (kept, rest) = image.split_at(original.len().min(image.len()));
    let format = Format::of(disk);
    if rest.iter().all(|&byte| byte == FILLER) && format_of(kept, Some(format)) == Ok(format) {
        image.truncate(original.len());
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
