//! Checking a whole script, and turning its lines into actions.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use clap::Parser;

use super::Setup;
use super::commands::{self, Action, BOOT, Command};
use super::words::{SyntaxError, Words, portable};
use crate::host::{FileError, files};

/// More mistakes than this mean that the file is not a script at all.
const MOST_ERRORS: usize = 10;
const LARGEST_FILE: u64 = 16 << 20;
const LONGEST_LINE: usize = 1 << 16;

/// Where a command was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub source: Arc<str>,
    /// Counted from 1.
    pub line: usize,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.source, self.line)
    }
}

#[derive(Debug, thiserror::Error)]
pub enum ScriptError {
    #[error(transparent)]
    File(#[from] FileError),
    /// A line of the message for each.
    #[error("{}", .0.iter().map(|(at, why)| format!("{at}: {why}")).collect::<Vec<_>>().join("\n"))]
    Syntax(Vec<(Place, SyntaxError)>),
}

/// One checked command.
pub struct Line {
    pub place: Place,
    /// As it was written, but safe to show.
    pub text: String,
    pub command: &'static Command,
    pub(super) action: Action,
    /// It or a later line needs the past, which is therefore kept from here on.
    pub keeps_history: bool,
}

#[derive(Default)]
pub struct Script {
    /// What its `boot` command says, if it has one.
    pub setup: Option<Setup>,
    pub lines: Vec<Line>,
}

impl Script {
    /// Adds the commands of a file, whose paths are relative to that file.
    pub fn add_file(&mut self, path: &Path) -> Result<(), ScriptError> {
        let text = files::read_text(path, LARGEST_FILE)?;
        self.add(
            &text,
            &path.to_string_lossy(),
            path.parent().unwrap_or(Path::new("")),
        )
    }

    /// Adds the commands in `text`. Errors say that they are in `source`.
    pub fn add(&mut self, text: &str, source: &str, folder: &Path) -> Result<(), ScriptError> {
        let source: Arc<str> = harmless(source).into();
        let add_line = |(line, text)| {
            let place = Place {
                source: source.clone(),
                line,
            };
            let error = self.add_line(text, &place, folder).err()?;
            Some((place, SyntaxError(harmless(&error.0))))
        };
        let errors: Vec<_> = (1..)
            .zip(text.lines())
            .filter_map(add_line)
            .take(MOST_ERRORS)
            .collect();
        if errors.is_empty() {
            Ok(())
        } else {
            Err(ScriptError::Syntax(errors))
        }
    }

    fn add_line(&mut self, text: &str, place: &Place, folder: &Path) -> Result<(), SyntaxError> {
        if text.len() > LONGEST_LINE {
            return Err(SyntaxError(format!(
                "the line is over {LONGEST_LINE} bytes long"
            )));
        }
        let mut words = Words::new(text, folder)?;
        if words.is_empty() {
            return Ok(());
        }
        if self.setup.is_none() && self.lines.is_empty() && words.keyword(BOOT.name) {
            self.setup = Some(boot(words)?);
            return Ok(());
        }
        let command = commands::find(&mut words)?;
        let parsed = (command.parse)(&mut words).and_then(|action| words.finish().map(|()| action));
        let action = parsed.map_err(|error| SyntaxError(format!("{error} (usage: {command})")))?;
        self.lines.push(Line {
            place: place.clone(),
            text: harmless(text.trim()),
            command,
            action,
            keeps_history: false,
        });
        self.lines[0].keeps_history |= command.needs_history();
        Ok(())
    }
}

fn harmless(text: &str) -> String {
    text.replace(char::is_control, " ")
}

#[derive(Parser)]
#[command(name = "boot", no_binary_name = true, disable_help_flag = true)]
struct Boot {
    #[command(flatten)]
    setup: Setup,
}

fn boot(mut words: Words<'_>) -> Result<Setup, SyntaxError> {
    let mut arguments = Vec::new();
    while !words.is_empty() {
        arguments.push(portable(words.word("")?));
    }
    let Boot { mut setup } = Boot::try_parse_from(arguments).map_err(|error| {
        let message = error.to_string();
        let lines = message
            .lines()
            .map(str::trim)
            .take_while(|line| !line.starts_with("Usage"));
        let lines: Vec<_> = lines.filter(|line| !line.is_empty()).collect();
        SyntaxError::new(lines.join("; ").trim_start_matches("error: "))
    })?;
    setup.rebase(words.folder());
    Ok(setup)
}
