//! A symbol file, with the source files that it names.

use std::collections::HashMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::formats::{self, FormatError};
use super::table::{SourceLine, Table};
use crate::text::Printable;

const TAB: &str = "    ";

pub struct SymbolFile {
    pub path: PathBuf,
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
    /// `find` gives the source file that a line is in.
    pub fn parse(
        path: &Path,
        text: &str,
        mut find: impl FnMut(&SourceLine) -> Option<Source>,
    ) -> Result<Self, FormatError> {
        let table = formats::read(text)?;
        let mut sources = HashMap::new();
        for (_, line) in table.lines() {
            sources
                .entry(line.file.clone())
                .or_insert_with(|| find(line));
        }
        Ok(Self {
            path: path.to_owned(),
            table,
            sources,
        })
    }

    /// Its own, and those of its sources.
    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        let sources = self.sources.values().flatten().map(|source| &source.path);
        sources.chain([&self.path]).cloned()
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
    pub fn new(path: PathBuf, text: &str) -> Self {
        let shown = |line: &str| Printable(line.trim_end().replace('\t', TAB)).to_string();
        Self {
            path,
            lines: text.lines().map(shown).collect(),
        }
    }
}
