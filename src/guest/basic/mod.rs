//! BASIC programs, as listings, as .XBS files, and as they run.
//!
//! An .XBS file is the program as it lies in memory. Each line is a length word, a number word,
//! its tokens and a zero; a length of zero ends the program, and whatever follows is junk.
//!
//! In a listing, a byte that is not text is written `\xNN`, so a program that draws with graphics
//! characters can be listed, edited and stored again.

mod characters;
pub mod interpreter;
mod keywords;
mod list;
mod tokenise;

#[cfg(test)]
mod tests;

pub use list::{DamagedProgram, list};
pub use tokenise::{ListingError, tokenise};

/// The bytes of a line's length and number.
const LINE_HEADER: usize = 4;
const END_OF_LINE: u8 = 0;
const END_OF_PROGRAM: [u8; 2] = [0, 0];
const QUOTE: u8 = b'"';
