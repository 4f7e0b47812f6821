//! Disks on a real computer: from a file, a zip archive, a program or a folder, and back.
//!
//! [`Medium::open`] recognises what it is given. The [`Backing`] that comes with the disk sees
//! to it that nothing a guest writes is lost, and that no file is ever half written.

mod archive;
mod backing;
mod boot_disk;
mod error;
mod image_file;
mod lock;
mod source;

use std::path::Path;

use super::files::has_extension;
use crate::disk::fs::{FileName, FileSystem};
use crate::disk::system::{self, System};
use crate::disk::{Disk, Format, image};
pub use backing::Backing;
use backing::Destination;
use boot_disk::Bundle;
use error::News;
pub(crate) use error::{Cause, InFile};
pub use error::{MediaError, Notice};
pub(crate) use image_file::ImageFile;
use source::Source;
pub(crate) use source::{decode, read_file, read_image};
pub use source::{disk_set, holds_a_disk};

/// What becomes of a guest's writes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Access {
    /// They are saved.
    #[default]
    ReadWrite,
    /// They work, but never reach a file.
    Scratch,
    /// The disk is write-protected.
    ReadOnly,
}

/// How to open a disk.
#[derive(Clone, Copy, Debug, Default)]
pub struct MediaOptions {
    /// What becomes of a guest's writes.
    pub access: Access,
    /// Settles the format of a raw dump whose size does not.
    pub raw_format: Option<Format>,
}

/// A disk that is ready for a drive.
#[derive(Debug)]
pub struct Medium {
    /// The disk.
    pub disk: Disk,
    /// Whether the drive must refuse to write on it.
    pub write_protected: bool,
    /// Where its changes go.
    pub backing: Backing,
    /// What the user should be told.
    pub notices: Vec<Notice>,
    /// The program that the disk was made for.
    program: Option<FileName>,
}

impl Medium {
    /// Opens a folder, or a file by its signature, else by the extension `.COM`, else by its size.
    /// The path may go on into a zip archive, as those of [`disk_set`] do.
    pub fn open(path: &Path, options: MediaOptions) -> Result<Self, MediaError> {
        if path.is_dir() {
            return Self::of_folder(path, options.access);
        }
        let source = Source::of(path);
        // Locked before it is read, or another writer could slip a change in between.
        let file = (options.access == Access::ReadWrite).then(|| ImageFile::open(source.file));
        let bytes = match &file {
            Some(Ok(file)) => file.contents().to_vec(),
            _ => read_file(source.file).in_file(path)?,
        };
        let is_program = has_extension(path, &["com"]);
        if is_program && source::packing(&bytes).is_none() && !image::has_signature(&bytes) {
            return Self::of_program(path, &[], None, options.access);
        }

        let (loaded, mut notices) = decode(path, &bytes, options.raw_format)?;
        let mut write_protected = options.access == Access::ReadOnly;
        let destination = match (file, image_file::check_changeable(&bytes)) {
            (None, _) => Destination::Nowhere,
            (Some(Ok(_) | Err(Cause::InUse)), Err(why)) => Destination::NewFile(why),
            (Some(Ok(file)), Ok(())) => Destination::Image(file),
            (Some(Err(why)), _) => {
                write_protected = true;
                notices.push(Notice::new(path, News::WriteProtected(why)));
                Destination::Nowhere
            }
        };
        let backing = Backing::new(path, &loaded.disk, destination)
            .named_after(source.file, source.disk_number(&bytes));
        Ok(Self {
            disk: loaded.disk,
            write_protected,
            backing,
            notices,
            program: None,
        })
    }

    /// A disk from an image that is in memory. Should a guest write to it, `name` names the file
    /// that keeps the changes.
    pub fn of_image(name: &str, bytes: &[u8], options: MediaOptions) -> Result<Self, MediaError> {
        let (loaded, notices) = decode(Path::new(name), bytes, options.raw_format)?;
        Ok(Self {
            backing: Backing::without_image(Path::new(name), &loaded.disk, options.access),
            disk: loaded.disk,
            write_protected: options.access == Access::ReadOnly,
            notices,
            program: None,
        })
    }

