//! SCP, the flux that a SuperCard Pro or a Greaseweazle captures: a header, a table of tracks, then
//! the times between flux changes on one or more turns of each.

use super::mfm::{self, TRACK_CELLS};
use super::{ImageError, ImageKind, Loaded, le_u32};
use crate::disk::track::overlay;
use crate::disk::{Disk, Track};

const KIND: ImageKind = ImageKind::Scp;
const SIGNATURE: &[u8] = b"SCP";

// The header.
const DISK_TYPE: usize = 0x04;
const TURNS: usize = 0x05;
const LAST_TRACK: usize = 0x07;
const FLAGS: usize = 0x08;
const SAMPLE_BITS: usize = 0x09;
const HEADS: usize = 0x0A;
const CHECKSUM: usize = 0x0C;
const HEADER_BYTES: usize = 0x10;
const OTHER_DISK: u8 = 0x80;
const STARTS_AT_INDEX: u8 = 0x01;
const HIGH_TRACK_DENSITY: u8 = 0x02;
const BOTH_HEADS: u8 = 0;
const HEAD_0: u8 = 1;
const HEAD_1: u8 = 2;

/// The table has a word for each side of each cylinder: where the track starts, or 0.
const TABLE_ENTRIES: usize = 168;
const WORD: usize = 4;

/// A track starts with this and its number. Three words follow for each turn: its length in ticks,
/// its number of samples, and where they start.
const TRACK_SIGNATURE: &[u8] = b"TRK";
const TRACK_HEADER_BYTES: usize = TRACK_SIGNATURE.len() + 1;
const TURN_BYTES: usize = 3 * WORD;
/// More turns than this add nothing but work.
const MAX_TURNS: usize = 10;
/// A sample is a big-endian word of ticks. Zero adds this to the next one.
const OVERFLOW: u64 = 1 << 16;
/// Four times the most that a double-density turn can have.
const MAX_SAMPLES: usize = 2 * TRACK_CELLS;
/// In ticks of 25 ns.
const CELL: usize = 80;

/// Text may start with the same three letters, but has no such small bytes after them.
pub fn has_signature(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE)
        && matches!(
            bytes.get(SAMPLE_BITS..=HEADS),
            Some([0 | 8 | 16, ..=HEAD_1])
        )
}

/// One turn of a track.
struct Turn<'a> {
    ticks: usize,
    samples: &'a [[u8; 2]],
}

/// The turns of the track that starts there. `None` if it is damaged or cut short.
fn turns_at(bytes: &[u8], start: usize) -> Option<Vec<Turn<'_>>> {
    let track = bytes
        .get(start..)
        .filter(|track| track.starts_with(TRACK_SIGNATURE))?;
    let count = usize::from(bytes[TURNS]).min(MAX_TURNS);
    let list = track.get(TRACK_HEADER_BYTES..TRACK_HEADER_BYTES + count * TURN_BYTES)?;
    // A capture that did not wait for the index has only part of its first turn.
    let partial = usize::from(bytes[FLAGS] & STARTS_AT_INDEX == 0 && count > 1);
    let turns = list.chunks(TURN_BYTES).skip(partial).map(|words| {
        let [ticks, count, offset] = std::array::from_fn(|nth| le_u32(&words[nth * WORD..]));
        let samples = track.get(offset..)?.as_chunks().0.get(..count)?;
        let samples = &samples[..count.min(MAX_SAMPLES)];
        Some(Turn { ticks, samples })
    });
    turns.collect()
}

fn decode(turns: &[Turn]) -> Track {
    // The cell is measured against the turn, which suits any tick and any speed of drive.
    let turn_ticks = turns.first().map_or(0, |turn| turn.ticks).max(TRACK_CELLS);
    let (mut changes, mut turn_times, mut time) = (Vec::new(), Vec::new(), 0);
    for turn in turns {
        turn_times.push(time);
        // A turn that claims to last far longer than the first would only make work.
        let end = time + 2 * turn_ticks as u64;
        for &sample in turn.samples {
            if time > end {
                break;
            }
            match u16::from_be_bytes(sample) {
                0 => time += OVERFLOW,
                ticks => {
                    time += u64::from(ticks);
                    changes.push(time);
                }
            }
        }
    }
    let separated = mfm::separate(changes, turn_ticks as f64 / TRACK_CELLS as f64);
    let first_cell = |start: u64| separated.times.partition_point(|&time| time < start);
    let turn_starts: Vec<_> = turn_times.into_iter().map(first_cell).collect();
    mfm::decode_turns(&separated.cells, &turn_starts)
}

