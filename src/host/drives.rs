//! Keeping each drive's disk and the file behind it together, and deciding when to save.

use std::array;
use std::path::{Path, PathBuf};

use super::media::{Access, Backing, MediaError, MediaOptions, Medium};
use super::{Options, Program};
use crate::clock::TStates;
use crate::disk::Disk;
use crate::machine::{DRIVES, Input, Machine};

const LIFE_DISK: (&str, &[u8]) = ("1DLIFE.DSK", include_bytes!("../../disks/1DLIFE.DSK"));
/// Long enough for a DOS to have finished with a file, so that the image is seldom saved half way.
const QUIET_TIME: TStates = TStates::from_millis(500);

struct Slot {
    backing: Backing,
    inserted: TStates,
    revision: u64,
    /// When the disk was last seen to change, if it has not been saved since.
    changed: Option<TStates>,
}

/// It sends whatever the user should hear to `notices`.
pub struct Drives {
    slots: [Option<Slot>; DRIVES],
    options: MediaOptions,
    lend_system: bool,
    /// A disk that has left its drive without being saved anywhere.
    lost: Option<MediaError>,
    pub notices: Vec<String>,
}

fn disk_in(machine: &Machine, drive: usize) -> Option<&Disk> {
    machine.board().drives[drive].disk()
}

impl Drives {
    pub fn new(options: &Options) -> Self {
        let access = match (options.read_only, options.scratch) {
            (true, _) => Access::ReadOnly,
            (false, true) => Access::Scratch,
            (false, false) => Access::ReadWrite,
        };
        Self {
            slots: Default::default(),
            options: MediaOptions {
                access,
                raw_format: options.format,
            },
            lend_system: !options.no_free_dos,
            lost: None,
            notices: Vec::new(),
        }
    }

    /// Opens the disks that a new machine starts with, and gives the inputs that insert them.
    pub fn open_all(&mut self, options: &Options) -> Result<Vec<Input>, MediaError> {
        let mut paths: [Option<&PathBuf>; DRIVES] =
            array::from_fn(|drive| options.files.get(drive));
        for (drive, path) in &options.drives {
            paths[*drive] = Some(path);
        }
        let mut media: [Option<Medium>; DRIVES] = Default::default();
        for (medium, path) in media.iter_mut().zip(paths) {
            *medium = path
                .map(|path| Medium::open(path, self.options))
                .transpose()?;
        }
        if let Some(Program {
            path,
            arguments,
            folder,
        }) = &options.program
        {
            let access = self.options.access;
            media[0] = Some(Medium::of_program(
                path,
                arguments,
                folder.as_deref(),
                access,
            )?);
        } else if paths == [None; DRIVES] && !options.no_disk {
            media[0] = Some(Medium::of_image(LIFE_DISK.0, LIFE_DISK.1, self.options)?);
        }
        for (drive, medium) in media.iter_mut().enumerate().skip(1) {
            if let Some(medium) = medium {
                medium.explain_start(drive);
            }
        }
        if let [Some(boot), others @ ..] = &mut media {
            let others = others
                .iter()
                .map(|medium| medium.as_ref().map(|medium| &medium.disk));
            boot.prepare_to_boot(others, self.lend_system);
        }
        let present = (0..)
            .zip(media)
            .filter_map(|(drive, medium)| Some((drive, medium?)));
        Ok(present
            .map(|(drive, medium)| self.mount(drive, medium, TStates::ZERO))
            .collect())
    }

    /// Opens a disk to take the place of the one in a drive. On an error that one stays.
    pub fn open(
        &mut self,
        drive: usize,
        path: &Path,
        machine: &Machine,
    ) -> Result<Input, MediaError> {
        let same_file = |slot: &Slot| {
            slot.backing
                .origin()
                .canonicalize()
                .is_ok_and(|own| path.canonicalize().ok() == Some(own))
        };
        if self.slots[drive].as_ref().is_some_and(same_file) {
            // Its lock would stand in our own way.
            self.release(drive, machine);
            self.adopt(drive, path, machine);
        }
        let mut medium = Medium::open(path, self.options)?;
        if drive == 0 {
            medium.prepare_to_boot((1..DRIVES).map(|n| disk_in(machine, n)), self.lend_system);
        }
        self.release(drive, machine);
        Ok(self.mount(drive, medium, machine.now()))
    }

