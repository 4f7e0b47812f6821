//! A symbol file on the host, with the source files that it names.

use std::collections::HashMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::formats;
use super::table::{SourceLine, Table};
use crate::host::{FileError, Printable, files};

const LARGEST_FILE: u64 = 32 << 20;
/// For all of one symbol file's sources together.
const SOURCE_BUDGET: u64 = 8 << 20;
/// Those with source lines come first.
const EXTENSIONS: [&str; 5] = ["sld", "noi", "map", "cdb", "sym"];
const TAB: &str = "    ";

pub struct SymbolFile {
    pub(super) path: PathBuf,
    pub(super) table: Table,
    /// They are read at once, so that the text is that of the build even if it is edited later.
    sources: HashMap<Arc<str>, Option<Source>>,
}

pub struct Source {
    pub path: PathBuf,
    /// Safe to show.
    pub lines: Vec<String>,
}

impl SymbolFile {
    pub fn load(path: &Path) -> Result<Self, FileError> {
        let text = files::read_text(path, LARGEST_FILE)?;
        let table = formats::read(&text).map_err(|error| FileError::unsuitable(path, error))?;
        let folder = path.parent().unwrap_or(Path::new(""));
        let (mut sources, mut budget) = (HashMap::new(), SOURCE_BUDGET);
        for (_, line) in table.lines() {
            sources
                .entry(line.file.clone())
                .or_insert_with(|| Source::find(line, folder, &mut budget));
        }
        Ok(Self {
            path: path.to_owned(),
            table,
            sources,
        })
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

    pub(super) fn source(&self, file: &str) -> Option<&Source> {
        self.sources.get(file)?.as_ref()
    }
}

/// `game.sym: 12 symbols, 0 source lines`
impl fmt::Display for SymbolFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (names, lines) = (self.table.names().count(), self.table.lines().count());
        write!(
            f,
            "{}: {names} symbols, {lines} source lines",
            Printable::path(&self.path)
        )
    }
}

impl Source {
    /// A path is relative to where the tool ran, which is often above the folder of its output.
    fn find(line: &SourceLine, folder: &Path, budget: &mut u64) -> Option<Self> {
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
        let shown = |line: &str| Printable(line.trim_end().replace('\t', TAB)).to_string();
        Some(Self {
            path,
            lines: text.lines().map(shown).collect(),
        })
    }
}
