//! Finding and reading symbol files, and the sources that they name.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{FileError, files};
use crate::debug::{Source, SourceLine, SymbolFile};

const LARGEST_FILE: u64 = 32 << 20;
/// For all of one symbol file's sources together.
const SOURCE_BUDGET: u64 = 8 << 20;
/// Those with source lines come first.
const EXTENSIONS: [&str; 5] = ["sld", "noi", "map", "cdb", "sym"];
/// One build or one checkout writes a program and its symbols closer together than this.
const SAME_BUILD: Duration = Duration::from_secs(10);

pub fn load(path: &Path) -> Result<SymbolFile, FileError> {
    let (folder, mut budget) = (path.parent().unwrap_or(Path::new("")), SOURCE_BUDGET);
    let text = files::read_text(path, LARGEST_FILE)?;
    SymbolFile::parse(path, &text, |line| find_source(line, folder, &mut budget))
        .map_err(|error| FileError::unsuitable(path, error))
}

/// The files that have the name of `program` and the extension of a symbol file, best first.
pub fn beside(program: &Path) -> Vec<PathBuf> {
    let folder = program.parent().filter(|folder| *folder != Path::new(""));
    let entries = std::fs::read_dir(folder.unwrap_or(Path::new(".")))
        .into_iter()
        .flatten()
        .flatten();
    let ranked = |name: PathBuf| {
        let extension = name.extension()?;
        let rank = EXTENSIONS
            .iter()
            .position(|known| extension.eq_ignore_ascii_case(known))?;
        let is_namesake = name.file_stem()?.eq_ignore_ascii_case(program.file_stem()?);
        is_namesake.then(|| (rank, program.with_file_name(name)))
    };
    let mut found: Vec<_> = entries
        .filter_map(|entry| ranked(entry.file_name().into()))
        .collect();
    found.sort();
    found
        .into_iter()
        .map(|(_, path)| path)
        .filter(|path| path.is_file())
        .collect()
}

/// Whether the program has clearly been built again since its symbols were written.
pub fn is_stale(symbols: &Path, program: &Path) -> bool {
    (files::modified(symbols).zip(files::modified(program))).is_some_and(|(symbols, program)| {
        program
            .duration_since(symbols)
            .is_ok_and(|gap| gap >= SAME_BUILD)
    })
}

/// A path is relative to where the tool ran, which is often above the folder of its output.
fn find_source(line: &SourceLine, folder: &Path, budget: &mut u64) -> Option<Source> {
    let named = PathBuf::from(line.file.replace('\\', "/"));
    let places = [
        folder.join(&named),
        folder.join("..").join(&named),
        named,
        folder.join(line.file_name()),
    ];
    let path = places.into_iter().find(|path| path.is_file())?;
    let text = files::read_text(&path, *budget).ok()?;
    *budget = budget.saturating_sub(text.len() as u64);
    Some(Source::new(path, &text))
}