/// Where each track starts. Some files end the table early, where their first track starts.
fn track_starts(bytes: &[u8]) -> Vec<usize> {
    let (mut starts, mut end) = (Vec::new(), HEADER_BYTES + TABLE_ENTRIES * WORD);
    for (nth, word) in bytes[HEADER_BYTES..]
        .as_chunks::<WORD>()
        .0
        .iter()
        .enumerate()
    {
        if HEADER_BYTES + nth * WORD >= end {
            break;
        }
        let start = le_u32(word);
        if start != 0 {
            end = end.min(start);
        }
        starts.push(start);
    }
    starts
}

pub fn load(bytes: &[u8]) -> Result<Loaded, ImageError> {
    let header = bytes
        .get(..HEADER_BYTES)
        .ok_or(ImageError::NoHeader(KIND))?;
    if !matches!(header[SAMPLE_BITS], 0 | 16) {
        return Err(ImageError::SampleWidth(header[SAMPLE_BITS]));
    }
    let mut starts = track_starts(bytes);
    let has_head = |head: usize| starts.iter().skip(head).step_by(2).any(|&start| start != 0);
    // Early software numbered the tracks of a single side one after another.
    let sides = match (has_head(0), has_head(1)) {
        (true, true) if header[HEADS] == BOTH_HEADS => 2,
        (true, true) => 1,
        (_, has_head_1) => {
            starts = starts
                .into_iter()
                .skip(has_head_1.into())
                .step_by(2)
                .collect();
            1
        }
    };
    let used = starts
        .iter()
        .rposition(|&start| start != 0)
        .map_or(0, |last| last + 1);
    starts.truncate(used.min(usize::from(Disk::MAX_CYLINDERS * sides)));

    let turns = |&start: &usize| match start {
        0 => Some(Vec::new()),
        _ => turns_at(bytes, start),
    };
    let tracks: Vec<_> = starts.iter().map(turns).collect();
    let samples = tracks
        .iter()
        .flatten()
        .flatten()
        .map(|turn| size_of_val(turn.samples));
    if samples.sum::<usize>() > bytes.len() {
        return Err(ImageError::Overlapping(KIND));
    }
    let tracks = tracks.iter().map(|turns| turns.as_deref().map(decode));
    Loaded::from_tracks(KIND, sides, tracks.collect())
}

/// One perfect turn of each track that the table has room for.
pub fn save(disk: &Disk) -> Vec<u8> {
    let mut file = vec![0; HEADER_BYTES + TABLE_ENTRIES * WORD];
    overlay(&mut file, SIGNATURE);
    file[DISK_TYPE] = OTHER_DISK;
    file[TURNS] = 1;
    file[FLAGS] = STARTS_AT_INDEX;
    if disk.cylinders() >= crate::disk::format::BEYOND_40 {
        file[FLAGS] |= HIGH_TRACK_DENSITY;
    }
    file[HEADS] = if disk.sides() == 2 {
        BOTH_HEADS
    } else {
        HEAD_0
    };
    for (cylinder, side, track) in disk.tracks() {
        let number = 2 * cylinder + side;
        if usize::from(number) >= TABLE_ENTRIES {
            break;
        }
        file[LAST_TRACK] = number;
        let start = (file.len() as u32).to_le_bytes();
        overlay(
            &mut file[HEADER_BYTES + usize::from(number) * WORD..],
            &start,
        );

        let cells = mfm::encode(track, TRACK_CELLS);
        let runs: Vec<_> = cells.split_inclusive(|&cell| cell).collect();
        let mut samples: Vec<_> = runs.iter().map(|run| (run.len() * CELL) as u16).collect();
        if cells.last() == Some(&false) {
            // The cells after the last flux change lead up to the first.
            samples[0] += samples.pop().unwrap_or_default();
        }
        file.extend([TRACK_SIGNATURE, &[number]].concat());
        let turn = [
            TRACK_CELLS * CELL,
            samples.len(),
            TRACK_HEADER_BYTES + TURN_BYTES,
        ];
        file.extend(
            turn.into_iter()
                .flat_map(|word| (word as u32).to_le_bytes()),
        );
        file.extend(samples.into_iter().flat_map(u16::to_be_bytes));
    }
    let sum = (file[HEADER_BYTES..].iter()).fold(0u32, |sum, &byte| sum.wrapping_add(byte.into()));
    overlay(&mut file[CHECKSUM..], &sum.to_le_bytes());
    file
}
