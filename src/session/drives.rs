//! Keeping each drive's disk and its backing together, and deciding when to save.
//!
//! A DOS passes through many states in which a file is missing or cut short. So a disk is saved
//! only while the motor is off, and one that must leave sooner is first finished on a copy of the
//! machine.

use std::path::{Path, PathBuf};

use super::{Backing, HostError, Medium, Notice, Storage};
use crate::clock::TStates;
use crate::disk::Disk;
use crate::machine::{DRIVES, Input, Machine, Stop};

/// Several times what a DOS takes to write its largest file.
const LONGEST_JOB: TStates = TStates::from_secs(300);
/// How often the copy's motor is looked at.
const GLANCE: TStates = TStates::from_millis(20);

struct Slot {
    backing: Box<dyn Backing>,
    inserted: TStates,
    /// While the disk is this, it has nothing to save.
    unchanged: Disk,
    /// What the backing holds, if that lies in the machine's future.
    ahead: Option<Disk>,
    /// What the last save could not store.
    failed: Option<Disk>,
}

pub struct Drives {
    slots: [Option<Slot>; DRIVES],
    storage: Box<dyn Storage>,
    /// When the guest exited through the host port. What it would do next is no part of the run.
    exited_at: Option<TStates>,
    /// A disk that has left its drive without being saved anywhere.
    lost: Option<HostError>,
    pub notices: Vec<Notice>,
}

fn disk_in(machine: &Machine, drive: usize) -> Option<&Disk> {
    machine.board().drives[drive].disk()
}

/// Quicker than `==` for a disk that has been written.
fn is_same(one: &Disk, other: &Disk) -> bool {
    one.revision() == other.revision() && one == other
}

impl Drives {
    pub fn new(storage: Box<dyn Storage>) -> Self {
        Self {
            slots: Default::default(),
            storage,
            exited_at: None,
            lost: None,
            notices: Vec::new(),
        }
    }

    /// What the user knows a drive's disk as.
    pub fn origin(&self, drive: usize) -> Option<&Path> {
        Some(self.slots[drive].as_ref()?.backing.origin())
    }

    pub fn note_exit(&mut self, at: TStates) {
        self.exited_at = Some(at);
    }

    /// Opens a disk to take the place of the one in a drive. On an error that one stays.
    pub fn open(
        &mut self,
        drive: usize,
        path: &Path,
        machine: &Machine,
    ) -> Result<Input, HostError> {
        if self
            .origin(drive)
            .is_some_and(|own| self.storage.is_same(own, path))
        {
            // Its lock would stand in our own way.
            self.release(drive, machine);
            self.adopt(drive, path, machine);
        }
        let medium = self.storage.open(path, drive, machine)?;
        Ok(self.mount(drive, medium, machine))
    }

    /// Takes charge of a disk in place of any other, and gives the input that inserts it.
    pub fn mount(&mut self, drive: usize, medium: Medium, machine: &Machine) -> Input {
        self.release(drive, machine);
        self.notices
            .extend(medium.notes.into_iter().map(Notice::Disk));
        self.slots[drive] = Some(Slot::new(medium.backing, &medium.disk, machine.now()));
        Input::Insert {
            drive,
            disk: Box::new(medium.disk),
            write_protected: medium.write_protected,
        }
    }

    /// Saves a drive's disk and lets go of its backing, before the disk is taken out.
    pub fn release(&mut self, drive: usize, machine: &Machine) {
        self.finish(machine, |own| own == drive);
        self.slots[drive] = None;
    }

    /// Takes charge of a disk that is in its drive already and has no image. Any writes to it go to
    /// a new file, named after `origin`.
    pub fn adopt(&mut self, drive: usize, origin: &Path, machine: &Machine) {
        self.slots[drive] = disk_in(machine, drive)
            .map(|disk| Slot::new(self.storage.adopt(origin, disk), disk, machine.now()));
    }

    pub fn adopt_from_history(&mut self, drive: usize, machine: &Machine) {
        self.adopt(drive, &PathBuf::from(format!("drive-{drive}")), machine);
    }

    /// The machine is about to go back from `present` to `past`. The writes that this undoes are
    /// saved first, unless the machine is only replaying them.
    pub fn go_back(&mut self, present: &Machine, past: &Machine, is_replaying: bool) {
        let is_undone = |drive| disk_in(present, drive) != disk_in(past, drive);
        self.finish(present, |drive| is_undone(drive) && !is_replaying);
        for drive in 0..DRIVES {
            match (&mut self.slots[drive], disk_in(past, drive)) {
                (Some(slot), Some(disk)) if slot.inserted <= past.now() => {
                    if is_undone(drive) {
                        slot.go_back_to(disk);
                    }
                }
                _ => {
                    self.release(drive, present);
                    self.adopt_from_history(drive, past);
                }
            }
        }
    }

    /// The machine is about to become the one saved at `origin`. A disk keeps its backing only if
    /// it is just the same there.
    pub fn load(&mut self, present: &Machine, loaded: &Machine, origin: &Path) {
        let changes = |drive: usize| {
            let [old, new] = [present, loaded].map(|machine| &machine.board().drives[drive]);
            old.disk() != new.disk() || old.is_write_protected() != new.is_write_protected()
        };
        self.finish(present, changes);
        for drive in 0..DRIVES {
            match &mut self.slots[drive] {
                Some(slot) if !changes(drive) => slot.inserted = TStates::ZERO,
                _ => self.adopt(drive, origin, loaded),
            }
        }
    }

