//! DSK images for tests, put together from the format's description without our own writer.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Disk, image};

/// A sector as an image lists it.
#[derive(Clone, Debug)]
pub struct Listed {
    pub id: [u8; 4],
    pub status: [u8; 2],
    pub stored: Vec<u8>,
}

/// A sound sector of 512 bytes, filled with its [`pattern`].
pub fn sector(track: u8, number: u8) -> Listed {
    Listed {
        id: [track, 0, number, 2],
        status: [0, 0],
        stored: pattern(track, number),
    }
}

impl Listed {
    pub fn with_status(self, st1: u8, st2: u8) -> Self {
        Self {
            status: [st1, st2],
            ..self
        }
    }

    pub fn storing(self, stored: Vec<u8>) -> Self {
        Self { stored, ..self }
    }

    pub fn with_size_code(mut self, code: u8) -> Self {
        self.id[3] = code;
        self
    }
}

/// 512 bytes that differ from sector to sector.
pub fn pattern(track: u8, number: u8) -> Vec<u8> {
    let body = (0..510).map(|n| (n % 241) as u8);
    [track, number].into_iter().chain(body).collect()
}

/// Sectors 0 to 9, in order.
pub fn usual_track(track: u8) -> Vec<Listed> {
    (0..10).map(|number| sector(track, number)).collect()
}

pub fn usual_tracks(count: u8) -> Vec<Vec<Listed>> {
    (0..count).map(usual_track).collect()
}

fn header(signature: &[u8], sides: u8, tracks: usize) -> Vec<u8> {
    let mut header = [signature, b"A test\0\0\0\0\0\0\0\0"].concat();
    header.extend([(tracks / usize::from(sides)) as u8, sides]);
    header.resize(256, 0);
    header
}

fn block(sectors: &[Listed], gap_3: u8, with_lengths: bool) -> Vec<u8> {
    let mut block = b"Track-Info\r\n".to_vec();
    block.resize(0x14, 0);
    block.extend([2, sectors.len() as u8, gap_3, 0xE5]);
    for sector in sectors {
        block.extend(sector.id);
        block.extend(sector.status);
        block.extend((sector.stored.len() as u16 * u16::from(with_lengths)).to_le_bytes());
    }
    block.resize(block.len().next_multiple_of(256), 0);
    block.extend(sectors.iter().flat_map(|sector| &sector.stored));
    block.resize(block.len().next_multiple_of(256), 0);
    block
}

/// An extended image with the real formatter's gap. A track with no sectors has no block.
pub fn extended(sides: u8, tracks: &[Vec<Listed>]) -> Vec<u8> {
    extended_with_gap(sides, tracks, 44)
}

pub fn extended_with_gap(sides: u8, tracks: &[Vec<Listed>], gap_3: u8) -> Vec<u8> {
    let mut image = header(
        b"EXTENDED CPC DSK File\r\nDisk-Info\r\n",
        sides,
        tracks.len(),
    );
    for (index, sectors) in tracks
        .iter()
        .enumerate()
        .filter(|(_, sectors)| !sectors.is_empty())
    {
        let block = block(sectors, gap_3, true);
        image[0x34 + index] = (block.len() / 256) as u8;
        image.extend(block);
    }
    image
}

/// A standard image, whose tracks must each store ten times 512 bytes.
pub fn standard(sides: u8, tracks: &[Vec<Listed>]) -> Vec<u8> {
    let mut image = header(
        b"MV - CPCEMU Disk-File\r\nDisk-Info\r\n",
        sides,
        tracks.len(),
    );
    image[0x33] = 0x15;
    image.extend(tracks.iter().flat_map(|sectors| block(sectors, 44, false)));
    image
}

pub fn load(bytes: &[u8]) -> Disk {
    image::load(bytes, None).unwrap().disk
}

/// Tracks with every irregularity that an image can describe.
pub fn odd_tracks() -> impl Strategy<Value = Vec<Vec<Listed>>> {
    let status = prop::sample::select(vec![
        [0, 0],
        [0, 0],
        [0x20, 0x20],
        [0x20, 0],
        [0x80, 0x40],
        [1, 1],
        [4, 0],
    ]);
    let length = prop::sample::select(vec![1, 100, 128, 256, 512, 512, 540, 1024, 1536]);
    let sector = (0..3u8, 0..12u8, 0..7u8, status, length, any::<u8>()).prop_map(
        |(track, number, size_code, status, length, seed)| Listed {
            id: [track, 0, number, size_code],
            status,
            stored: (0..length)
                .map(|n: usize| seed.wrapping_add((n % 251) as u8))
                .collect(),
        },
    );
    prop::collection::vec(prop::collection::vec(sector, 0..34), 4)
}

/// The same cases on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1770),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}
