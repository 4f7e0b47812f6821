//! The way back from a disk in a drive to a file.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::{env, fs};

use super::Access;
use super::error::{Cause, MediaError, News, Notice};
use super::image_file::ImageFile;
use crate::disk::Disk;
use crate::disk::image::{self, ImageKind};
use crate::disk::system::Overlay;
use crate::host::files::has_extension;

/// Keeps a name well inside every file system's limit, in characters.
const LONGEST_STEM: usize = 48;

/// Where a guest's writes to one disk end up.
///
/// They go back to the disk's own image if they can. If not, they go to a new file, the user is
/// told which, and that is the disk's image from then on.
#[derive(Debug)]
pub struct Backing {
    /// What the user knows the disk as.
    origin: PathBuf,
    /// The file or folder that a new file is named after, and which of its disks this is, from 1.
    file: PathBuf,
    disk_number: usize,
    destination: Destination,
    /// The disk as of the last save, or as it was opened.
    saved: Disk,
    overlay: Option<Overlay>,
    /// A folder whose files are on the disk, and which must not change.
    source_folder: Option<PathBuf>,
}

#[derive(Debug)]
pub(super) enum Destination {
    /// The user has asked for writes to be thrown away, or the disk is write-protected.
    Nowhere,
    Image(ImageFile),
    /// A file that the first write will make, and the reason for it.
    NewFile(Cause),
}

impl Destination {
    /// For a disk that has no image to go back to.
    pub fn new_file(access: Access, why: Cause) -> Self {
        if access == Access::ReadWrite {
            Self::NewFile(why)
        } else {
            Self::Nowhere
        }
    }
}

impl Backing {
    pub(super) fn new(origin: &Path, disk: &Disk, destination: Destination) -> Self {
        Self {
            origin: origin.to_owned(),
            file: origin.to_owned(),
            disk_number: 1,
            destination,
            saved: disk.clone(),
            overlay: None,
            source_folder: None,
        }
    }

    /// For a disk that is in no image file, such as one out of the saved state at `origin`.
    pub fn without_image(origin: &Path, disk: &Disk, access: Access) -> Self {
        Self::new(origin, disk, Destination::new_file(access, Cause::NoImage))
    }

    pub(super) fn named_after(self, file: &Path, disk_number: usize) -> Self {
        let file = if has_extension(file, &["gz"]) {
            file.with_extension("")
        } else {
            file.to_owned()
        };
        Self {
            file,
            disk_number,
            ..self
        }
    }

    pub(super) fn made_from(self, folder: Option<&Path>) -> Self {
        Self {
            source_folder: folder.and_then(|folder| fs::canonicalize(folder).ok()),
            ..self
        }
    }

    /// Notes that `covered` is the disk with changes to its system that must never reach a file.
    pub(super) fn cover(&mut self, covered: &mut Disk) {
        self.overlay = Some(Overlay::between(self.saved.clone(), covered));
        self.saved = covered.clone();
    }

    /// The file or folder that the disk came from.
    pub fn origin(&self) -> &Path {
        &self.origin
    }

    /// Writes the disk out if the guest has changed it since the last time; if not, this costs
    /// next to nothing. After an error the changes are still unsaved, and the next call tries again.
    pub fn save(&mut self, disk: &Disk) -> Result<Option<Notice>, MediaError> {
        if *disk == self.saved || matches!(self.destination, Destination::Nowhere) {
            return Ok(None);
        }
        let own = self
            .overlay
            .as_ref()
            .map_or_else(|| disk.clone(), |overlay| overlay.lifted_from(disk));
        let notice = match &mut self.destination {
            Destination::Image(file) => match file.store(&own) {
                Ok(()) => None,
                Err(why) => {
                    let contents = Some(file.contents())
                        .filter(|old| ImageKind::of(old).is_some_and(ImageKind::is_dsk))
                        .and_then(|old| image::update(old, &own).ok());
                    let kept_in = self
                        .divert(contents.unwrap_or_else(|| image::save(&own)))?
                        .0;
                    Some(News::Diverted { why, kept_in })
                }
            },
            _ => match self.divert(image::save(&own))? {
                (kept_in, Destination::NewFile(why)) => Some(News::Diverted { why, kept_in }),
                _ => None,
            },
        };
        self.saved = disk.clone();
        Ok(notice.map(|news| Notice::new(&self.origin, news)))
    }