    /// Saves the disks that have been written, if the motor is off. Call it several times a second.
    pub fn save_if_idle(&mut self, machine: &Machine, is_replaying: bool) {
        for drive in 0..DRIVES {
            let (Some(slot), Some(disk)) = (&mut self.slots[drive], disk_in(machine, drive)) else {
                continue;
            };
            if slot.ahead.take_if(|ahead| is_same(ahead, disk)).is_some() {
                slot.unchanged = disk.clone();
            }
            if !is_replaying && is_idle(machine) && !is_same(&slot.unchanged, disk) {
                let saved = slot.save(disk);
                slot.unchanged = disk.clone();
                self.report(saved);
            }
        }
    }

    /// Saves every disk. An error means that something the guest wrote is in no file.
    pub fn close(&mut self, machine: &Machine) -> Result<(), HostError> {
        self.finish(machine, |_| true);
        self.lost.take().map_or(Ok(()), Err)
    }

    /// The same without running the machine, which may be what has panicked.
    pub fn close_at_once(&mut self, machine: &Machine) {
        self.keep(machine, is_idle(machine).then_some(machine), |_| true);
    }

    /// Saves those drives' disks as they will be once the guest has finished with them.
    fn finish(&mut self, machine: &Machine, is_leaving: impl Fn(usize) -> bool) {
        let is_unsaved = |drive: usize| {
            (self.slots[drive].as_ref().zip(disk_in(machine, drive))).is_some_and(|(slot, disk)| {
                slot.backing.keeps_writes() && !is_same(&slot.unchanged, disk)
            })
        };
        let is_busy = (0..DRIVES).any(|drive| is_leaving(drive) && is_unsaved(drive))
            && self.exited_at != Some(machine.now());
        if is_busy {
            self.keep(machine, finished(machine).as_ref(), is_leaving);
        } else {
            self.keep(machine, Some(machine), is_leaving);
        }
    }

    /// Saves the disks of `finished`, or with none sets aside those of `machine`.
    fn keep(
        &mut self,
        machine: &Machine,
        finished: Option<&Machine>,
        is_leaving: impl Fn(usize) -> bool,
    ) {
        for drive in (0..DRIVES).filter(|&drive| is_leaving(drive)) {
            let (Some(slot), Some(disk)) = (&mut self.slots[drive], disk_in(machine, drive)) else {
                continue;
            };
            let kept = match finished.and_then(|finished| disk_in(finished, drive)) {
                _ if !slot.backing.keeps_writes() => continue,
                _ if is_same(&slot.unchanged, disk) => slot.retry(),
                Some(whole) => {
                    let saved = slot.save(whole);
                    slot.ahead = (!is_same(whole, disk)).then(|| whole.clone());
                    saved
                }
                None => slot.set_aside(disk),
            };
            slot.unchanged = disk.clone();
            self.lost = self.report(kept).or(self.lost.take());
        }
    }

    /// Tells the user what came of a save, and gives back its error.
    fn report(&mut self, saved: Saved) -> Option<HostError> {
        let (notice, error) = match saved {
            Ok(notice) => (notice, None),
            Err(error) => (Some(Notice::NotSaved(error.to_string())), Some(error)),
        };
        self.notices.extend(notice);
        error
    }
}

type Saved = Result<Option<Notice>, HostError>;

impl Slot {
    fn new(backing: Box<dyn Backing>, disk: &Disk, inserted: TStates) -> Self {
        Self {
            backing,
            inserted,
            unchanged: disk.clone(),
            ahead: None,
            failed: None,
        }
    }

    fn save(&mut self, disk: &Disk) -> Saved {
        if self
            .ahead
            .take()
            .is_some_and(|ahead| !is_same(&ahead, disk))
        {
            self.backing.went_back(&self.unchanged);
        }
        let saved = self.backing.save(disk);
        self.failed = saved.is_err().then(|| disk.clone());
        Ok(saved?.map(Notice::Disk))
    }

    fn retry(&mut self) -> Saved {
        match self.failed.clone() {
            Some(disk) => Ok(self.backing.save(&disk)?.map(Notice::Disk)),
            None => Ok(None),
        }
    }

    fn set_aside(&mut self, disk: &Disk) -> Saved {
        Ok(Some(Notice::Unfinished {
            kept_in: self.backing.set_aside(disk)?,
            origin: self.backing.origin().to_owned(),
        }))
    }

    /// If the machine later comes to what the backing holds, as a replay does, saving there goes on.
    fn go_back_to(&mut self, disk: &Disk) {
        if disk.revision() < self.unchanged.revision() {
            let saved = std::mem::replace(&mut self.unchanged, disk.clone());
            self.ahead.get_or_insert(saved);
        }
    }
}

fn is_idle(machine: &Machine) -> bool {
    !machine.board().fdc.motor_on()
}

/// A copy of the machine that has run on until its motor stopped, if it does so in time.
fn finished(machine: &Machine) -> Option<Machine> {
    let (mut copy, deadline) = (machine.clone(), machine.now() + LONGEST_JOB);
    while !is_idle(&copy) {
        if copy.now() >= deadline {
            return None;
        }
        let stop = copy.run(copy.now() + GLANCE, None);
        // This also brings the disk controller up to date.
        copy.take_output();
        if stop != Stop::Time {
            break;
        }
    }
    Some(copy)
}
