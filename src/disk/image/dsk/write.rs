//! Writing DSK images, afresh or over the bytes of an old one.

use super::block::Block;
use super::{BLOCK_LENGTH, BLOCK_PAGES, CREATOR, CYLINDERS, Dialect, Image, PAGE, SIDES, offsets};
use crate::disk::image::{ImageKind, Unrepresentable};
use crate::disk::track::overlay;
use crate::disk::{Disk, Track};

/// Without a version, so that the same disk always makes the same file.
const OUR_NAME: &[u8] = b"einstein";

pub fn update(original: &[u8], dialect: Dialect, disk: &Disk) -> Vec<u8> {
    let old = Image::split(original, dialect)
        .ok()
        .filter(|old| old.sides == disk.sides());
    match dialect {
        Dialect::Standard => save_standard(disk, old.as_ref()).ok(),
        Dialect::Extended => None,
    }
    .unwrap_or_else(|| save_extended(disk, old.as_ref()))
}

pub fn save_extended(disk: &Disk, old: Option<&Image>) -> Vec<u8> {
    let writer = Writer {
        disk,
        old,
        dialect: Dialect::Extended,
    };
    let mut image = writer.header();
    for (index, (cylinder, side, track)) in writer.tracks() {
        let block = match writer.unchanged_block(index, track) {
            Some(block) => block.to_vec(),
            None if track.sectors().is_empty() => Vec::new(),
            None => writer.block(index, cylinder, side, track).into_extended(),
        };
        image[BLOCK_PAGES + index] = (block.len() / PAGE) as u8;
        image.extend(block);
    }
    image.extend(writer.trailing());
    image
}

pub fn save_standard(disk: &Disk, old: Option<&Image>) -> Result<Vec<u8>, Unrepresentable> {
    let writer = Writer {
        disk,
        old,
        dialect: Dialect::Standard,
    };
    let old_length = old.map(|old| old.block_length(0));
    let mut blocks = Vec::new();
    for (index, (cylinder, side, track)) in writer.tracks() {
        let block = match writer.unchanged_block(index, track) {
            Some(block) => Some(block.to_vec()),
            None => writer
                .block(index, cylinder, side, track)
                .into_standard(track),
        };
        let fits = |block: &Vec<u8>| old_length.is_none_or(|length| block.len() <= length);
        let kind = ImageKind::Standard;
        blocks.push(block.filter(fits).ok_or(Unrepresentable {
            kind,
            cylinder,
            side,
        })?);
    }

    let length = old_length
        .or(blocks.iter().map(Vec::len).max())
        .unwrap_or(PAGE);
    let mut image = writer.header();
    image[BLOCK_LENGTH].copy_from_slice(&(length as u16).to_le_bytes());
    for mut block in blocks {
        block.resize(length, 0);
        image.extend(block);
    }
    image.extend(writer.trailing());
    Ok(image)
}

/// What the two dialects have in common: deciding which parts of the old image to keep.
struct Writer<'a> {
    disk: &'a Disk,
    old: Option<&'a Image<'a>>,
    dialect: Dialect,
}

impl<'a> Writer<'a> {
    /// The old image, if its bytes can be copied as they are.
    fn alike(&self) -> Option<&'a Image<'a>> {
        self.old.filter(|old| old.dialect == self.dialect)
    }

    /// The old image, if it was cut short and can stay so: none of its missing tracks is formatted.
    fn still_truncated(&self) -> Option<&'a Image<'a>> {
        self.alike().filter(|old| {
            let mut missing = self.disk.tracks().skip(old.blocks.len());
            old.is_truncated() && missing.all(|(.., track)| track.sectors().is_empty())
        })
    }

    fn tracks(&self) -> impl Iterator<Item = (usize, (u8, u8, &'a Track))> {
        let count = self
            .still_truncated()
            .map_or(usize::MAX, |old| old.blocks.len());
        self.disk.tracks().take(count).enumerate()
    }

    fn header(&self) -> Vec<u8> {
        let mut header = vec![0; PAGE];
        if let Some(old) = self.alike() {
            header.copy_from_slice(old.header);
        } else {
            overlay(&mut header, self.dialect.signature());
            overlay(
                &mut header[CREATOR],
                self.old.map_or(OUR_NAME, |old| &old.header[CREATOR]),
            );
            header[SIDES] = self.disk.sides();
        }
        if self.still_truncated().is_none() {
            header[CYLINDERS] = self.disk.cylinders();
        }
        header
    }

    fn unchanged_block(&self, index: usize, track: &Track) -> Option<&'a [u8]> {
        let old = self.alike()?;
        old.blocks
            .get(index)
            .copied()
            .filter(|_| old.track(index) == *track)
    }

    fn block(&self, index: usize, cylinder: u8, side: u8, track: &Track) -> Block<'a> {
        let old = self.old.and_then(|old| old.block(index));
        Block::new(track, cylinder, side, self.dialect, old)
    }

    fn trailing(&self) -> Vec<u8> {
        match (self.old, self.still_truncated()) {
            (_, Some(old)) => old.trailing.to_vec(),
            (Some(old), _) if !old.is_truncated() => offsets::updated_trailing(old, self.disk),
            // What trailed a truncated image was part of a track that now has a whole block.
            _ => Vec::new(),
        }
    }
}
