//! MFI, the format in which MAME saves: a header, a table of tracks, then each track's flux, packed.

use std::borrow::Cow;
use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;

use super::mfm::{self, Separated, TRACK_CELLS};
use super::{ImageError, ImageKind, Loaded, le_u32};
use crate::disk::track::overlay;
use crate::disk::{Disk, Track};

const SIGNATURE: &[u8] = b"MAMEFLOPPYIMAGE\0";
/// Older versions of MAME store the lengths of magnetised zones, so every word ends in a flux change.
const OLD_SIGNATURE: &[u8] = b"MESSFLOPPYIMAGE\0";

// The header.
const CYLINDERS: usize = 0x10;
const SIDES: usize = 0x14;
const HEADER_BYTES: usize = 0x20;
/// The top bits of the number of cylinders: 1 if the table has half tracks too, 2 if quarter tracks.
const RESOLUTION_SHIFT: u32 = 30;
const FINEST_RESOLUTION: usize = 2;

/// A track in the table: four words.
const ENTRY_BYTES: usize = 16;
const WORD: usize = 4;
/// Over four times what a double-density track can take.
const MAX_TRACK_BYTES: usize = 1 << 20;

/// A word has its kind in the top bits, and below them its distance from the word before.
const KIND_SHIFT: u32 = 28;
const FLUX_CHANGE: u32 = 0;
/// The distance round a track.
const TURN: u64 = 200_000_000;
const CELL: u64 = TURN / TRACK_CELLS as u64;

pub fn has_signature(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE) || is_old(bytes)
}

pub fn is_old(bytes: &[u8]) -> bool {
    bytes.starts_with(OLD_SIGNATURE)
}

/// A track as the file has it. One of no bytes is unformatted.
#[derive(Clone, Default)]
struct Packed<'a> {
    /// Cut short if the file is.
    bytes: Cow<'a, [u8]>,
    unpacked_size: usize,
    write_splice: usize,
}

/// A flux change, or the edge of a blank or damaged zone.
#[derive(Clone, Copy)]
struct Event {
    time: u64,
    kind: u32,
}

impl Packed<'_> {
    /// `None` if the track is damaged.
    fn unpack(&self) -> Option<Vec<Event>> {
        let mut bytes = Vec::new();
        if (1..=MAX_TRACK_BYTES).contains(&self.unpacked_size) {
            let mut unpacked = ZlibDecoder::new(&*self.bytes).take(self.unpacked_size as u64 + 1);
            unpacked.read_to_end(&mut bytes).ok()?;
        }
        let mut time = 0;
        let events = bytes.as_chunks::<WORD>().0.iter().map(|&word| {
            let word = u32::from_le_bytes(word);
            time += u64::from(word % (1 << KIND_SHIFT));
            let kind = word >> KIND_SHIFT;
            Event { time, kind }
        });
        let events = events.take_while(|event| event.time <= TURN);
        (bytes.len() == self.unpacked_size).then(|| events.collect())
    }

    /// Takes `events` in place of what it held.
    fn pack(&mut self, events: &[Event]) {
        let mut last = 0;
        let words = events.iter().flat_map(|event| {
            let distance = event.time - std::mem::replace(&mut last, event.time);
            (event.kind << KIND_SHIFT | distance as u32).to_le_bytes()
        });
        let words: Vec<u8> = words.collect();
        let mut packer = ZlibEncoder::new(Vec::new(), Compression::fast());
        let packed = packer.write_all(&words).and_then(|()| packer.finish());
        self.bytes = packed.expect("a vector takes any bytes").into();
        self.unpacked_size = words.len();
    }
}

fn separate(events: &[Event], is_old: bool) -> Separated {
    let changes = events
        .iter()
        .filter(|event| is_old || event.kind == FLUX_CHANGE);
    mfm::separate(changes.map(|event| event.time), CELL as f64)
}

fn flux_changes(cells: &[bool], times: impl Iterator<Item = u64>) -> impl Iterator<Item = Event> {
    let kind = FLUX_CHANGE;
    (cells.iter().zip(times)).filter_map(move |(cell, time)| cell.then_some(Event { time, kind }))
}

struct Image<'a> {
    header: &'a [u8],
    cylinders: u8,
    sides: u8,
    resolution: usize,
    tracks: Vec<Packed<'a>>,
    trailing: &'a [u8],
}

