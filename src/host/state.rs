//! Saved states as files.

use std::path::Path;

use super::outputs::{self, Kind};
use super::{FileError, files};
use crate::machine::{Snapshot, state};

pub fn is_state(path: &Path) -> bool {
    state::has_signature(&files::start_of(path))
}

pub fn load(path: &Path) -> Result<Snapshot, FileError> {
    state::decode(&files::read(path, state::LARGEST)?)
        .map_err(|error| FileError::unsuitable(path, error))
}

pub fn save(snapshot: &Snapshot, path: &Path) -> Result<(), FileError> {
    outputs::check_replaceable(path, Kind::State)?;
    files::overwrite(path, &state::encode(snapshot))
}
