//! Finding test scripts, and dividing them between machines.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::{fs, io};

use crate::host::FileError;
use crate::host::files::has_extension;

/// The files named, and the `*.test` files anywhere under the folders named, sorted.
pub fn discover(paths: &[PathBuf]) -> Result<Vec<PathBuf>, FileError> {
    let mut found = BTreeSet::new();
    for path in paths {
        let metadata = fs::metadata(path).map_err(|error| FileError::new(path, error))?;
        if metadata.is_dir() {
            search(path, &mut found)?;
        } else {
            found.insert(path.clone());
        }
    }
    Ok(found.into_iter().collect())
}

/// Hidden entries are passed over, and so are links to folders, which could go round for ever.
fn search(folder: &Path, found: &mut BTreeSet<PathBuf>) -> Result<(), FileError> {
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    for entry in entries.map_err(|error| FileError::new(folder, error))? {
        let path = entry.path();
        if entry.file_name().as_encoded_bytes().starts_with(b".") {
            continue;
        } else if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            search(&path, found)?;
        } else if has_extension(&path, &["test"]) {
            found.insert(path);
        }
    }
    Ok(())
}

/// Part I of N, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: usize,
    count: usize,
}

impl Shard {
    /// Every Nth test, so that neighbours, which tend to be alike, are spread evenly.
    pub fn select(self, tests: Vec<PathBuf>) -> Vec<PathBuf> {
        tests
            .into_iter()
            .skip(self.index - 1)
            .step_by(self.count)
            .collect()
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = |(i, n): (&str, &str)| {
            Some(Self {
                index: i.parse().ok()?,
                count: n.parse().ok()?,
            })
        };
        let shard = text.split_once('/').and_then(parse);
        shard
            .filter(|shard| (1..=shard.count).contains(&shard.index))
            .ok_or("expected I/N, with I from 1 to N")
    }
}
