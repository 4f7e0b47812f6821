//! Reading files within a limit, text as editors save it, and writing files whole.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use super::{FileError, Problem, text};

/// How long a named pipe may be without a writer.
const PIPE_TIMEOUT: Duration = Duration::from_secs(3);

/// Reads a file of at most `limit` bytes. A device that never ends is refused like a large file.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
    let read = || {
        let mut bytes = Vec::new();
        open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > limit {
            Err(Problem::TooLarge(limit))
        } else {
            Ok(bytes)
        }
    };
    read().map_err(|problem| FileError::new(path, problem))
}

/// Opening a named pipe waits for a writer, who may never come.
fn open(path: &Path) -> Result<File, Problem> {
    if fs::metadata(path)?.is_file() {
        return Ok(File::open(path)?);
    }
    let ((sender, opened), path) = (mpsc::channel(), path.to_owned());
    thread::spawn(move || sender.send(File::open(path)));
    let file = opened.recv_timeout(PIPE_TIMEOUT);
    Ok(file.map_err(|_| Problem::NoWriter)??)
}

pub fn read_text(path: &Path, limit: u64) -> Result<String, FileError> {
    read(path, limit).map(|bytes| text::decode(&bytes))
}

/// Whether the path has one of these extensions, in either case.
pub fn has_extension(path: &Path, kinds: &[&str]) -> bool {
    let own = path.extension().unwrap_or_default();
    kinds.iter().any(|kind| own.eq_ignore_ascii_case(kind))
}

/// Refuses to use a disk or a program as an output file, which `--wav GAME.DSK` would do by mistake.
pub fn check_output(path: &Path) -> Result<(), FileError> {
    let named_as_input = has_extension(path, &["com", "img", "zip"]);
    if named_as_input && path.is_file() || crate::disk::image::has_signature(&start_of(path)) {
        let reason = "this is a disk or a program, so it is not overwritten";
        return Err(FileError::unsuitable(path, reason));
    }
    Ok(())
}

/// Enough of a file to tell what it is. Only an ordinary file is looked into, since reading a pipe
/// would use it up.
pub fn start_of(path: &Path) -> Vec<u8> {
    const ENOUGH: u64 = 32;
    let mut start = Vec::new();
    if path.is_file() {
        let _ = File::open(path).and_then(|file| file.take(ENOUGH).read_to_end(&mut start));
    }
    start
}

/// Writes a file so that a failure leaves any old one as it was. A link is followed, and a device
/// or a pipe is just written to.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    check_output(path)?;
    overwrite(path, bytes)
}

/// The same, for a caller that has decided for itself that the old file may go.
pub fn overwrite(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    match fs::metadata(path) {
        Ok(old) if !old.is_file() => fs::write(path, bytes),
        // Opening it shows that it may be changed, which a rename would not ask.
        Ok(old) => (File::options().append(true).open(path))
            .and_then(|_| rename_over(&path.canonicalize()?, bytes, Some(old.permissions()))),
        Err(_) => rename_over(path, bytes, None),
    }
    .map_err(|error| FileError::new(path, error))
}

/// Puts a new file in the place of whatever has that name, even a link.
pub fn rename_over(
    path: &Path,
    bytes: &[u8],
    permissions: Option<fs::Permissions>,
) -> io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new(""));
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    file.as_file_mut().write_all(bytes)?;
    if let Some(permissions) = permissions {
        file.as_file().set_permissions(permissions)?;
    }
    file.persist(path)?;
    Ok(())
}
