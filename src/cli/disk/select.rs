//! Which files a user means by a name or a pattern.

use anyhow::{Result, bail};

use super::Image;
use crate::disk::fs::{File, FileSystem, UserName};
use crate::text::Printable;

/// What a pattern with no user area means, besides user 0.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OtherUsers {
    Never,
    /// The one user that has such a file, if user 0 has none.
    IfUnambiguous,
    Always,
}

/// The files that `pattern` picks, of which there must be at least one. `3:` before it is user
/// area 3, and `*:` is every area.
pub fn select(
    image: &Image,
    file_system: &FileSystem,
    pattern: &str,
    others: OtherUsers,
) -> Result<Vec<File>> {
    let files = file_system.files();
    let of_user = |files: &[File], user| -> Vec<File> {
        files
            .iter()
            .filter(|file| file.user == user)
            .cloned()
            .collect()
    };
    let prefixed = match (UserName::split_user(pattern), pattern.strip_prefix("*:")) {
        (Some((user, name)), _) => matching(of_user(&files, user), name),
        (_, Some(name)) => matching(files.clone(), name),
        _ => Vec::new(),
    };
    if !prefixed.is_empty() {
        return Ok(prefixed);
    }

    let (own, all) = (
        matching(of_user(&files, 0), pattern),
        matching(files, pattern),
    );
    let Some(first) = all.first() else {
        bail!(
            "{}: there is no file {} on the disk",
            image.name(),
            Printable(pattern)
        );
    };
    match others {
        OtherUsers::Always => Ok(all),
        _ if !own.is_empty() => Ok(own),
        OtherUsers::IfUnambiguous if all.iter().all(|file| file.user == first.user) => Ok(all),
        _ => bail!(
            "{}: user 0 has no file {}; name another user's as {}",
            image.name(),
            Printable(pattern),
            first.full_name()
        ),
    }
}

fn matching(mut files: Vec<File>, pattern: &str) -> Vec<File> {
    // Real disks have names that differ only in case, or that hold a wildcard.
    if files.iter().any(|file| file.name.to_string() == pattern) {
        files.retain(|file| file.name.to_string() == pattern);
    } else {
        files.retain(|file| file.name.matches(pattern));
    }
    files
}
