//! Taking a command's line apart: words, strings, numbers, times and paths.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::clock::TStates;
use crate::debug::Expression;
use crate::host::files::expand_home;
use crate::host::outputs::Kind;
use crate::machine::{DRIVES, Raster};
use crate::text::suggestion;

/// How long an expectation waits unless told otherwise.
pub const DEFAULT_TIMEOUT: TStates = TStates::from_secs(30);

/// What is wrong with a line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SyntaxError(pub String);

impl SyntaxError {
    pub fn new(message: impl ToString) -> Self {
        Self(message.to_string())
    }
}

/// The quotes that can end a string, given the one that begins it. Editors curl them unasked.
fn closing_quotes(opening: char) -> Option<&'static [char]> {
    match opening {
        '"' => Some(&['"']),
        '\'' => Some(&['\'']),
        '“' | '”' | '„' => Some(&['”', '“', '"']),
        '‘' | '’' => Some(&['’', '\'']),
        _ => None,
    }
}

/// One word, without its quotes.
#[derive(Clone, Copy)]
struct Word<'a> {
    text: &'a str,
    quoted: bool,
}

/// The first word of `line`, and what follows it.
fn split_word(line: &str) -> Result<Option<(Word<'_>, &str)>, SyntaxError> {
    let line = line.trim_start();
    let Some(first) = line.chars().next().filter(|&first| first != '#') else {
        return Ok(None);
    };
    let Some(closing) = closing_quotes(first) else {
        let (text, rest) = line.split_at(line.find(char::is_whitespace).unwrap_or(line.len()));
        return Ok(Some((
            Word {
                text,
                quoted: false,
            },
            rest,
        )));
    };
    let body = &line[first.len_utf8()..];
    let mut characters = body.char_indices();
    while let Some((at, character)) = characters.next() {
        if character == '\\' {
            characters.next();
        } else if closing.contains(&character) {
            return Ok(Some((
                Word {
                    text: &body[..at],
                    quoted: true,
                },
                characters.as_str(),
            )));
        }
    }
    Err(SyntaxError(format!(
        "a string has no closing {}",
        closing[0]
    )))
}

/// The part of a line that has yet to be parsed.
#[derive(Clone)]
pub struct Words<'a> {
    rest: &'a str,
    /// What relative paths start from.
    folder: &'a Path,
    raster: Raster,
    mentions: Rc<RefCell<Mentions>>,
}

/// What has been parsed from a line, for those who check the script as a whole.
#[derive(Default)]
pub struct Mentions {
    pub expressions: Vec<Expression>,
    pub inputs: Vec<PathBuf>,
    pub outputs: Vec<(PathBuf, Kind)>,
}

impl<'a> Words<'a> {
    /// Drops any comment.
    pub fn new(line: &'a str, folder: &'a Path) -> Result<Self, SyntaxError> {
        let mut tail = line;
        while let Some((_, rest)) = split_word(tail)? {
            tail = rest;
        }
        Ok(Self {
            rest: &line[..line.len() - tail.len()],
            folder,
            raster: Raster::default(),
            mentions: Rc::default(),
        })
    }

    /// For a machine with these frames.
    pub fn timed_by(self, raster: Raster) -> Self {
        Self { raster, ..self }
    }

    pub fn note(&self, expression: &Expression) {
        self.mentions
            .borrow_mut()
            .expressions
            .push(expression.clone());
    }

    pub fn mentions(&self) -> Mentions {
        self.mentions.take()
    }

    pub fn is_empty(&self) -> bool {
        self.rest.trim().is_empty()
    }

