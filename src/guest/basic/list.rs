//! From an .XBS file to a listing.

use super::characters::{push_codes, push_escaped, quoted_length};
use super::keywords::{FIRST_TOKEN, Keyword, keywords, starts_plain_text, token_length};
use super::{END_OF_LINE, END_OF_PROGRAM, LINE_HEADER, QUOTE};

/// Why a file cannot be listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DamagedProgram {
    /// Not even its first line makes sense.
    #[error("it is not a BASIC program, or it is scrambled with a password")]
    Unreadable,
    /// What follows the line of this number is neither a line nor the end.
    #[error("the BASIC program is damaged or cut short after line {0}")]
    AfterLine(u16),
}

/// The program in an .XBS file, a line a row, with no control code but `\n`.
pub fn list(file: &[u8]) -> Result<String, DamagedProgram> {
    let keywords = keywords();
    let mut listing = String::new();
    let mut rest = file;
    let mut damage = DamagedProgram::Unreadable;
    while !rest.starts_with(&END_OF_PROGRAM) {
        let (number, tokens) = take_line(&mut rest).ok_or(damage)?;
        listing += &format!("{number} ");
        push_tokens(&mut listing, tokens, &keywords);
        listing.push('\n');
        damage = DamagedProgram::AfterLine(number);
    }
    Ok(listing)
}

/// Takes the number and the tokens of the first line from `file`.
fn take_line<'a>(file: &mut &'a [u8]) -> Option<(u16, &'a [u8])> {
    let length = u16::from_le_bytes(*file.first_chunk()?);
    let record = file.split_off(..usize::from(length))?;
    let (&[_, _, low, high], text) = record.split_first_chunk::<LINE_HEADER>()?;
    let tokens = text.strip_suffix(&[END_OF_LINE])?;
    (!tokens.contains(&END_OF_LINE)).then_some((u16::from_le_bytes([low, high]), tokens))
}

fn push_tokens(listing: &mut String, mut rest: &[u8], keywords: &[Keyword]) {
    while let Some(&first) = rest.first() {
        let keyword = keywords.iter().find(|word| rest.starts_with(&word.token));
        let length = match keyword {
            Some(keyword) if starts_plain_text(&keyword.token) => {
                listing.push_str(keyword.name);
                push_codes(listing, &rest[keyword.token.len()..]);
                rest.len()
            }
            Some(keyword) => {
                listing.push_str(keyword.name);
                keyword.token.len()
            }
            // A token of some other BASIC. If it has two bytes, the second is no keyword either.
            None if first >= FIRST_TOKEN => {
                let token = &rest[..token_length(first).min(rest.len())];
                token.iter().for_each(|&code| push_escaped(listing, code));
                token.len()
            }
            None => {
                let length = if first == QUOTE {
                    quoted_length(rest)
                } else {
                    1
                };
                push_codes(listing, &rest[..length]);
                length
            }
        };
        rest = &rest[length..];
    }
}
