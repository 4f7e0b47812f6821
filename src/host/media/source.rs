//! Reading a file, and the disk in it, without trusting its size.

use std::fs::{self, File};
use std::io::{Cursor, Read};
use std::path::Path;

use zip::ZipArchive;
use zip::result::ZipError;

use super::MAX_FILE_BYTES;
use super::error::{Cause, InFile, MediaError, News, Notice};
use crate::disk::Format;
use crate::disk::image::{self, Loaded};

/// The start of a zip archive with entries, and of one without.
const ZIP_SIGNATURES: [&[u8]; 2] = [b"PK\x03\x04", b"PK\x05\x06"];
/// Enough of an entry to tell whether it is a DSK image.
const SIGNATURE_BYTES: u64 = 16;

/// The whole of a file that is no larger than a disk image may be.
pub(crate) fn read_file(path: &Path) -> Result<Vec<u8>, Cause> {
    // Asked first, because opening a pipe waits for a writer.
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(Cause::NotAFile);
    }
    read_bounded(File::open(path)?, metadata.len())
}

fn read_bounded(reader: impl Read, claimed_size: u64) -> Result<Vec<u8>, Cause> {
    let mut bytes = Vec::new();
    if claimed_size > MAX_FILE_BYTES
        || reader.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_FILE_BYTES
    {
        return Err(Cause::TooLarge);
    }
    Ok(bytes)
}

pub(super) fn is_zip(bytes: &[u8]) -> bool {
    ZIP_SIGNATURES
        .iter()
        .any(|signature| bytes.starts_with(signature))
}

/// Reads a disk image, zipped or not, that is not going to be written back.
pub(crate) fn read_image(
    path: &Path,
    raw_format: Option<Format>,
) -> Result<(Loaded, Vec<Notice>), MediaError> {
    decode(path, &read_file(path).in_file(path)?, raw_format)
}

/// The disk in the bytes of the file at `path`.
pub(crate) fn decode(
    path: &Path,
    bytes: &[u8],
    raw_format: Option<Format>,
) -> Result<(Loaded, Vec<Notice>), MediaError> {
    let mut news = Vec::new();
    let loaded = if is_zip(bytes) {
        image::load(&unzip(bytes, &mut news).in_file(path)?, raw_format)
    } else {
        image::load(bytes, raw_format)
    }
    .in_file(path)?;
    news.extend(loaded.warnings.iter().cloned().map(News::Image));
    Ok((
        loaded,
        news.into_iter()
            .map(|news| Notice::new(path, news))
            .collect(),
    ))
}

/// The first disk image by name, a DSK if there is one.
fn unzip(bytes: &[u8], news: &mut Vec<News>) -> Result<Vec<u8>, Cause> {
    let mut archive = ZipArchive::new(Cursor::new(bytes))?;
    let mut disks = Vec::new();
    let mut obstacle = Cause::NoDiskInZip;
    for index in 0..archive.len() {
        match inspect(&mut archive, index) {
            Ok(candidate) => disks.extend(candidate),
            Err(cause) => obstacle = cause,
        }
    }
    let chosen = disks.iter().min().ok_or(obstacle)?;
    if disks.len() > 1 {
        news.push(News::SeveralDisks {
            count: disks.len(),
            chosen: chosen.name.clone(),
        });
    }
    let entry = archive.by_index(chosen.index)?;
    let size = entry.size();
    read_bounded(entry, size)
}

/// An entry that looks like a disk. The best sorts first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    is_raw: bool,
    name: String,
    index: usize,
}

fn inspect(
    archive: &mut ZipArchive<Cursor<&[u8]>>,
    index: usize,
) -> Result<Option<Candidate>, Cause> {
    let entry = archive.by_index(index)?;
    let (name, size) = (
        String::from_utf8_lossy(entry.name_raw()).into_owned(),
        entry.size(),
    );
    if size > MAX_FILE_BYTES {
        return Err(Cause::TooLarge);
    }
    let mut start = Vec::new();
    entry
        .take(SIGNATURE_BYTES)
        .read_to_end(&mut start)
        .map_err(ZipError::Io)?;
    let is_raw = !image::has_signature(&start);
    Ok(
        (!is_raw || image::is_raw_size(size as usize)).then_some(Candidate {
            is_raw,
            name,
            index,
        }),
    )
}
