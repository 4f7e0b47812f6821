//! The characters of a listing.

use std::fmt::Write;

use super::tokenise::LineFault;
use crate::guest::charset::{character_of, code_of};

const ESCAPE: &str = "\\x";

/// The Einstein's codes for a line of a listing.
pub(super) fn encode(mut line: &str) -> Result<Vec<u8>, LineFault> {
    let mut codes = Vec::new();
    while let Some(character) = line.chars().next() {
        let (code, length) = match escaped_code(line.as_bytes()) {
            Some(0) => return Err(LineFault::Character('\0')),
            Some(code) => (code, ESCAPE.len() + 2),
            None => (typed_code(character)?, character.len_utf8()),
        };
        codes.push(code);
        line = &line[length..];
    }
    Ok(codes)
}

fn typed_code(character: char) -> Result<u8, LineFault> {
    let code = code_of(if character == '\t' { ' ' } else { character });
    code.filter(|code| !code.is_ascii_control())
        .ok_or(LineFault::Character(character))
}

/// The code that `text` starts by spelling as `\xNN`, if it does.
fn escaped_code(text: &[u8]) -> Option<u8> {
    let digit = |byte: &u8| char::from(*byte).to_digit(16);
    let [high, low, ..] = text.strip_prefix(ESCAPE.as_bytes())? else {
        return None;
    };
    u8::try_from(digit(high)? << 4 | digit(low)?).ok()
}

/// Adds codes to a listing, so that [`encode`] gives them back.
pub(super) fn push_codes(listing: &mut String, codes: &[u8]) {
    for (at, &code) in codes.iter().enumerate() {
        if matches!(code, b' '..=b'~') && escaped_code(&codes[at..]).is_none() {
            listing.push(character_of(code));
        } else {
            push_escaped(listing, code);
        }
    }
}

pub(super) fn push_escaped(listing: &mut String, code: u8) {
    write!(listing, "{ESCAPE}{code:02X}").expect("a string takes any text");
}

/// The length of the quoted text that `codes` starts with. The end of the line closes it too.
pub(super) fn quoted_length(codes: &[u8]) -> usize {
    let closing = codes.iter().skip(1).position(|&code| code == super::QUOTE);
    closing.map_or(codes.len(), |inside| inside + 2)
}
