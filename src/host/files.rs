//! Reading files within a limit, text as editors save it, and writing files whole.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use super::{FileError, Problem};

/// For scripts and for text to be typed.
pub const LONGEST_TEXT: u64 = 16 << 20;

/// Reads a file of at most `limit` bytes. A device that never ends is refused like a large file.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
    let read = || {
        let mut bytes = Vec::new();
        File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > limit {
            Err(Problem::TooLarge(limit))
        } else {
            Ok(bytes)
        }
    };
    read().map_err(|problem| FileError::new(path, problem))
}

pub fn read_text(path: &Path, limit: u64) -> Result<String, FileError> {
    read(path, limit).map(|bytes| decode_text(&bytes))
}

/// Text in UTF-8 or UTF-16, with or without a byte-order mark, or else in Windows-1252. Every kind
/// of line ending becomes `\n`, and the CTRL-Z padding of a CP/M file is dropped.
pub fn decode_text(bytes: &[u8]) -> String {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let units: Vec<_> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16_lossy(&units)
    };
    let text = match (bytes, str::from_utf8(bytes)) {
        ([0xFF, 0xFE, ..] | [1..=0xFF, 0, ..], _) => utf16(u16::from_le_bytes),
        ([0xFE, 0xFF, ..] | [0, 1..=0xFF, ..], _) => utf16(u16::from_be_bytes),
        (_, Ok(text)) => text.to_owned(),
        (_, Err(_)) => bytes.iter().copied().map(windows_1252).collect(),
    };
    let text = text
        .replace('\u{FEFF}', "")
        .replace("\r\n", "\n")
        .replace('\r', "\n");
    text.trim_end_matches(['\x1A', '\0']).to_owned()
}

/// Latin-1, but for the curly quotes, which are all of the difference that matters here.
fn windows_1252(byte: u8) -> char {
    match byte {
        0x91 => '‘',
        0x92 => '’',
        0x93 => '“',
        0x94 => '”',
        _ => byte.into(),
    }
}

/// Writes a file so that a failure leaves any old one as it was.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let write = || -> std::io::Result<()> {
        let folder = path.parent().unwrap_or(Path::new(""));
        let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        file.write_all(bytes)?;
        file.persist(path)?;
        Ok(())
    };
    write().map_err(|error| FileError::new(path, error))
}
