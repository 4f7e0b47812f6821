//! The files that hot keys write and read: captures, the quick state, and the disks of a set.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Context;

use super::ShellOptions;
use crate::host::Options;
use crate::text::Printable;

/// Captures are named after the disk, or this.
const DEFAULT_NAME: &str = "einstein";

/// Where a run's files are.
pub struct CapturePaths {
    folder: PathBuf,
    name: OsString,
    /// What is in drive 0, and the disks named to follow it.
    disk: Option<PathBuf>,
    set: Vec<PathBuf>,
}

impl CapturePaths {
    pub fn new(options: &ShellOptions, machine: &Options) -> Self {
        let in_drive_0 = machine
            .drives
            .iter()
            .rfind(|(drive, _)| *drive == 0)
            .map(|(_, path)| path);
        let disk = in_drive_0.or(machine.files.first()).cloned();
        let name = disk
            .as_deref()
            .and_then(Path::file_stem)
            .unwrap_or(DEFAULT_NAME.as_ref());
        Self {
            folder: options.captures.clone().unwrap_or_default(),
            name: name.to_owned(),
            set: disk.iter().chain(&options.swap).cloned().collect(),
            disk,
        }
    }

    pub fn title(&self) -> String {
        let name = self.disk.as_deref().and_then(Path::file_name);
        let name = name.map(|name| Printable(name.to_string_lossy()));
        name.map_or("Einstein".into(), |name| format!("{name} - Einstein"))
    }

    /// The one file that the state keys save to and load from.
    pub fn state(&self) -> PathBuf {
        self.named(".state")
    }

    /// The first numbered file of that kind that does not exist yet.
    pub fn new_capture(&self, extension: &str) -> anyhow::Result<PathBuf> {
        self.make_folder()?;
        let mut paths =
            (1..u32::MAX).map(|number| self.named(&format!("-{number:03}.{extension}")));
        paths
            .find(|path| path.symlink_metadata().is_err())
            .context("every name is taken")
    }

    pub fn make_folder(&self) -> anyhow::Result<()> {
        std::fs::create_dir_all(&self.folder).with_context(|| self.folder.display().to_string())
    }

    /// Goes on to the next disk: of those that were named, or else of those named like this one.
    pub fn next_disk(&mut self) -> anyhow::Result<PathBuf> {
        let set = match &self.disk {
            Some(disk) if self.set.len() == 1 => siblings(disk),
            _ => self.set.clone(),
        };
        let place = set.iter().position(|path| Some(path) == self.disk.as_ref());
        let next = set.iter().cycle().nth(place.map_or(0, |place| place + 1));
        let next = next.filter(|&next| Some(next) != self.disk.as_ref());
        let next = next.context("there is no other disk in this set; name one with --swap")?;
        Ok(self.disk.insert(next.clone()).clone())
    }

    fn named(&self, ending: &str) -> PathBuf {
        let mut name = self.name.clone();
        name.push(ending);
        self.folder.join(name)
    }
}

/// The files beside `disk` whose names differ from its own only in the last place where any does,
/// by a digit or a side's letter. It is among them, in order.
fn siblings(disk: &Path) -> Vec<PathBuf> {
    let letters = |path: &Path| -> Vec<char> {
        path.file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase()
            .chars()
            .collect()
    };
    let own = letters(disk);
    let folder = disk
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(".".as_ref());
    let mut found = Vec::new();
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let path = disk.with_file_name(entry.file_name());
        let other = letters(&path);
        let mut differences = own
            .iter()
            .zip(&other)
            .enumerate()
            .filter(|(_, (own, other))| own != other);
        if let (Some((place, ('0'..='9', '0'..='9') | ('a'..='d', 'a'..='d'))), None) =
            (differences.next(), differences.next())
            && own.len() == other.len()
        {
            found.push((place, path));
        }
    }
    let last_place = found.iter().map(|(place, _)| *place).max();
    let others = found
        .into_iter()
        .filter(|(place, _)| Some(*place) == last_place)
        .map(|(_, path)| path);
    let mut set: Vec<_> = others.chain([disk.to_owned()]).collect();
    set.sort_by_key(|path| letters(path));
    set
}

#[cfg(test)]
mod tests {
    use super::*;

    fn set_of(disk: &str, beside: &[&str]) -> Vec<String> {
        let folder = tempfile::tempdir().unwrap();
        for name in beside {
            std::fs::write(folder.path().join(name), "").unwrap();
        }
        let set = siblings(&folder.path().join(disk));
        set.iter()
            .map(|path| path.file_name().unwrap().to_string_lossy().into())
            .collect()
    }

    #[test]
    fn a_set_is_the_names_that_differ_by_a_number() {
        let beside = [
            "Quest (Disk 3 of 3).dsk",
            "Quest (Disk 1 of 3).DSK",
            "Quest (Disk 1 of 3).png",
            "Guest (Disk 2 of 3).dsk",
        ];
        assert_eq!(
            set_of("Quest (Disk 2 of 3).dsk", &beside),
            [
                "Quest (Disk 1 of 3).DSK",
                "Quest (Disk 2 of 3).dsk",
                "Quest (Disk 3 of 3).dsk"
            ]
        );
    }

    #[test]
    fn the_other_side_comes_before_another_volume() {
        assert_eq!(
            set_of("G2A.DSK", &["G2B.DSK", "G3A.DSK", "G3B.DSK"]),
            ["G2A.DSK", "G2B.DSK"]
        );
    }
}
