//! The files that were opened lately, kept as a path a line.

use std::path::{Path, PathBuf};

use super::{data_folder, identity, make_folder_for};
use crate::host::{FileError, files};

const MOST: usize = 16;
const LARGEST_FILE: u64 = 1 << 20;

fn file() -> Option<PathBuf> {
    Some(data_folder()?.join("recent.txt"))
}

/// Those that are still there, latest first.
pub fn list() -> Vec<PathBuf> {
    let is_there = |path: &PathBuf| path.exists() || path.ancestors().any(Path::is_file);
    lines().iter().map(PathBuf::from).filter(is_there).collect()
}

pub fn add(game: &Path) -> Result<(), FileError> {
    let game = identity(game);
    let (Some(file), Some(line)) = (
        file(),
        game.to_str().filter(|line| !line.contains(['\n', '\r'])),
    ) else {
        return Ok(());
    };
    let others = lines().into_iter().filter(|other| other != line);
    let lines: Vec<_> = std::iter::once(line.to_owned())
        .chain(others)
        .take(MOST)
        .collect();
    make_folder_for(&file)?;
    files::overwrite(&file, (lines.join("\n") + "\n").as_bytes())
}

fn lines() -> Vec<String> {
    let text = file().and_then(|file| files::read_text(&file, LARGEST_FILE).ok());
    text.unwrap_or_default()
        .lines()
        .take(MOST)
        .map(String::from)
        .collect()
}
