//! The names of captures, and of the other disks of a set.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::host::FileError;

/// Captures are named after the game, or this.
const DEFAULT_NAME: &str = "einstein";

/// Where a game's captures go.
pub struct CapturePaths {
    folder: PathBuf,
    name: OsString,
}

impl CapturePaths {
    pub fn new(folder: Option<&Path>, game: Option<&Path>) -> Self {
        let name = game
            .and_then(Path::file_stem)
            .unwrap_or(DEFAULT_NAME.as_ref());
        Self {
            folder: folder.map(Path::to_owned).unwrap_or_default(),
            name: name.to_owned(),
        }
    }

    pub fn state(&self) -> PathBuf {
        self.named(".state")
    }

    /// The first numbered file of that kind that does not exist yet.
    pub fn new_capture(&self, extension: &str) -> Result<PathBuf, FileError> {
        std::fs::create_dir_all(&self.folder)
            .map_err(|error| FileError::new(&self.folder, error))?;
        let mut paths =
            (1..u32::MAX).map(|number| self.named(&format!("-{number:03}.{extension}")));
        let free = paths.find(|path| path.symlink_metadata().is_err());
        free.ok_or_else(|| FileError::unsuitable(&self.folder, "every name is taken"))
    }

    fn named(&self, ending: &str) -> PathBuf {
        let mut name = self.name.clone();
        name.push(ending);
        self.folder.join(name)
    }
}

/// The files beside `disk` whose names differ from its own only in the last place where any does,
/// by a digit or a side's letter. It is among them, in order.
pub fn siblings(disk: &Path) -> Vec<PathBuf> {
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