    pub fn folder(&self) -> &'a Path {
        self.folder
    }

    /// All that is left, as it was written.
    pub fn rest(&mut self) -> &'a str {
        std::mem::take(&mut self.rest).trim()
    }

    /// The next word or string, with its backslashes as they are. `what` names it if it is missing.
    pub fn word(&mut self, what: &str) -> Result<&'a str, SyntaxError> {
        let (word, rest) =
            split_word(self.rest)?.ok_or_else(|| SyntaxError(format!("{what} is missing")))?;
        self.rest = rest;
        Ok(word.text)
    }

    /// Takes the next word if it is `keyword`, in either case and not in quotes.
    pub fn keyword(&mut self, keyword: &str) -> bool {
        match split_word(self.rest) {
            Ok(Some((word, rest))) if !word.quoted && word.text.eq_ignore_ascii_case(keyword) => {
                self.rest = rest;
                true
            }
            _ => false,
        }
    }

    /// The value that goes with the next word.
    pub fn choice<T: Copy>(&mut self, choices: &[(&str, T)]) -> Result<T, SyntaxError> {
        let names = || choices.iter().map(|&(name, _)| name);
        let list = format!("one of {}", names().collect::<Vec<_>>().join(", "));
        let word = self.word(&list)?;
        match choices
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(word))
        {
            Some(&(_, value)) => Ok(value),
            None => Err(SyntaxError(format!(
                "{word:?} is not {list}{}",
                suggestion(word, names())
            ))),
        }
    }

    /// A string, with its escapes worked out.
    pub fn text(&mut self) -> Result<String, SyntaxError> {
        Ok(self
            .characters()?
            .into_iter()
            .map(|(character, _)| character)
            .collect())
    }

    /// The same, telling for each character whether it was written as an escape.
    pub fn characters(&mut self) -> Result<Vec<(char, bool)>, SyntaxError> {
        let mut rest = self.word("the text")?.chars();
        let mut characters = Vec::new();
        while let Some(next) = rest.next() {
            characters.push(if next == '\\' {
                (escaped(&mut rest)?, true)
            } else {
                (next, false)
            });
        }
        Ok(characters)
    }

    /// A file that the command reads.
    pub fn input(&mut self) -> Result<PathBuf, SyntaxError> {
        let path = self.path()?;
        self.mentions.borrow_mut().inputs.push(path.clone());
        Ok(path)
    }

    /// A file that it writes.
    pub fn output(&mut self, kind: Kind) -> Result<PathBuf, SyntaxError> {
        let path = self.path()?;
        self.mentions
            .borrow_mut()
            .outputs
            .push((path.clone(), kind));
        Ok(path)
    }

    fn path(&mut self) -> Result<PathBuf, SyntaxError> {
        let path = portable(self.word("the file's name")?);
        Ok(self.folder.join(expand_home(path.into())))
    }

    /// A whole number that fits in a `T`.
    pub fn number<T: TryFrom<i64>>(&mut self, what: &str) -> Result<T, SyntaxError> {
        let word = self.word(what)?;
        let number = match word.strip_prefix('-') {
            Some(digits) => number(digits).map(|number| -number),
            None => number(word),
        };
        let number = number.ok_or_else(|| SyntaxError(format!("{word:?} is not a number")))?;
        number
            .try_into()
            .map_err(|_| SyntaxError(format!("{word} is out of range for {what}")))
    }

    pub fn drive(&mut self) -> Result<usize, SyntaxError> {
        match self.number("the drive")? {
            drive @ ..DRIVES => Ok(drive),
            _ => Err(SyntaxError::new("the drives are 0 to 3")),
        }
    }

    /// A time such as `2s`, `200ms` or `3frames`; a space may come before the unit.
    pub fn time(&mut self) -> Result<TStates, SyntaxError> {
        let word = self.word("the time")?;
        let (digits, mut unit) =
            word.split_at(word.find(char::is_alphabetic).unwrap_or(word.len()));
        if unit.is_empty() {
            unit = self.word("").unwrap_or_default();
        }
        let count = digits.parse::<f64>().ok().filter(|count| *count >= 0.0);
        match (count, unit.to_lowercase().as_str()) {
            (Some(count), "s" | "sec" | "second" | "seconds") => Ok(TStates::from_secs_f64(count)),
            (Some(count), "ms") => Ok(TStates::from_secs_f64(count / 1000.0)),
            (Some(count), "min") => Ok(TStates::from_secs_f64(count * 60.0)),
            (Some(count), "frame" | "frames") if count.fract() == 0.0 => {
                Ok(self.raster.frames(count as u64))
            }
            (Some(count), "t") if count.fract() == 0.0 => Ok(TStates(count as u64)),
            (Some(_), "") => Err(SyntaxError(format!(
                "{word} has no unit; did you mean `{word}s`?"
            ))),
            _ => Err(SyntaxError(format!(
                "{word:?} is not a time like 2s, 200ms or 3frames"
            ))),
        }
    }

    /// Takes `within TIME` off the end of the line, if it is there.
    pub fn timeout(&mut self) -> Result<TStates, SyntaxError> {
        Ok(self.within()?.unwrap_or(DEFAULT_TIMEOUT))
    }

    pub fn within(&mut self) -> Result<Option<TStates>, SyntaxError> {
        let mut tail = self.clone();
        while !tail.is_empty() {
            let before = self.rest.len() - tail.rest.len();
            if tail.keyword("within") {
                let time = tail.time()?;
                tail.finish()?;
                self.rest = &self.rest[..before];
                return Ok(Some(time));
            }
            tail.word("")?;
        }
        Ok(None)
    }

    /// Takes `for TIME` and `within TIME` off the end of the line, in either order. Gives how long to
    /// wait for something, and how long it must then last.
    pub fn timeout_and_length(&mut self) -> Result<(TStates, Option<TStates>), SyntaxError> {
        let last = self.length();
        let timeout = self.within()?;
        let length = last.or_else(|| self.length());
        let usual = length.map_or(DEFAULT_TIMEOUT, |_| TStates::ZERO);
        Ok((timeout.unwrap_or(usual), length))
    }

    /// `for` is no reserved word, so it counts only after another, and with a time that ends the line.
    fn length(&mut self) -> Option<TStates> {
        let mut tail = self.clone();
        loop {
            tail.word("").ok()?;
            let (before, mut clause) = (self.rest.len() - tail.rest.len(), tail.clone());
            if clause.keyword("for")
                && let Ok(time) = clause.time()
                && clause.is_empty()
            {
                self.rest = &self.rest[..before];
                return Some(time);
            }
        }
    }

    /// Refuses anything left over.
    pub fn finish(&mut self) -> Result<(), SyntaxError> {
        match self.rest() {
            "" => Ok(()),
            extra => Err(SyntaxError(format!("{extra:?} is not expected here"))),
        }
    }
}

