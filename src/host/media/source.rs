//! Reading a file, and the disk in it, without trusting its size.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use flate2::read::MultiGzDecoder;

use super::archive::{self, Archive};
use super::error::{Cause, InFile, MediaError, News, Notice};
use crate::disk::Format;
use crate::disk::image::{self, ImageKind, Loaded, SIGNATURE_BYTES};

/// The largest file that is read. The largest real image, a two-sided 80-track HFE, has 2 MiB.
const MAX_FILE_BYTES: u64 = 16 << 20;
/// The same for a flux capture, or an archive that may hold one. Five turns of that disk take 70 MiB.
const MAX_CAPTURE_BYTES: u64 = 128 << 20;

const GZIP_SIGNATURE: &[u8] = b"\x1F\x8B\x08";

/// What a path names: a file, or as `game.zip/2` or `game.zip/side-b.dsk`, a disk in an archive.
pub(super) struct Source<'a> {
    pub file: &'a Path,
    member: Option<String>,
}

impl<'a> Source<'a> {
    pub fn of(path: &'a Path) -> Self {
        let is_archive = |file: &&Path| file.is_file() && archive::is_zip(&start_of(file));
        let file = path.ancestors().skip(1).find(is_archive);
        let member = file
            .and_then(|file| path.strip_prefix(file).ok())
            .map(|member| {
                let parts: Vec<_> = member.iter().map(|part| part.to_string_lossy()).collect();
                parts.join("/")
            });
        Self {
            file: file.unwrap_or(path),
            member,
        }
    }

    /// Which disk of its file it is, from 1.
    pub fn disk_number(&self, bytes: &[u8]) -> usize {
        let index = |member| Archive::open(bytes).ok()?.find(member).ok();
        self.member.as_deref().and_then(index).unwrap_or(0) + 1
    }

    /// The image in the bytes of the file.
    fn unpack<'b>(&self, bytes: &'b [u8], news: &mut Vec<News>) -> Result<Cow<'b, [u8]>, Cause> {
        if bytes.starts_with(GZIP_SIGNATURE) {
            return match read_bounded(MultiGzDecoder::new(bytes), 0) {
                Err(Cause::Io(error)) => Err(Cause::Gzip(error)),
                unpacked => Ok(unpacked?.into()),
            };
        } else if !archive::is_zip(bytes) {
            return Ok(bytes.into());
        }
        let mut archive = Archive::open(bytes)?;
        let index = match &self.member {
            Some(member) => archive.find(member)?,
            None => {
                news.extend(archive.several_disks(self.file));
                0
            }
        };
        Ok(archive.read(index)?.into())
    }
}

fn start_of(file: &Path) -> Vec<u8> {
    let start = File::open(file).and_then(|mut file| read_start(&mut file));
    start.unwrap_or_default()
}

/// Enough to tell what a file is.
pub(super) fn read_start(reader: &mut impl Read) -> std::io::Result<Vec<u8>> {
    let mut start = Vec::new();
    reader
        .take(SIGNATURE_BYTES as u64)
        .read_to_end(&mut start)?;
    Ok(start)
}

/// The whole of a file that is no larger than a disk image may be.
pub(crate) fn read_file(path: &Path) -> Result<Vec<u8>, Cause> {
    // Asked first, because opening a pipe waits for a writer.
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(Cause::NotAFile);
    }
    read_bounded(File::open(path)?, metadata.len())
}

/// Refuses a size that is too large for a file that starts like this, and gives the limit.
pub(super) fn check_size(start: &[u8], size: u64) -> Result<u64, Cause> {
    let may_be_flux = packing(start).is_some() || ImageKind::of(start) == Some(ImageKind::Scp);
    let limit = if may_be_flux {
        MAX_CAPTURE_BYTES
    } else {
        MAX_FILE_BYTES
    };
    if size > limit {
        Err(Cause::TooLarge { limit })
    } else {
        Ok(limit)
    }
}

pub(super) fn read_bounded(mut reader: impl Read, claimed_size: u64) -> Result<Vec<u8>, Cause> {
    let mut bytes = read_start(&mut reader)?;
    let limit = check_size(&bytes, claimed_size)?;
    reader.take(limit).read_to_end(&mut bytes)?;
    check_size(&bytes, bytes.len() as u64)?;
    Ok(bytes)
}

/// Why a file that starts like this is never changed, if it is a zip or gzip file.
pub(super) fn packing(start: &[u8]) -> Option<Cause> {
    if archive::is_zip(start) {
        Some(Cause::Zipped)
    } else {
        start.starts_with(GZIP_SIGNATURE).then_some(Cause::Gzipped)
    }
}

/// Whether a file is a disk image of any kind, or an archive of one, so that no output should replace it.
pub fn holds_a_disk(path: &Path) -> bool {
    if !path.is_file() {
        return false;
    }
    let is_disk = |bytes: Vec<u8>| match packing(&bytes) {
        Some(Cause::Zipped) => Archive::open(&bytes).is_ok(),
        _ => (Source::of(path).unpack(&bytes, &mut Vec::new()))
            .is_ok_and(|bytes| image::is_image(&bytes)),
    };
    image::has_signature(&start_of(path)) || read_file(path).is_ok_and(is_disk)
}

/// The set that a disk belongs to: a path for each disk of its zip archive, in order, with the place
/// of its own among them. Any other disk is a set of one.
pub fn disk_set(path: &Path) -> Result<(Vec<PathBuf>, usize), MediaError> {
    let source = Source::of(path);
    if !source.file.is_file() || !archive::is_zip(&start_of(source.file)) {
        return Ok((vec![path.to_owned()], 0));
    }
    let bytes = read_file(source.file).in_file(path)?;
    let paths = Archive::open(&bytes).in_file(path)?.paths(source.file);
    Ok((paths, source.disk_number(&bytes) - 1))
}

/// Reads a disk image, packed or not, that is not going to be written back.
pub(crate) fn read_image(
    path: &Path,
    raw_format: Option<Format>,
) -> Result<(Loaded, Vec<Notice>), MediaError> {
    decode(
        path,
        &read_file(Source::of(path).file).in_file(path)?,
        raw_format,
    )
}

/// The disk that `path` names, given the bytes of its file.
pub(crate) fn decode(
    path: &Path,
    bytes: &[u8],
    raw_format: Option<Format>,
) -> Result<(Loaded, Vec<Notice>), MediaError> {
    let mut news = Vec::new();
    let image = Source::of(path).unpack(bytes, &mut news).in_file(path)?;
    let loaded = image::load(&image, raw_format).in_file(path)?;
    news.extend(loaded.warnings.iter().cloned().map(News::Image));
    let notices = news.into_iter().map(|news| Notice::new(path, news));
    Ok((loaded, notices.collect()))
}

/// Whether two paths lead to the same disk, be it a file, a folder or part of an archive.
pub fn is_same_disk(one: &Path, other: &Path) -> bool {
    let file = |path| Source::of(path).file.canonicalize().ok();
    let place = |path| disk_set(path).ok().map(|(_, place)| place);
    file(one).is_some() && file(one) == file(other) && place(one) == place(other)
}
