//! IMD, ImageDisk's format: a comment, then a record for each track that lists its sectors.

use std::collections::BTreeMap;

use super::{ImageError, ImageKind, ImageWarning, Loaded, SIGNATURE_BYTES, le_u16};
use crate::disk::track::USUAL_GAP_3;
use crate::disk::{DataField, Disk, Id, Sector, Track};

const SIGNATURE: &[u8] = b"IMD ";
const END_OF_COMMENT: u8 = 0x1A;
/// With a fixed date, so that the same disk always makes the same file.
const OUR_COMMENT: &[u8] = b"IMD einstein: 01/01/1984 00:00:00\r\n\x1A";

/// The last of the modes, which give a track's code and rate.
const MFM_250: u8 = 5;
// The byte that has a track's side also says which maps of IDs follow.
const SIDE: u8 = 0x01;
const HAS_SIDE_MAP: u8 = 0x40;
const HAS_TRACK_MAP: u8 = 0x80;
const MAX_SIZE_CODE: u8 = 6;
/// In place of a size code: a word for each sector gives its size.
const HAS_SIZE_MAP: u8 = 0xFF;
const SMALLEST_SECTOR: usize = 128;

/// A sector's first byte is this, or else one more than a sum of the flags below.
const NO_DATA: u8 = 0;
const ONE_BYTE_REPEATED: u8 = 0x01;
const DELETED: u8 = 0x02;
const BAD_CRC: u8 = 0x04;
const ALL_FLAGS: u8 = ONE_BYTE_REPEATED | DELETED | BAD_CRC;

/// Text may start with the same word, so a track must follow the comment if there is enough to tell.
pub fn has_signature(bytes: &[u8]) -> bool {
    let has_track = || {
        let mut after_comment = bytes.iter().skip_while(|&&byte| byte != END_OF_COMMENT);
        after_comment.nth(1).is_some_and(|&mode| mode <= MFM_250)
    };
    bytes.starts_with(SIGNATURE) && (bytes.len() == SIGNATURE_BYTES || has_track())
}

/// A track's record.
struct Record<'a> {
    bytes: &'a [u8],
    mode: u8,
    cylinder: u8,
    side: u8,
    /// Each sector's ID, and its flags and data as they are stored.
    sectors: Vec<(Id, &'a [u8])>,
}

impl<'a> Record<'a> {
    /// The record at the start of `bytes`, unless it is cut short or makes no sense.
    fn parse(bytes: &'a [u8]) -> Option<Self> {
        let (&[mode, cylinder, head, count, size_code], mut rest) = bytes.split_first_chunk()?;
        if mode > MFM_250 || head & !(SIDE | HAS_SIDE_MAP | HAS_TRACK_MAP) != 0 {
            return None;
        }
        let (side, count) = (head & SIDE, usize::from(count));
        let mut map = |present: bool, width| rest.split_off(..usize::from(present) * width * count);
        let numbers = map(true, 1)?;
        let tracks = map(head & HAS_TRACK_MAP != 0, 1)?;
        let sides = map(head & HAS_SIDE_MAP != 0, 1)?;
        let sizes = map(size_code == HAS_SIZE_MAP, 2)?;

        let mut sectors = Vec::new();
        for (nth, &sector) in numbers.iter().enumerate() {
            let size_code = (0..=MAX_SIZE_CODE).find(|&code| match size_code {
                HAS_SIZE_MAP => le_u16(&sizes[2 * nth..]) == SMALLEST_SECTOR << code,
                _ => code == size_code,
            })?;
            let stored = match rest.first()?.checked_sub(1) {
                None => 0,
                Some(flags) if flags > ALL_FLAGS => return None,
                Some(flags) if flags & ONE_BYTE_REPEATED != 0 => 1,
                Some(_) => SMALLEST_SECTOR << size_code,
            };
            let id = Id {
                track: *tracks.get(nth).unwrap_or(&cylinder),
                side: *sides.get(nth).unwrap_or(&side),
                sector,
                size_code,
            };
            sectors.push((id, rest.split_off(..=stored)?));
        }
        Some(Self {
            bytes: &bytes[..bytes.len() - rest.len()],
            mode,
            cylinder,
            side,
            sectors,
        })
    }

    fn track(&self) -> Track {
        let sectors = self
            .sectors
            .iter()
            .map(|&(id, stored)| to_sector(id, stored));
        Track::lay_out(sectors.collect(), USUAL_GAP_3)
    }
}

fn to_sector(id: Id, stored: &[u8]) -> Sector {
    let data = stored[0].checked_sub(1).map(|flags| DataField {
        deleted: flags & DELETED != 0,
        // A WD1770 stops short in a larger sector, and takes data for the CRC.
        crc_ok: flags & BAD_CRC == 0 && id.size_code <= Id::MAX_SIZE_CODE,
        ..DataField::new(
            stored[1..]
                .iter()
                .copied()
                .cycle()
                .take(id.data_length())
                .collect(),
        )
    });
    Sector {
        data,
        ..Sector::new(id, Vec::new())
    }
}

fn from_sector(sector: &Sector) -> Vec<u8> {
    let (Some(data), Some(mut bytes)) = (&sector.data, sector.reading(0)) else {
        return vec![NO_DATA];
    };
    let is_uniform = bytes.iter().all(|&byte| byte == bytes[0]);
    let length = SMALLEST_SECTOR << sector.id.size_code.min(MAX_SIZE_CODE);
    bytes.resize(if is_uniform { 1 } else { length }, 0);
    let flags = u8::from(is_uniform) * ONE_BYTE_REPEATED
        + u8::from(data.deleted) * DELETED
        + u8::from(!data.crc_ok) * BAD_CRC;
    [vec![flags + 1], bytes].concat()
}