impl<'a> Image<'a> {
    fn parse(bytes: &'a [u8]) -> Result<Self, ImageError> {
        const KIND: ImageKind = ImageKind::Mfi;
        let (header, table) =
            (bytes.split_at_checked(HEADER_BYTES)).ok_or(ImageError::NoHeader(KIND))?;
        let declared = le_u32(&header[CYLINDERS..]);
        let cylinders = declared % (1 << RESOLUTION_SHIFT);
        let mut image = Self {
            header,
            cylinders: cylinders.min(Disk::MAX_CYLINDERS.into()) as u8,
            sides: super::one_or_two_sides(KIND, le_u32(&header[SIDES..]))?,
            resolution: (declared >> RESOLUTION_SHIFT).min(FINEST_RESOLUTION),
            tracks: Vec::new(),
            trailing: &[],
        };
        let table = table.get(..image.entries(image.cylinders) * ENTRY_BYTES);
        let table = table.ok_or(ImageError::NoHeader(KIND))?;
        let (mut end, mut stored) = (HEADER_BYTES + table.len(), 0);
        for entry in table.chunks(ENTRY_BYTES) {
            let [start, size, unpacked_size, write_splice] =
                std::array::from_fn(|nth| le_u32(&entry[nth * WORD..]));
            let range = start.min(bytes.len())..start.saturating_add(size).min(bytes.len());
            (end, stored) = (end.max(range.end), stored + range.len());
            if stored > bytes.len() {
                return Err(ImageError::Overlapping(KIND));
            }
            image.tracks.push(Packed {
                bytes: bytes[range].into(),
                unpacked_size,
                write_splice,
            });
        }
        image.trailing = &bytes[end..];
        Ok(image)
    }

    fn index(&self, cylinder: u8, side: u8) -> usize {
        (usize::from(cylinder) << self.resolution) * usize::from(self.sides) + usize::from(side)
    }

    /// How long the table is for so many cylinders. No part tracks follow the last whole one.
    fn entries(&self, cylinders: u8) -> usize {
        (cylinders.checked_sub(1)).map_or(0, |last| self.index(last, self.sides))
    }

    /// Makes one track hold `new`. True if it did not already.
    fn store(&mut self, cylinder: u8, side: u8, new: &Track) -> bool {
        let index = self.index(cylinder, side);
        let events = self.tracks[index].unpack().unwrap_or_default();
        let Separated { cells, times } = separate(&events, false);
        let old = mfm::decode(&cells);
        if old.reads_like(new) {
            return false;
        }
        let patched = mfm::patch(&cells, &old, new).map(|cells| {
            let zones = events.iter().filter(|event| event.kind != FLUX_CHANGE);
            let mut events: Vec<_> =
                (flux_changes(&cells, times.into_iter()).chain(zones.copied())).collect();
            events.sort_by_key(|event| event.time);
            events
        });
        let holds_it =
            |events: &Vec<Event>| mfm::decode(&separate(events, false).cells).reads_like(new);
        self.tracks[index].pack(&patched.filter(holds_it).unwrap_or_else(|| {
            let middles = (CELL / 2..).step_by(CELL as usize);
            flux_changes(&mfm::encode(new, TRACK_CELLS), middles).collect()
        }));
        true
    }

    fn to_bytes(&self) -> Vec<u8> {
        let mut file = self.header.to_vec();
        let declared = self.resolution << RESOLUTION_SHIFT | usize::from(self.cylinders);
        overlay(&mut file[CYLINDERS..], &(declared as u32).to_le_bytes());
        let mut start = HEADER_BYTES + self.tracks.len() * ENTRY_BYTES;
        for track in &self.tracks {
            let size = track.bytes.len();
            let place = if size == 0 { 0 } else { start };
            let entry = [place, size, track.unpacked_size, track.write_splice];
            file.extend(
                entry
                    .into_iter()
                    .flat_map(|word| (word as u32).to_le_bytes()),
            );
            start += size;
        }
        self.tracks
            .iter()
            .for_each(|track| file.extend(&*track.bytes));
        file.extend(self.trailing);
        file
    }
}

pub fn load(bytes: &[u8]) -> Result<Loaded, ImageError> {
    let image = Image::parse(bytes)?;
    let tracks = super::places(image.cylinders, image.sides).map(|(cylinder, side)| {
        let events = image.tracks[image.index(cylinder, side)].unpack()?;
        Some(mfm::decode(&separate(&events, is_old(bytes)).cells))
    });
    Loaded::from_tracks(ImageKind::Mfi, image.sides, tracks.collect())
}

pub fn save(disk: &Disk) -> Vec<u8> {
    let mut empty = SIGNATURE.to_vec();
    empty.resize(HEADER_BYTES, 0);
    empty[SIDES] = disk.sides();
    update(&empty, disk).expect("the header is whole")
}

pub fn update(original: &[u8], disk: &Disk) -> Option<Vec<u8>> {
    let mut image = Image::parse(original).ok()?;
    let mut changed = disk.cylinders() > image.cylinders;
    image.cylinders = image.cylinders.max(disk.cylinders());
    (image.tracks).resize(image.entries(image.cylinders), Packed::default());
    for (cylinder, side) in super::places(disk.cylinders(), image.sides) {
        changed |= image.store(cylinder, side, disk.track(cylinder, side));
    }
    Some(if changed {
        image.to_bytes()
    } else {
        original.to_vec()
    })
}
