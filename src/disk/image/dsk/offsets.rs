//! The list of sector positions that some tools append to an extended image.
//!
//! We space sectors by ourselves. But the list has a word for each sector, so it must follow the
//! tracks that a guest formats anew, or other programs could no longer read it.

use super::Image;
use crate::disk::{Disk, TRACK_BYTES, Track};

const SIGNATURE: &[u8] = b"Offset-Info\r\n";
const HEADER_BYTES: usize = SIGNATURE.len() + 2;
const WORD: usize = 2;

/// The data that trails `old`, brought up to date if it is such a list.
pub fn updated_trailing(old: &Image, disk: &Disk) -> Vec<u8> {
    updated_list(old, disk).unwrap_or_else(|| old.trailing.to_vec())
}

fn updated_list(old: &Image, disk: &Disk) -> Option<Vec<u8>> {
    let (header, mut rest) = old.trailing.split_at_checked(HEADER_BYTES)?;
    let mut list = header.starts_with(SIGNATURE).then(|| header.to_vec())?;
    for (index, (.., track)) in disk.tracks().enumerate() {
        if let Some(block) = old.block(index) {
            let words;
            (words, rest) = rest.split_at_checked(WORD * (1 + old.track(index).sectors().len()))?;
            if block.lists_the_sectors_of(track) {
                list.extend(words);
                continue;
            }
        }
        if !track.sectors().is_empty() {
            list.extend(words_for(track));
        }
    }
    list.extend(rest);
    Some(list)
}

/// The length of the track, then the position of each sector.
fn words_for(track: &Track) -> impl Iterator<Item = u8> {
    let positions = track.sectors().iter().map(|sector| sector.position);
    [TRACK_BYTES as u16]
        .into_iter()
        .chain(positions)
        .flat_map(u16::to_le_bytes)
}
