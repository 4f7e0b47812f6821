//! HFE, MFI, SCP and IMD images, put together from the formats' descriptions without our own writers.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;

use super::pattern;
use crate::disk::Crc;

/// A track being recorded.
#[derive(Clone, Default)]
pub struct Cells(pub Vec<bool>);

impl Cells {
    pub fn bytes(&mut self, bytes: &[u8]) {
        for bit in bytes
            .iter()
            .flat_map(|byte| (0..8).map(move |n| byte << n & 0x80 != 0))
        {
            let previous = self.0.last() == Some(&true);
            self.0.extend([!previous && !bit, bit]);
        }
    }

    pub fn field(&mut self, mark: u8, contents: &[u8], sound: bool) {
        self.bytes(&[0; 12]);
        self.0
            .extend("0100010010001001".repeat(3).chars().map(|cell| cell == '1'));
        self.bytes(
            &[
                &[mark],
                contents,
                &Crc::of_field(mark, contents).recorded(sound),
            ]
            .concat(),
        );
    }

    /// Sectors 0 to 9 with their [`pattern`], 607 bytes apart, on a turn of so many cells. Each
    /// data field is out of step with its ID by another number of cells.
    pub fn usual(track: u8, length: usize) -> Self {
        let mut cells = Self::default();
        cells.bytes(&[0x4E; 80]);
        for number in 0..10 {
            cells.field(0xFE, &[track, 0, number, 2], true);
            cells.bytes(&[0x4E; 22]);
            cells
                .0
                .extend([true, false, false].repeat(usize::from(number % 3)));
            cells.field(0xFB, &pattern(track, number), true);
            cells.bytes(&[0x4E; 33]);
        }
        cells.filled(length)
    }

    pub fn filled(mut self, length: usize) -> Self {
        self.bytes(&vec![0x4E; length / 16]);
        self.0.truncate(length);
        self
    }

    /// The times between flux changes, given how long each cell lasts.
    fn intervals(&self, mut cell_length: impl FnMut(usize) -> f64) -> Vec<u32> {
        let (mut time, mut last, mut intervals) = (0.0, 0, Vec::new());
        for (index, &cell) in self.0.iter().enumerate() {
            time += cell_length(index);
            if cell {
                intervals.push(time as u32 - std::mem::replace(&mut last, time as u32));
            }
        }
        intervals
    }

    pub fn packed(&self) -> Vec<u8> {
        let byte = |cells: &[bool]| (0..).zip(cells).map(|(n, &cell)| u8::from(cell) << n).sum();
        self.0.chunks(8).map(byte).collect()
    }
}

pub fn usual_cells(count: u8, length: usize) -> Vec<Cells> {
    (0..count)
        .map(|track| Cells::usual(track, length))
        .collect()
}

fn words(words: &[usize]) -> Vec<u8> {
    words
        .iter()
        .flat_map(|&word| (word as u32).to_le_bytes())
        .collect()
}

/// One side, with the header as Greaseweazle leaves it.
pub fn hfe_of_bytes(signature: &[u8; 8], tracks: &[Vec<u8>]) -> Vec<u8> {
    let mut image = [
        signature,
        &[0, tracks.len() as u8, 1, 0xFF, 250, 0, 0, 0][..],
        &[0xFF, 1, 1, 0],
    ]
    .concat();
    image.resize(1024, 0xFF);
    for (index, track) in tracks.iter().enumerate() {
        let entry = [image.len() / 512, 2 * track.len()].map(|word| (word as u16).to_le_bytes());
        image[512 + 4 * index..][..4].copy_from_slice(entry.as_flattened());
        for half in track.chunks(256) {
            image.extend(half);
            image.resize(image.len() + 512 - half.len(), 0x88);
        }
    }
    image
}

pub fn hfe(tracks: &[Cells]) -> Vec<u8> {
    hfe_of_bytes(
        b"HXCPICFE",
        &tracks.iter().map(Cells::packed).collect::<Vec<_>>(),
    )
}

/// Each track is stretched to fill its turn, as MAME does. One with no cells is unformatted.
pub fn mfi(tracks: &[Cells]) -> Vec<u8> {
    let mut image = [&b"MAMEFLOPPYIMAGE\0"[..], &words(&[tracks.len(), 1, 0, 0])].concat();
    let mut packed = Vec::new();
    for track in tracks {
        let intervals = track.intervals(|_| 199_999_000.0 / track.0.len() as f64);
        let mut packer = ZlibEncoder::new(Vec::new(), Compression::fast());
        let bytes: Vec<_> = intervals
            .iter()
            .flat_map(|word| word.to_le_bytes())
            .collect();
        packer.write_all(&bytes).unwrap();
        let zlib = packer.finish().unwrap();
        image.extend(words(&[
            32 + 16 * tracks.len() + packed.len(),
            zlib.len(),
            bytes.len(),
            1000,
        ]));
        packed.extend(zlib);
    }
    [image, packed].concat()
}

/// Some turns of each track of side 0. `speed` scales each cell, from 80 ticks.
pub fn scp(tracks: &[Vec<Cells>], mut speed: impl FnMut(usize) -> f64) -> Vec<u8> {
    let last = 2 * (tracks.len() as u8 - 1);
    let mut image = [
        &b"SCP"[..],
        &[0, 0x80, tracks[0].len() as u8, 0, last, 1, 0, 1],
    ]
    .concat();
    image.resize(16 + 4 * 168, 0);
    for (index, turns) in tracks.iter().enumerate() {
        let start = words(&[image.len()]);
        image[16 + 8 * index..][..4].copy_from_slice(&start);
        image.extend([b'T', b'R', b'K', 2 * index as u8]);
        let mut samples = Vec::new();
        for turn in turns {
            let intervals = turn.intervals(|cell| 80.0 * speed(cell));
            let ticks = intervals.iter().sum::<u32>() as usize;
            image.extend(words(&[
                ticks,
                intervals.len(),
                4 + 12 * turns.len() + samples.len(),
            ]));
            samples.extend(
                intervals
                    .iter()
                    .flat_map(|&ticks| (ticks as u16).to_be_bytes()),
            );
        }
        image.extend(samples);
    }
    image
}

/// Sectors 0 to 9 of each track, with their [`pattern`].
pub fn imd(count: u8) -> Vec<u8> {
    let mut image = b"IMD 1.18: 25/12/1984 10:00:00\r\nA comment\r\n\x1A".to_vec();
    for track in 0..count {
        image.extend([5, track, 0, 10, 2].into_iter().chain(0..10));
        image.extend((0..10).flat_map(|number| [vec![1], pattern(track, number)].concat()));
    }
    image
}
