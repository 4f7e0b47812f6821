//! HFE, the format of HxC and Gotek drives: a header, a list of tracks, then their MFM cells.

use std::ops::Range;

use super::mfm::{self, TRACK_CELLS};
use super::{ImageError, ImageKind, Loaded, le_u16};
use crate::disk::track::overlay;
use crate::disk::{Disk, Track};

const VERSION_1: &[u8] = b"HXCPICFE";
const VERSION_3: &[u8] = b"HXCHFEV3";

/// Everything lies in blocks. A track's blocks hold half of this for side 0, then half for side 1.
const BLOCK: usize = 512;
const HALF_BLOCK: usize = BLOCK / 2;

// The header.
const REVISION: usize = 0x08;
const CYLINDERS: usize = 0x09;
const SIDES: usize = 0x0A;
const ENCODING: usize = 0x0B;
const KILOBITS: usize = 0x0C;
const RPM: usize = 0x0E;
const INTERFACE: usize = 0x10;
const TRACK_LIST: usize = 0x12;
const ISO_MFM: u8 = 0;
const SHUGART: u8 = 7;
const UNUSED: u8 = 0xFF;

/// A cylinder in the list: its first block, then the bytes of both sides together.
const ENTRY_BYTES: usize = 4;
const SIDE_BYTES: usize = TRACK_CELLS / 8;
/// A captured turn is seldom exact. One this long still has room for a track, less some of its last gap.
const ENOUGH_SIDE_BYTES: usize = SIDE_BYTES * 995 / 1000;

// In version 3, a byte from `NOTHING` up is an opcode, once its bits are reversed.
const NOTHING: u8 = 0xF0;
const SET_RATE: u8 = 0xF2;
const SKIP_CELLS: u8 = 0xF3;
const WEAK_CELLS: u8 = 0xF4;
/// What weak cells read as on one turn, and on another.
const WEAK_READINGS: [u8; 2] = [0xAA, 0x55];

pub fn has_signature(bytes: &[u8]) -> bool {
    bytes.starts_with(VERSION_1) || bytes.starts_with(VERSION_3)
}

struct Image<'a> {
    bytes: &'a [u8],
    cylinders: u8,
    sides: u8,
    list: usize,
}

impl<'a> Image<'a> {
    fn parse(bytes: &'a [u8]) -> Result<Self, ImageError> {
        let header = bytes
            .get(..BLOCK)
            .ok_or(ImageError::NoHeader(ImageKind::Hfe))?;
        Ok(Self {
            bytes,
            cylinders: header[CYLINDERS].min(Disk::MAX_CYLINDERS),
            sides: super::one_or_two_sides(ImageKind::Hfe, header[SIDES].into())?,
            list: le_u16(&header[TRACK_LIST..]) * BLOCK,
        })
    }

    fn entry(&self, cylinder: u8) -> Range<usize> {
        let start = self.list + usize::from(cylinder) * ENTRY_BYTES;
        start..start + ENTRY_BYTES
    }

    /// Where a cylinder starts in the file, and the bytes on each of its sides.
    fn place(&self, cylinder: u8) -> Option<(usize, usize)> {
        let entry = (self.bytes.get(self.entry(cylinder))).filter(|_| cylinder < self.cylinders)?;
        Some((le_u16(entry) * BLOCK, le_u16(&entry[2..]) / 2))
    }

    /// `None` if the file ends too soon.
    fn side(&self, cylinder: u8, side: u8) -> Option<Side> {
        let (start, length) = self.place(cylinder)?;
        let bytes = (0..length).map(|nth| self.bytes.get(start + offset(side, nth)).copied());
        Some(Side {
            bytes: bytes.collect::<Option<_>>()?,
            has_opcodes: self.bytes.starts_with(VERSION_3),
        })
    }
}

/// Where the `nth` byte of a side is, from the start of its cylinder.
fn offset(side: u8, nth: usize) -> usize {
    nth / HALF_BLOCK * BLOCK + usize::from(side) * HALF_BLOCK + nth % HALF_BLOCK
}

/// One track as the file has it: eight cells to a byte, the lowest bit first.
#[derive(Default)]
struct Side {
    bytes: Vec<u8>,
    has_opcodes: bool,
}

impl Side {
    fn recording(track: &Track, length: usize) -> Self {
        let byte =
            |cells: &[bool]| (cells.iter().rev()).fold(0, |byte, &cell| byte << 1 | u8::from(cell));
        Self {
            bytes: mfm::encode(track, length * 8).chunks(8).map(byte).collect(),
            has_opcodes: false,
        }
    }

    /// For each cell, the number of the bit that holds it.
    fn cell_bits(&self) -> Vec<usize> {
        let mut bits = Vec::with_capacity(self.bytes.len() * 8);
        let mut bytes = self
            .bytes
            .iter()
            .map(|byte| byte.reverse_bits())
            .enumerate();
        let mut skipped = 0;
        while let Some((index, byte)) = bytes.next() {
            match byte {
                SET_RATE if self.has_opcodes => drop(bytes.next()),
                SKIP_CELLS if self.has_opcodes => {
                    skipped = bytes.next().map_or(0, |(_, count)| count)
                }
                NOTHING.. if self.has_opcodes && byte != WEAK_CELLS => {}
                _ => bits
                    .extend(index * 8 + usize::from(std::mem::take(&mut skipped))..index * 8 + 8),
            }
        }
        bits
    }

