//! The host's files, as a session's storage.

use std::array;
use std::path::{Path, PathBuf};

use super::media::{self, Access, MediaError, MediaOptions};
use super::{Options, Program};
use crate::disk::Disk;
use crate::machine::{DRIVES, Machine, Snapshot};
use crate::session::{Backing, HostError, Medium, Storage};

const LIFE_DISK: (&str, &[u8]) = ("1DLIFE.DSK", include_bytes!("../../disks/1DLIFE.DSK"));

pub struct FileStorage {
    options: MediaOptions,
    lend_system: bool,
}

impl FileStorage {
    pub fn new(options: &Options) -> Self {
        let access = match (options.read_only, options.scratch) {
            (true, _) => Access::ReadOnly,
            (false, true) => Access::Scratch,
            (false, false) => Access::ReadWrite,
        };
        Self {
            options: MediaOptions {
                access,
                raw_format: options.format,
            },
            lend_system: !options.no_free_dos,
        }
    }

    /// Opens the disks that a machine starts with, or that replace those of a saved `state`.
    pub fn open_all(
        &self,
        options: &Options,
        state: Option<&Snapshot>,
    ) -> Result<[Option<Medium>; DRIVES], MediaError> {
        let mut paths: [Option<&PathBuf>; DRIVES] =
            array::from_fn(|drive| options.files.get(drive).filter(|_| state.is_none()));
        for (drive, path) in &options.drives {
            paths[*drive] = Some(path);
        }
        let mut media: [Option<media::Medium>; DRIVES] = Default::default();
        for (medium, path) in media.iter_mut().zip(paths) {
            *medium = path
                .map(|path| media::Medium::open(path, self.options))
                .transpose()?;
        }
        if let Some(Program {
            path,
            arguments,
            folder,
        }) = &options.program
        {
            let access = self.options.access;
            media[0] = Some(media::Medium::of_program(
                path,
                arguments,
                folder.as_deref(),
                access,
            )?);
        } else if paths == [None; DRIVES] && !options.no_disk && state.is_none() {
            media[0] = Some(media::Medium::of_image(
                LIFE_DISK.0,
                LIFE_DISK.1,
                self.options,
            )?);
        }
        for (drive, medium) in media.iter_mut().enumerate().skip(1) {
            if let Some(medium) = medium {
                medium.explain_start(drive);
            }
        }
        if let [Some(boot), others @ ..] = &mut media {
            let others = (1..).zip(others.iter()).map(|(drive, medium): (usize, _)| {
                let saved = || state?.board().drives[drive].disk();
                medium.as_ref().map(|medium| &medium.disk).or_else(saved)
            });
            boot.prepare_to_boot(others, self.lend_system);
        }
        Ok(media.map(|medium| medium.map(Medium::from)))
    }
}

impl Storage for FileStorage {
    fn open(&mut self, path: &Path, drive: usize, machine: &Machine) -> Result<Medium, HostError> {
        let mut medium = media::Medium::open(path, self.options)?;
        if drive == 0 {
            let others = machine.board().drives[1..].iter().map(|drive| drive.disk());
            medium.prepare_to_boot(others, self.lend_system);
        }
        Ok(medium.into())
    }

    fn adopt(&mut self, origin: &Path, disk: &Disk) -> Box<dyn Backing> {
        Box::new(media::Backing::without_image(
            origin,
            disk,
            self.options.access,
        ))
    }

    fn is_same(&self, one: &Path, other: &Path) -> bool {
        one.canonicalize()
            .is_ok_and(|one| other.canonicalize().ok() == Some(one))
    }
}

impl From<media::Medium> for Medium {
    fn from(medium: media::Medium) -> Self {
        let notices = medium
            .notices
            .into_iter()
            .chain(medium.backing.earlier_save());
        Self {
            notes: notices.map(|notice| notice.to_string()).collect(),
            disk: medium.disk,
            write_protected: medium.write_protected,
            backing: Box::new(medium.backing),
        }
    }
}

impl Backing for media::Backing {
    fn origin(&self) -> &Path {
        self.origin()
    }

    fn keeps_writes(&self) -> bool {
        self.keeps_writes()
    }

    fn save(&mut self, disk: &Disk) -> Result<Option<String>, HostError> {
        Ok(self.save(disk)?.map(|notice| notice.to_string()))
    }

    fn set_aside(&mut self, disk: &Disk) -> Result<PathBuf, HostError> {
        Ok(self.set_aside(disk)?)
    }

    fn went_back(&mut self, disk: &Disk) {
        self.went_back(disk);
    }
}
