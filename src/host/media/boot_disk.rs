//! System disks made on the spot, from a program or from the files of a folder.

use std::fs;
use std::path::{Path, PathBuf};

use super::BASIC_PROGRAMS;
use super::error::{Cause, InFile, MediaError, News, Notice};
use super::source::read_file;
use crate::disk::fs::{FileName, FileSystem, FsError};
use crate::disk::image::{self, ImageError};
use crate::disk::{Disk, Format};
use crate::guest::basic;
use crate::guest::launch::Language;
use crate::host::files::has_extension;
use crate::host::text;

/// From where a program is loaded, 0100h, up to the DOS's command processor.
pub const PROGRAM_MEMORY: usize = 0xE300 - 0x0100;
/// Left free for what a program saves, if any format has that much to spare.
const SPARE_BYTES: usize = 32 * 1024;
const SPARE_ENTRIES: usize = 8;
const LARGEST: Format = Format::Double80;

/// The files for a new disk, in the order in which they go on it.
#[derive(Default)]
pub struct Bundle {
    files: Vec<(FileName, Vec<u8>)>,
    /// Where the program came from, in case it is met again in a folder.
    program: Option<PathBuf>,
    /// Where each file came from.
    pub sources: Vec<(FileName, PathBuf)>,
    pub notices: Vec<Notice>,
}

impl Bundle {
    /// Adds a program, under a name that fits whatever the host calls it.
    pub fn add_program(&mut self, path: &Path, code: Vec<u8>) -> Result<FileName, MediaError> {
        let code = if is_listing(path, &code) {
            tokenised(&code).in_file(path)?
        } else {
            code
        };
        let (size, limit) = (code.len(), PROGRAM_MEMORY);
        if size == 0 {
            return Err(MediaError::new(path, ImageError::Empty));
        } else if image::has_signature(&code) {
            return Err(MediaError::new(path, Cause::NotAProgram));
        } else if size > limit {
            return Err(MediaError::new(
                path,
                Cause::ProgramTooLarge { size, limit },
            ));
        }
        let name = FileName::for_program(&path.file_stem().unwrap_or_default().to_string_lossy());
        let name = if has_extension(path, &BASIC_PROGRAMS) {
            name.with_kind(Language::XtalBasic.file_type())
        } else {
            name
        };
        self.files.push((name, code));
        self.sources.push((name, path.to_owned()));
        self.program = fs::canonicalize(path).ok();
        Ok(name)
    }

    /// Adds the files of a folder, but not its folders, hidden files or disk images.
    pub fn add_folder(&mut self, folder: &Path) -> Result<(), MediaError> {
        let listing = fs::read_dir(folder)
            .and_then(|listing| listing.map(|entry| Ok(entry?.path())).collect());
        let mut paths: Vec<PathBuf> = listing.in_file(folder)?;
        paths.sort();
        for path in paths {
            if let Err(news) = self.add_file(&path) {
                self.notices.push(Notice::new(&path, news));
            }
            // Stopping early keeps a huge folder out of memory.
            let bytes: usize = self.files.iter().map(|(_, contents)| contents.len()).sum();
            if bytes > LARGEST.room_for_files() || self.files.len() > LARGEST.directory_entries() {
                return Err(too_large(folder));
            }
        }
        Ok(())
    }

    fn add_file(&mut self, path: &Path) -> Result<(), News> {
        let host_name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_the_program = self.program.is_some() && fs::canonicalize(path).ok() == self.program;
        if host_name.starts_with('.') || path.is_dir() || is_the_program {
            return Ok(());
        }
        let name = FileName::new(&host_name).map_err(News::BadName)?;
        let contents = read_file(path).map_err(News::Unusable)?;
        if self.files.iter().any(|(taken, _)| *taken == name) {
            return Err(News::NameTaken(name));
        }
        if !image::has_signature(&contents) {
            self.files.push((name, contents));
            self.sources.push((name, path.to_owned()));
        }
        Ok(())
    }

    /// The smallest disk that holds the files with room to spare, or else the largest.
    pub fn to_disk(&self, origin: &Path) -> Result<Disk, MediaError> {
        let mut filled = Err(too_large(origin));
        for format in Format::ALL {
            match self.fill(format) {
                Ok(files)
                    if files.free_space() >= SPARE_BYTES
                        && files.free_entries() >= SPARE_ENTRIES =>
                {
                    return Ok(files.into_disk());
                }
                Ok(files) => filled = Ok(files.into_disk()),
                Err(_) => {}
            }
        }
        filled
    }

    fn fill(&self, format: Format) -> Result<FileSystem, FsError> {
        let mut files = FileSystem::new(format.blank_disk(), format);
        for (name, contents) in &self.files {
            files.write(*name, contents)?;
        }
        Ok(files)
    }
}

/// Whether a file is a BASIC program as text. One that BASIC has saved has a zero after each line.
pub fn is_listing(path: &Path, contents: &[u8]) -> bool {
    let is_tokenised = || basic::list(contents).is_ok_and(|listing| !listing.is_empty());
    has_extension(path, &["bas", "asc"]) && !is_tokenised()
}

/// A listing as an .XBS file.
pub(crate) fn tokenised(listing: &[u8]) -> Result<Vec<u8>, Cause> {
    let listing = text::decode(listing);
    if listing.trim().is_empty() {
        return Err(ImageError::Empty.into());
    }
    Ok(basic::tokenise(&listing)?)
}

fn too_large(folder: &Path) -> MediaError {
    let (kib, files) = (LARGEST.room_for_files() / 1024, LARGEST.directory_entries());
    MediaError::new(folder, Cause::FolderTooLarge { kib, files })
}