    fn is_weak(&self, byte: u8) -> bool {
        self.has_opcodes && byte.reverse_bits() == WEAK_CELLS
    }

    fn cells(&self, weak_reading: u8) -> Vec<bool> {
        let cell = |bit: usize| {
            let byte = self.bytes[bit / 8];
            (if self.is_weak(byte) {
                weak_reading
            } else {
                byte
            }) >> (bit % 8)
                & 1
                == 1
        };
        self.cell_bits().into_iter().map(cell).collect()
    }

    fn track(&self) -> Track {
        if self.bytes.iter().any(|&byte| self.is_weak(byte)) {
            let turns = WEAK_READINGS.map(|reading| self.cells(reading));
            mfm::decode_turns(&turns.concat(), &[0, turns[0].len()])
        } else {
            mfm::decode(&self.cells(0))
        }
    }

    /// Changes the cells of the sectors that differ, and no others, if that is enough.
    fn patch(&mut self, old: &Track, new: &Track) -> bool {
        let before = self.cells(WEAK_READINGS[0]);
        let Some(after) = mfm::patch(&before, old, new) else {
            return false;
        };
        let mut patched = Self {
            bytes: self.bytes.clone(),
            ..*self
        };
        for (bit, (was, is)) in self.cell_bits().into_iter().zip(before.iter().zip(after)) {
            patched.bytes[bit / 8] ^= u8::from(*was != is) << (bit % 8);
        }
        let holds_it = patched.track().reads_like(new);
        if holds_it {
            *self = patched;
        }
        holds_it
    }
}

pub fn load(bytes: &[u8]) -> Result<Loaded, ImageError> {
    let image = Image::parse(bytes)?;
    let stored = (0..image.cylinders).filter_map(|cylinder| image.side(cylinder, 0));
    if stored
        .map(|side| side.bytes.len() * usize::from(image.sides))
        .sum::<usize>()
        > bytes.len()
    {
        return Err(ImageError::Overlapping(ImageKind::Hfe));
    }
    let places = super::places(image.cylinders, image.sides);
    let tracks = places.map(|(cylinder, side)| Some(image.side(cylinder, side)?.track()));
    Loaded::from_tracks(ImageKind::Hfe, image.sides, tracks.collect())
}

pub fn save(disk: &Disk) -> Vec<u8> {
    let mut empty = vec![UNUSED; 2 * BLOCK];
    overlay(&mut empty, VERSION_1);
    empty[REVISION] = 0;
    empty[CYLINDERS] = 0;
    empty[SIDES] = disk.sides();
    empty[ENCODING] = ISO_MFM;
    empty[INTERFACE] = SHUGART;
    for (field, value) in [(KILOBITS, 250u16), (RPM, 300), (TRACK_LIST, 1)] {
        overlay(&mut empty[field..], &value.to_le_bytes());
    }
    update(&empty, disk).expect("the header is whole")
}

pub fn update(original: &[u8], disk: &Disk) -> Option<Vec<u8>> {
    let image = Image::parse(original).ok()?;
    let mut file = original.to_vec();
    file[CYLINDERS] = file[CYLINDERS].max(disk.cylinders());
    for cylinder in 0..disk.cylinders() {
        let mut sides = [0, 1].map(|side| image.side(cylinder, side).unwrap_or_default());
        let old_length = sides[0].bytes.len();
        let mut changed = cylinder >= image.cylinders;
        for (number, side) in (0..disk.sides()).zip(&mut sides) {
            let (old, new) = (side.track(), disk.track(cylinder, number));
            if old.reads_like(new) {
                continue;
            }
            changed = true;
            if !side.patch(&old, new) {
                let has_room = old_length >= ENOUGH_SIDE_BYTES;
                *side = Side::recording(new, if has_room { old_length } else { SIDE_BYTES });
            }
        }
        if !changed {
            continue;
        }
        let fits = old_length > 0 && sides.iter().all(|side| side.bytes.len() <= old_length);
        let start = match image.place(cylinder) {
            Some((start, _)) if fits => start,
            _ => append_cylinder(&mut file, image.entry(cylinder))?,
        };
        for (number, side) in (0..).zip(&sides) {
            for (nth, &byte) in side.bytes.iter().enumerate() {
                *file.get_mut(start + offset(number, nth))? = byte;
            }
        }
    }
    Some(file)
}

/// Adds a cylinder with no sectors to the end of the file, points `entry` at it, and gives its start.
fn append_cylinder(file: &mut Vec<u8>, entry: Range<usize>) -> Option<usize> {
    let start = file.len().next_multiple_of(BLOCK);
    let words = [u16::try_from(start / BLOCK).ok()?, 2 * SIDE_BYTES as u16];
    (file.get_mut(entry)?).copy_from_slice(words.map(u16::to_le_bytes).as_flattened());
    file.resize(start, UNUSED);
    let gap = Side::recording(&Track::default(), 2).bytes;
    file.extend(
        gap.iter()
            .cycle()
            .take((2 * SIDE_BYTES).next_multiple_of(BLOCK)),
    );
    Some(start)
}