/// The character that an escape stands for, its backslash having been read.
fn escaped(characters: &mut std::str::Chars<'_>) -> Result<char, SyntaxError> {
    match characters.next() {
        Some('n') => Ok('\n'),
        Some('r') => Ok('\r'),
        Some('t') => Ok('\t'),
        Some('e') => Ok('\x1B'),
        Some(itself @ ('\\' | '"' | '\'' | '“' | '”')) => Ok(itself),
        Some('x') => {
            let digits: String = characters.take(2).collect();
            let code = u8::from_str_radix(&digits, 16)
                .ok()
                .filter(|_| digits.len() == 2);
            code.map(char::from)
                .ok_or_else(|| SyntaxError::new("\\x needs two hex digits"))
        }
        _ => Err(SyntaxError::new(
            r#"unknown escape; they are \n, \r, \t, \e, \xNN, \" and, for a backslash, \\"#,
        )),
    }
}

/// Decimal, or hex as `0x100`, `$100`, `&100` or `100h`.
pub fn number(word: &str) -> Option<i64> {
    crate::debug::number(word).filter(|&number| u32::try_from(number).is_ok())
}

/// `text` as a string of the language.
pub fn quote(text: &str) -> String {
    let escape = |character| match character {
        '\n' => "\\n".to_owned(),
        '"' | '\\' => format!("\\{character}"),
        _ if char::is_control(character) => format!("\\x{:02X}", u32::from(character)),
        _ => character.to_string(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

/// A path that was written on Windows, in a form that every host understands.
pub fn portable(path: &str) -> String {
    if cfg!(windows) {
        path.to_owned()
    } else {
        path.replace('\\', "/")
    }
}

/// A file's name as one word. Unlike text it has no escapes, so that Windows paths read naturally.
pub fn quote_path(path: &str) -> String {
    if path
        .chars()
        .all(|character| character.is_alphanumeric() || "./_-=".contains(character))
    {
        path.to_owned()
    } else if path.contains('"') {
        format!("'{path}'")
    } else {
        format!("\"{path}\"")
    }
}