    /// A system disk that starts a program with some arguments, and holds a folder's files too.
    pub fn of_program(
        path: &Path,
        arguments: &[String],
        folder: Option<&Path>,
        access: Access,
    ) -> Result<Self, MediaError> {
        let mut bundle = Bundle::default();
        let name = bundle.add_program(path, read_file(path).in_file(path)?)?;
        if let Some(folder) = folder {
            bundle.add_folder(folder)?;
        }
        let disk = bundle.to_disk(folder.unwrap_or(path))?;
        let command = format!("{name} {}", arguments.join(" "));
        Ok(Self {
            program: Some(name),
            ..Self::made(path, folder, disk, &command, bundle.notices, access)?
        })
    }

    fn of_folder(folder: &Path, access: Access) -> Result<Self, MediaError> {
        let mut bundle = Bundle::default();
        bundle.add_folder(folder)?;
        let disk = bundle.to_disk(folder)?;
        let command = only_program(&disk);
        Self::made(folder, Some(folder), disk, &command, bundle.notices, access)
    }

    fn made(
        origin: &Path,
        folder: Option<&Path>,
        mut disk: Disk,
        command: &str,
        notices: Vec<Notice>,
        access: Access,
    ) -> Result<Self, MediaError> {
        system::install_free_dos(&mut disk);
        system::set_autorun(&mut disk, command).in_file(origin)?;
        let backing = Backing::without_image(origin, &disk, access).made_from(folder);
        Ok(Self {
            disk,
            write_protected: access == Access::ReadOnly,
            backing,
            notices,
            program: None,
        })
    }

    /// Says how to start the disk's program from a drive that does not boot.
    pub fn explain_start(&mut self, drive: usize) {
        let news = self.program.map(|name| News::NotStarted { drive, name });
        self.notices
            .extend(news.map(|news| Notice::new(self.backing.origin(), news)));
    }

    /// Readies the disk for drive 0, given what is in drives 1 to 3. None of this reaches its image.
    ///
    /// A disk with no system is lent the free DOS, if `lend_system` allows, and starts its program
    /// if it has just one. The free DOS is told about the disks in the drives; with any other DOS,
    /// the user is told of those that it will misread.
    pub fn prepare_to_boot<'a>(
        &mut self,
        others: impl IntoIterator<Item = Option<&'a Disk>>,
        lend_system: bool,
    ) {
        let mut covered = self.disk.clone();
        let mut news = Vec::new();
        if lend_system && system::identify(&covered) == System::None {
            system::install_free_dos(&mut covered);
            // This fails only if the sectors that should hold the DOS are missing.
            if system::set_autorun(&mut covered, &only_program(&self.disk)).is_err() {
                return;
            }
            news.push(News::SystemLent);
        }

        let is_free_dos = system::identify(&covered).is_free_dos();
        let mut disks = vec![Some(&self.disk)];
        others.into_iter().for_each(|disk| disks.push(disk));
        for (drive, disk) in (0..)
            .zip(disks)
            .filter_map(|(drive, disk)| Some((drive, disk?)))
        {
            if is_free_dos {
                system::configure_drive(&mut covered, drive, disk);
            } else {
                news.extend(system::misread(&covered, drive, disk).map(News::Misread));
            }
        }

        self.backing.cover(&mut covered);
        self.disk = covered;
        let origin = self.backing.origin();
        self.notices
            .extend(news.into_iter().map(|news| Notice::new(origin, news)));
    }
}

/// The command that starts a disk's program; empty unless it has exactly one.
fn only_program(disk: &Disk) -> String {
    let mut files = FileSystem::new(disk.clone(), Format::of(disk)).files();
    files.retain(|file| file.user == 0 && file.name.is_program());
    match &files[..] {
        [only] => only.name.to_string(),
        _ => String::new(),
    }
}

#[cfg(test)]
mod tests;
