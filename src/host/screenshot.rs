//! Pictures as files.

use std::path::Path;

use super::{FileError, files};
use crate::machine::Picture;
use crate::session::png;

const LARGEST_FILE: u64 = 16 << 20;

pub fn save(picture: &Picture, path: &Path) -> Result<(), FileError> {
    files::replace(path, &png::encode(picture))
}

/// Reads a picture in the colours of `like`.
pub fn load(path: &Path, like: &Picture) -> Result<Picture, FileError> {
    png::decode(&files::read(path, LARGEST_FILE)?, like)
        .map_err(|error| FileError::unsuitable(path, error))
}
