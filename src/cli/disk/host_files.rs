//! The tool's dealings with files on the host.

use std::convert::Infallible;
use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::builder::{PathBufValueParser, TypedValueParser};

use crate::host::{media, state};
use crate::text::Printable;

/// Takes a path in which `~` is the home folder, for the shells that leave it as it is.
pub fn path_parser() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| {
        let expanded = (path.strip_prefix("~").ok())
            .zip(env::home_dir())
            .map(|(rest, home)| {
                // A separator at the end, which says that a folder is meant, would be lost.
                let names_folder = path.to_string_lossy().ends_with(std::path::is_separator);
                if names_folder {
                    home.join(rest).join("")
                } else {
                    home.join(rest)
                }
            });
        Ok::<_, Infallible>(expanded.unwrap_or(path))
    })
}

/// Refuses to replace a saved state, which no command of the tool makes.
pub fn spare_state(path: &Path) -> Result<()> {
    if state::is_state(path) {
        bail!(
            "{}: this is a saved state, so it is not overwritten",
            Printable::path(path)
        );
    }
    Ok(())
}

/// Refuses to replace a disk image or a saved state.
pub fn spare_disk_or_state(path: &Path) -> Result<()> {
    if media::holds_a_disk(path) {
        bail!(
            "{}: this is a disk image, so it is not overwritten",
            Printable::path(path)
        );
    }
    spare_state(path)
}
