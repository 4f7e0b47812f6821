//! What TAB offers: commands, the words of their usage, registers, symbols and files.

use std::collections::BTreeSet;

use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::validate::Validator;
use rustyline::{Context, Helper};

use crate::cpu::Register;
use crate::guest::calls::Service;
use crate::script::commands::{self, Command};

/// Arguments that may hold a symbol.
const SYMBOLIC: [&str; 5] = ["PLACE", "ADDRESS", "EXPRESSION", "CONDITION", "VALUE"];

pub struct Completion {
    pub symbols: Vec<String>,
}

impl Completion {
    /// Where the last word of `line` starts, and what it could be.
    fn words(&self, line: &str) -> (usize, BTreeSet<String>) {
        let before = line.trim_end_matches(|c: char| c.is_alphanumeric() || "_.".contains(c));
        let before = if line.trim_start().contains(' ') {
            before
        } else {
            line.trim_end_matches(|c: char| c != ' ')
        };
        let (typed, done) = (
            line[before.len()..].to_lowercase(),
            super::in_full(before).to_lowercase(),
        );
        let done: Vec<_> = done
            .strip_prefix("help")
            .unwrap_or(&done)
            .split_whitespace()
            .collect();
        let next_in_name = |command: &'static Command| {
            let mut parts = command.name.split(' ');
            done.iter()
                .all(|&word| parts.next() == Some(word))
                .then(|| parts.next())?
        };
        let mut words: Vec<String> = commands::all()
            .filter_map(next_in_name)
            .map(str::to_owned)
            .collect();
        if let Some(command) = command_of(before) {
            let usage = command.arguments.split(|c: char| !c.is_alphabetic());
            words.extend(
                usage
                    .filter(|word| word.starts_with(char::is_lowercase))
                    .map(str::to_owned),
            );
            if SYMBOLIC
                .iter()
                .any(|argument| command.arguments.contains(argument))
            {
                words.extend(
                    self.symbols
                        .iter()
                        .cloned()
                        .chain(Register::names().map(str::to_lowercase)),
                );
            }
            let services = [("break mcal", Service::Mos), ("break dos", Service::Dos)].into_iter();
            let calls = services
                .filter(|(name, _)| *name == command.name)
                .flat_map(|(_, service)| service.functions());
            words.extend(calls.map(|(_, name)| name.to_owned()));
        }
        (
            before.len(),
            words
                .into_iter()
                .filter(|word| word.to_lowercase().starts_with(&typed))
                .collect(),
        )
    }
}

/// The command that a line begins with.
fn command_of(line: &str) -> Option<&'static Command> {
    let line = super::in_full(line).to_lowercase() + " ";
    let begun = commands::all().filter(|command| line.starts_with(&format!("{} ", command.name)));
    begun.max_by_key(|command| command.name.len())
}

impl Completer for Completion {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let (start, words) = self.words(&line[..cursor]);
        if words.is_empty()
            && command_of(line).is_some_and(|command| command.arguments.contains("FILE"))
        {
            return FilenameCompleter::new().complete_path(line, cursor);
        }
        let pair = |word: String| Pair {
            display: word.clone(),
            replacement: word,
        };
        Ok((start, words.into_iter().map(pair).collect()))
    }
}

impl Hinter for Completion {
    type Hint = String;
}

impl Highlighter for Completion {}

impl Validator for Completion {}

impl Helper for Completion {}

#[cfg(test)]
mod tests {
    use super::Completion;

    #[test]
    fn commands_keywords_and_symbols_are_completed() {
        let completion = Completion {
            symbols: vec!["print_score".into(), "main".into()],
        };
        let cases: [(&str, usize, &[&str]); 7] = [
            ("reverse-c", 0, &["reverse-continue"]),
            ("break m", 6, &["main", "mcal"]),
            ("b PRI", 2, &["print_score"]),
            ("print peek(ma", 11, &["main"]),
            ("show s", 5, &["sprites"]),
            ("break mcal zou", 11, &["ZOUTC"]),
            ("help backt", 5, &["backtrace"]),
        ];
        for (line, start, words) in cases {
            let found = completion.words(line);
            assert_eq!(
                (found.0, Vec::from_iter(found.1)),
                (start, words.iter().map(|w| w.to_string()).collect()),
                "{line}"
            );
        }
    }
}