    /// Saves a drive's disk and lets go of its file, before the disk is taken out.
    pub fn release(&mut self, drive: usize, machine: &Machine) {
        if let Err(error) = self.save(drive, machine) {
            self.notices.push(error.to_string());
            self.lost = Some(error);
        }
        self.slots[drive] = None;
    }

    /// Takes charge of a disk that is in its drive already and has no image. Any writes to it go to
    /// a new file, named after `origin`.
    pub fn adopt(&mut self, drive: usize, origin: &Path, machine: &Machine) {
        self.slots[drive] = disk_in(machine, drive).map(|disk| Slot {
            backing: Backing::without_image(origin, disk, self.options.access),
            inserted: machine.now(),
            revision: disk.revision(),
            changed: None,
        });
    }

    /// Has `jump` move the machine to another moment of its history, at `time`.
    pub fn rewind(
        &mut self,
        machine: &mut Machine,
        time: TStates,
        jump: impl FnOnce(&mut Machine),
    ) {
        for drive in 0..DRIVES {
            if self.slots[drive]
                .as_ref()
                .is_some_and(|slot| slot.inserted > time)
            {
                self.release(drive, machine);
            }
        }
        jump(machine);
        for drive in 0..DRIVES {
            match (&mut self.slots[drive], disk_in(machine, drive)) {
                (Some(slot), Some(disk)) => slot.backing.went_back(disk),
                _ => self.adopt_from_history(drive, machine),
            }
        }
    }

    pub fn adopt_from_history(&mut self, drive: usize, machine: &Machine) {
        self.adopt(drive, Path::new(&format!("drive-{drive}")), machine);
    }

    /// Has `load` replace the machine with the one saved at `origin`. A disk keeps its file only if
    /// it is just the same afterwards.
    pub fn load(&mut self, machine: &mut Machine, origin: &Path, load: impl FnOnce(&mut Machine)) {
        let before = machine.clone();
        load(machine);
        for drive in 0..DRIVES {
            let [old, new] = [&before, &*machine].map(|machine| &machine.board().drives[drive]);
            let same =
                old.disk() == new.disk() && old.is_write_protected() == new.is_write_protected();
            match &mut self.slots[drive] {
                Some(slot) if same => slot.inserted = TStates::ZERO,
                _ => {
                    self.release(drive, &before);
                    self.adopt(drive, origin, machine);
                }
            }
        }
    }

    /// Saves the disks that have been written and then left alone for a while.
    pub fn save_if_quiet(&mut self, machine: &Machine) {
        for drive in 0..DRIVES {
            let (Some(slot), Some(disk)) = (&mut self.slots[drive], disk_in(machine, drive)) else {
                continue;
            };
            if std::mem::replace(&mut slot.revision, disk.revision()) != disk.revision() {
                slot.changed = Some(machine.now());
            }
            if slot
                .changed
                .take_if(|changed| machine.now() - *changed >= QUIET_TIME)
                .is_some()
                && let Err(error) = self.save(drive, machine)
            {
                self.notices.push(error.to_string());
            }
        }
    }

    /// Saves every disk. An error means that something the guest wrote is in no file.
    pub fn close(&mut self, machine: &Machine) -> Result<(), MediaError> {
        let results: [_; DRIVES] = array::from_fn(|drive| self.save(drive, machine));
        results
            .into_iter()
            .chain(self.lost.take().map(Err))
            .collect()
    }

    fn save(&mut self, drive: usize, machine: &Machine) -> Result<(), MediaError> {
        if let (Some(slot), Some(disk)) = (&mut self.slots[drive], disk_in(machine, drive)) {
            self.notices
                .extend(slot.backing.save(disk)?.map(|notice| notice.to_string()));
        }
        Ok(())
    }

    fn mount(&mut self, drive: usize, medium: Medium, now: TStates) -> Input {
        let Medium {
            disk,
            write_protected,
            backing,
            notices,
            ..
        } = medium;
        self.notices.extend(notices.iter().map(ToString::to_string));
        self.notices
            .extend(backing.earlier_save().map(|notice| notice.to_string()));
        let revision = disk.revision();
        self.slots[drive] = Some(Slot {
            backing,
            inserted: now,
            revision,
            changed: None,
        });
        Input::Insert {
            drive,
            disk: Box::new(disk),
            write_protected,
        }
    }
}
