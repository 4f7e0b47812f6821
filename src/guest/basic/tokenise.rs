//! From a listing to an .XBS file.

use std::collections::BTreeMap;

use super::characters::{encode, quoted_length};
use super::keywords::{Keyword, PRINT, keywords, starts_plain_text};
use super::{END_OF_LINE, END_OF_PROGRAM, LINE_HEADER, QUOTE};

/// In tokens and characters. Only 127 characters can be typed, but real programs have more.
const LONGEST_LINE: usize = 255;
/// What BASIC has free with no program.
const LARGEST_PROGRAM: usize = 43_324;
const BYTE_ORDER_MARK: char = '\u{FEFF}';
/// CP/M ends a text file with this, and pads it with anything.
const END_OF_TEXT: char = '\x1A';

/// Why a listing is not a BASIC program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {fault}")]
pub struct ListingError {
    /// Counted from 1 in the listing, as an editor counts; not the number that BASIC gives it.
    pub line: usize,
    /// What is wrong with it.
    pub fault: LineFault,
}

/// What is wrong with a line of a listing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LineFault {
    /// It does not start with a number.
    #[error("a BASIC line must start with a line number")]
    NoNumber,
    /// Its number does not fit in 16 bits.
    #[error("a line number can be at most {}", u16::MAX)]
    NumberTooLarge,
    /// It holds a character that a program cannot.
    #[error("a BASIC line cannot hold the character {0:?}")]
    Character(char),
    /// It is too long.
    #[error("a BASIC line can hold at most {LONGEST_LINE} keywords and characters")]
    TooLong,
    /// With it, the program would not fit in memory.
    #[error("the program has outgrown BASIC's {LARGEST_PROGRAM} bytes")]
    ProgramTooLarge,
}

/// The .XBS file that BASIC would save, had the listing been typed in.
///
/// So lines are put in order, a line replaces an earlier one of its number, and a number alone
/// deletes its line. Lines may end in any way, and blank ones are passed over.
pub fn tokenise(listing: &str) -> Result<Vec<u8>, ListingError> {
    let text = listing.trim_start_matches(BYTE_ORDER_MARK);
    let text = text.split(END_OF_TEXT).next().unwrap_or_default();
    let mut program = Program::new();
    for (text, line) in text.replace("\r\n", "\n").split(['\r', '\n']).zip(1..) {
        if !text.trim().is_empty() {
            program
                .enter(text)
                .map_err(|fault| ListingError { line, fault })?;
        }
    }
    Ok(program.into_file())
}

struct Program {
    keywords: Vec<Keyword>,
    /// Each line as it is stored, by its number.
    records: BTreeMap<u16, Vec<u8>>,
    size: usize,
}

impl Program {
    fn new() -> Self {
        Self {
            keywords: keywords(),
            records: BTreeMap::new(),
            size: 0,
        }
    }

    fn enter(&mut self, line: &str) -> Result<(), LineFault> {
        let codes = encode(line)?;
        let (number, statements) = split_number(&codes)?;
        self.size -= self.records.remove(&number).map_or(0, |old| old.len());
        if statements.is_empty() {
            return Ok(());
        }
        let tokens = self.tokens(statements)?;
        let length = (LINE_HEADER + tokens.len() + 1) as u16;
        let header = [length.to_le_bytes(), number.to_le_bytes()].concat();
        let record = [header, tokens, vec![END_OF_LINE]].concat();
        self.size += record.len();
        self.records.insert(number, record);
        if self.size > LARGEST_PROGRAM {
            return Err(LineFault::ProgramTooLarge);
        }
        Ok(())
    }

    fn tokens(&self, mut rest: &[u8]) -> Result<Vec<u8>, LineFault> {
        let mut tokens = Vec::new();
        while !rest.is_empty() {
            let (token, length) = self.first_token(rest);
            rest = &rest[length..];
            tokens.extend(&token);
            if starts_plain_text(&token) {
                tokens.extend(std::mem::take(&mut rest));
            }
            if tokens.len() > LONGEST_LINE {
                return Err(LineFault::TooLong);
            }
        }
        Ok(tokens)
    }

    /// What is stored for the start of `text`, and how many of its characters that stands for.
    /// A keyword is found anywhere, even inside a name.
    fn first_token(&self, text: &[u8]) -> (Vec<u8>, usize) {
        let starts_text = |keyword: &&Keyword| {
            text.get(..keyword.name.len())
                .is_some_and(|start| start.eq_ignore_ascii_case(keyword.name.as_bytes()))
        };
        match (text[0], self.keywords.iter().find(starts_text)) {
            (_, Some(keyword)) => (keyword.token.clone(), keyword.name.len()),
            (QUOTE, _) => {
                let length = quoted_length(text);
                (text[..length].to_vec(), length)
            }
            (b'?', _) => (vec![PRINT], 1),
            (code, _) => (vec![code.to_ascii_uppercase()], 1),
        }
    }

    fn into_file(self) -> Vec<u8> {
        let lines = self.records.into_values().flatten();
        lines.chain(END_OF_PROGRAM).collect()
    }
}

/// A line's number, and what follows it. As everywhere in BASIC, spaces in a number mean nothing.
fn split_number(line: &[u8]) -> Result<(u16, &[u8]), LineFault> {
    let in_number = |code: &&u8| code.is_ascii_digit() || **code == b' ';
    let (number, rest) = line.split_at(line.iter().take_while(in_number).count());
    let digits: String = number
        .iter()
        .filter(|code| code.is_ascii_digit())
        .map(|&code| char::from(code))
        .collect();
    if digits.is_empty() {
        return Err(LineFault::NoNumber);
    }
    let number = digits.parse().map_err(|_| LineFault::NumberTooLarge)?;
    Ok((number, rest))
}