/// The record for a track, with all that is still true of its old one. `None` if its sectors differ
/// in size, which few programs can read.
fn record(track: &Track, cylinder: u8, side: u8, old: Option<&Record>) -> Option<Vec<u8>> {
    let ids = || track.sectors().iter().map(|sector| sector.id);
    if let Some(old) = old.filter(|old| old.sectors.iter().map(|&(id, _)| id).eq(ids())) {
        let stored: usize = old.sectors.iter().map(|(_, stored)| stored.len()).sum();
        let mut bytes = old.bytes[..old.bytes.len() - stored].to_vec();
        for (&(id, stored), sector) in old.sectors.iter().zip(track.sectors()) {
            if to_sector(id, stored).reads_like(sector) {
                bytes.extend(stored);
            } else {
                bytes.extend(from_sector(sector));
            }
        }
        return Some(bytes);
    }

    let size_code = ids().next().map_or(0, |id| id.size_code);
    if size_code > MAX_SIZE_CODE || ids().any(|id| id.size_code != size_code) {
        return None;
    }
    let maps_tracks = ids().any(|id| id.track != cylinder);
    let maps_sides = ids().any(|id| id.side != side);
    let head = side + u8::from(maps_tracks) * HAS_TRACK_MAP + u8::from(maps_sides) * HAS_SIDE_MAP;
    let mode = old.map_or(MFM_250, |old| old.mode);
    let mut bytes = vec![mode, cylinder, head, ids().count() as u8, size_code];
    bytes.extend(ids().map(|id| id.sector));
    bytes.extend(ids().map(|id| id.track).filter(|_| maps_tracks));
    bytes.extend(ids().map(|id| id.side).filter(|_| maps_sides));
    bytes.extend(track.sectors().iter().flat_map(from_sector));
    Some(bytes)
}

/// An image, cut into its parts.
struct Image<'a> {
    comment: &'a [u8],
    records: Vec<Record<'a>>,
    /// Which record holds each track that a drive can reach: the last, if it was captured twice.
    index: BTreeMap<(u8, u8), usize>,
    /// What follows the last whole record.
    trailing: &'a [u8],
}

impl<'a> Image<'a> {
    /// As many as there can be tracks.
    const MAX_RECORDS: usize = 512;

    fn parse(bytes: &'a [u8]) -> Option<Self> {
        let (comment, trailing) =
            bytes.split_at(bytes.iter().position(|&byte| byte == END_OF_COMMENT)? + 1);
        let mut image = Self {
            comment,
            records: Vec::new(),
            index: BTreeMap::new(),
            trailing,
        };
        while image.records.len() < Self::MAX_RECORDS
            && let Some(record) = Record::parse(image.trailing)
        {
            if record.cylinder < Disk::MAX_CYLINDERS {
                image
                    .index
                    .insert((record.cylinder, record.side), image.records.len());
            }
            image.trailing = &image.trailing[record.bytes.len()..];
            image.records.push(record);
        }
        Some(image)
    }

    fn record(&self, place: (u8, u8)) -> Option<&Record<'a>> {
        Some(&self.records[*self.index.get(&place)?])
    }
}

pub fn load(bytes: &[u8]) -> Result<Loaded, ImageError> {
    let image = Image::parse(bytes).ok_or(ImageError::NoHeader(ImageKind::Imd))?;
    let cylinders = image.index.keys().map(|(cylinder, _)| cylinder + 1).max();
    let sides = image
        .index
        .keys()
        .map(|(_, side)| side + 1)
        .max()
        .unwrap_or(1);
    let places = super::places(cylinders.unwrap_or(0), sides);
    let tracks =
        places.map(|place| Some(image.record(place).map(Record::track).unwrap_or_default()));
    let mut loaded = Loaded::from_tracks(ImageKind::Imd, sides, tracks.collect())?;
    let creator = image.comment[SIGNATURE.len()..].iter().copied();
    loaded.creator = creator
        .take_while(|&byte| byte != b':' && byte >= b' ')
        .collect();
    // CP/M and XMODEM pad a file with the code that ends the comment.
    if image.trailing.iter().any(|&byte| byte != END_OF_COMMENT) {
        loaded
            .warnings
            .push(ImageWarning::DamagedEnd(image.records.len()));
    }
    Ok(loaded)
}

pub fn save(disk: &Disk) -> Vec<u8> {
    update(OUR_COMMENT, disk).expect("the comment is whole")
}

/// A track that the format cannot describe is left out, for the caller's check to find.
pub fn update(original: &[u8], disk: &Disk) -> Option<Vec<u8>> {
    let image = Image::parse(original)?;
    let mut records: Vec<_> = (image.records.iter())
        .map(|record| ((record.cylinder, record.side), record.bytes.to_vec()))
        .collect();
    let mut added = Vec::new();
    for (cylinder, side, track) in disk.tracks() {
        let place = (cylinder, side);
        let new = record(track, cylinder, side, image.record(place)).unwrap_or_default();
        match image.index.get(&place) {
            Some(&index) => records[index].1 = new,
            None if track.sectors().is_empty() && !image.records.is_empty() => {}
            None => added.push((place, new)),
        }
    }
    for (place, new) in added {
        let after = records.iter().rposition(|(other, _)| *other < place);
        records.insert(after.map_or(0, |index| index + 1), (place, new));
    }
    let records = records.iter().map(|(_, bytes)| &bytes[..]);
    let parts = [image.comment]
        .into_iter()
        .chain(records)
        .chain([image.trailing]);
    Some(parts.flatten().copied().collect())
}
