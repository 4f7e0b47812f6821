//! Saved states as files. The format is described in docs/testing.md.

use std::io::{Read, Write};
use std::path::Path;

use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;

use super::{FileError, Printable, files};
use crate::machine::Snapshot;

const SIGNATURE: &[u8; 16] = b"EINSTEIN STATE\n\x1A";
/// Raised only when an older release would misread a newer file. A field added with a default
/// needs no new version.
const VERSION: u32 = 1;
/// Before and after unpacking. Four disks of the largest size fit.
const LARGEST: u64 = 80 << 20;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum StateError {
    #[error("this is not a saved state")]
    NotAState,
    #[error("this state has format {0}, so it needs a newer release (this one reads {VERSION})")]
    Newer(u32),
    #[error("this saved state is cut short or corrupt")]
    Corrupt,
    #[error("this saved state is corrupt: {0}")]
    Impossible(String),
}

pub fn encode(snapshot: &Snapshot) -> Vec<u8> {
    let mut body = Vec::new();
    ciborium::into_writer(snapshot, &mut body).expect("a snapshot is plain data");
    pack(&body)
}

pub fn pack(body: &[u8]) -> Vec<u8> {
    let header = [&SIGNATURE[..], &VERSION.to_le_bytes()].concat();
    let mut encoder = ZlibEncoder::new(header, Compression::fast());
    encoder
        .write_all(body)
        .and_then(|()| encoder.finish())
        .expect("memory takes any write")
}

pub fn decode(bytes: &[u8]) -> Result<Snapshot, StateError> {
    let rest = bytes.strip_prefix(SIGNATURE).ok_or(StateError::NotAState)?;
    let (version, packed) = rest.split_first_chunk().ok_or(StateError::Corrupt)?;
    match u32::from_le_bytes(*version) {
        0 => return Err(StateError::Corrupt),
        VERSION => {}
        newer => return Err(StateError::Newer(newer)),
    }
    let mut body = Vec::new();
    match ZlibDecoder::new(packed)
        .take(LARGEST)
        .read_to_end(&mut body)
    {
        Ok(length) if (length as u64) < LARGEST => decode_body(&body),
        _ => Err(StateError::Corrupt),
    }
}

pub fn decode_body(body: &[u8]) -> Result<Snapshot, StateError> {
    let snapshot: Snapshot = ciborium::from_reader(body).map_err(|error| match error {
        ciborium::de::Error::Semantic(_, reason) => {
            StateError::Impossible(Printable(reason).to_string())
        }
        _ => StateError::Corrupt,
    })?;
    snapshot
        .validate()
        .map_err(|invalid| StateError::Impossible(invalid.to_string()))?;
    Ok(snapshot)
}

pub fn is_state(path: &Path) -> bool {
    files::start_of(path).starts_with(SIGNATURE)
}

pub fn load(path: &Path) -> Result<Snapshot, FileError> {
    decode(&files::read(path, LARGEST)?).map_err(|error| FileError::unsuitable(path, error))
}

pub fn save(snapshot: &Snapshot, path: &Path) -> Result<(), FileError> {
    files::replace(path, &encode(snapshot))
}