    pub fn keeps_writes(&self) -> bool {
        !matches!(self.destination, Destination::Nowhere)
    }

    /// Puts the disk in a new file, and goes on saving where it did before.
    pub fn set_aside(&mut self, disk: &Disk) -> Result<PathBuf, MediaError> {
        let (path, destination) = self.divert(image::save(disk))?;
        self.destination = destination;
        Ok(path)
    }

    /// Call this when the machine has gone back in time, with the disk as it now is. If that is
    /// before a write that has been saved, the file is left alone and later writes go to another.
    pub fn went_back(&mut self, disk: &Disk) {
        if disk.revision() < self.saved.revision() {
            if matches!(self.destination, Destination::Image(_)) {
                self.destination = Destination::NewFile(Cause::WentBack);
            }
            self.saved = disk.clone();
        }
    }

    /// A reminder of the last file that an earlier run made, if this one would make another.
    pub fn earlier_save(&self) -> Option<Notice> {
        let Destination::NewFile(_) = self.destination else {
            return None;
        };
        let folder = self.refuges().into_iter().next()?;
        let last = self
            .new_names(&folder)
            .take_while(|path| path.exists())
            .last()?;
        Some(Notice::new(&self.origin, News::SavedEarlier(last)))
    }

    /// Puts `contents` in a new file, which becomes the destination. Gives its path and the old destination.
    fn divert(&mut self, contents: Vec<u8>) -> Result<(PathBuf, Destination), MediaError> {
        let mut failure = io::Error::from(ErrorKind::NotFound);
        for folder in self.refuges() {
            match self.create_in(&folder, &contents) {
                Ok((path, file)) => {
                    return Ok((
                        path,
                        std::mem::replace(&mut self.destination, Destination::Image(file)),
                    ));
                }
                Err(error) => failure = error,
            }
        }
        Err(MediaError::new(&self.origin, Cause::NowhereToSave(failure)))
    }

    /// Where a new file may go, best first.
    fn refuges(&self) -> Vec<PathBuf> {
        let beside = self.full_origin().parent().map(Path::to_owned);
        let folders = [beside, env::home_dir(), Some(env::temp_dir())];
        folders
            .into_iter()
            .flatten()
            .map(|folder| self.outside_the_source(folder))
            .collect()
    }

    /// The folder, or its parent if it is the one that must not change.
    fn outside_the_source(&self, folder: PathBuf) -> PathBuf {
        // Joined, because the parent of a bare name is the empty path.
        let resolved = fs::canonicalize(Path::new(".").join(&folder)).ok();
        let source = self
            .source_folder
            .as_ref()
            .filter(|&source| resolved.as_ref() == Some(source));
        source
            .and_then(|source| source.parent())
            .map_or(folder, Path::to_owned)
    }

    /// The origin with a name and a parent, even if it was given as `.`.
    fn full_origin(&self) -> PathBuf {
        let named = self.file.file_name().is_some();
        let full = if named {
            Ok(self.file.clone())
        } else {
            fs::canonicalize(&self.file)
        };
        full.unwrap_or_default()
    }

    /// `NAME-saved.dsk`, `NAME-saved-2.dsk` and so on. For the second disk of an archive, `NAME`
    /// ends in `-disk2`.
    fn new_names(&self, folder: &Path) -> impl Iterator<Item = PathBuf> {
        let origin = self.full_origin();
        let stem = origin
            .file_stem()
            .map_or("disk".into(), |stem| stem.to_string_lossy());
        let mut stem: String = stem.chars().take(LONGEST_STEM).collect();
        if self.disk_number > 1 {
            stem += &format!("-disk{}", self.disk_number);
        }
        let numbers = std::iter::once(String::new()).chain((2..u32::MAX).map(|n| format!("-{n}")));
        numbers.map(move |number| folder.join(format!("{stem}-saved{number}.dsk")))
    }

    /// Makes the first of the new names that does not exist.
    fn create_in(&self, folder: &Path, contents: &[u8]) -> io::Result<(PathBuf, ImageFile)> {
        for path in self
            .new_names(folder)
            .filter(|path| path.symlink_metadata().is_err())
        {
            match ImageFile::create(&path, contents.to_vec()) {
                Ok(file) => return Ok((path, file)),
                Err(Cause::Io(error)) if error.kind() == ErrorKind::AlreadyExists => {}
                Err(cause) => return Err(io::Error::other(cause)),
            }
        }
        Err(ErrorKind::AlreadyExists.into())
    }
}
