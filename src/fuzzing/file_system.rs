//! The directory and system area of a disk whose tracks are sound.

use std::path::{Component, Path};
use std::sync::LazyLock;

use super::{LIFE_DISK, assert_harmless};
use crate::disk::fs::{FileName, FileSystem};
use crate::disk::image::{self, ImageKind};
use crate::disk::{Disk, Format, system};

/// The boot header and the autorun line are within this many bytes of a disk's start.
const SYSTEM_BYTES: usize = 0x300;
const DIRECTORY_BYTES: usize = 2048;
/// More than one directory entry holds.
const FILE_BYTES: usize = 20_480;

/// Each format's raw dump with one file on it, and where in that its directory starts.
static DUMPS: LazyLock<[(Format, Vec<u8>, usize); 4]> = LazyLock::new(|| {
    const NAME: &str = "MARKER";
    Format::ALL.map(|format| {
        let mut files = FileSystem::new(format.blank_disk(), format);
        files.write(FileName::new(NAME).unwrap(), &[]).unwrap();
        let dump = image::save_as(&files.into_disk(), ImageKind::Raw).unwrap();
        let mut windows = dump.windows(NAME.len());
        let name = windows.position(|bytes| bytes == NAME.as_bytes()).unwrap();
        (format, dump, name - 1)
    })
});

/// The system and directory of the 1D Life disk, for each format.
pub fn seeds() -> Vec<Vec<u8>> {
    let disk = image::load(LIFE_DISK, None).unwrap().disk;
    let life = image::save_as(&disk, ImageKind::Raw).unwrap();
    let directory = &life[DUMPS[0].2..][..DIRECTORY_BYTES];
    (0..DUMPS.len() as u8)
        .map(|format| [&[format], &life[..SYSTEM_BYTES], directory].concat())
        .collect()
}

/// `data` is a format's number, the start of the system area, and the directory.
pub fn check(data: &[u8]) {
    let Some(([format, system @ ..], directory)) = data.split_first_chunk::<{ 1 + SYSTEM_BYTES }>()
    else {
        return;
    };
    let (format, mut dump, start) = DUMPS[usize::from(*format) % DUMPS.len()].clone();
    dump[..SYSTEM_BYTES].copy_from_slice(system);
    for (old, new) in dump[start..].iter_mut().zip(directory) {
        *old = *new;
    }
    exercise(image::load(&dump, Some(format)).unwrap().disk, format);
}

/// Does all that the disk tool does, and gives the disk as that leaves it.
pub(super) fn exercise(mut disk: Disk, format: Format) -> Disk {
    if let system::System::Dos(name) = system::identify(&disk) {
        assert_harmless(&name);
    }
    let _ = system::autorun(&disk);
    let _ = system::set_autorun(&mut disk, "DIR");
    system::configure_drive(&mut disk, 1, &format.blank_disk());

    let mut files = FileSystem::new(disk, format);
    for problem in files.check() {
        assert_harmless(&problem.to_string());
    }
    let listed = files.files();
    for file in &listed {
        assert_harmless(&file.name.to_string());
        let on_host = file.name.on_host();
        let parts: Vec<_> = Path::new(&on_host).components().collect();
        assert!(matches!(parts[..], [Component::Normal(_)]), "{on_host:?}");
    }
    if let Some(first) = listed.first() {
        files.read(first);
        let _ = files.remove(first);
    }
    let name = FileName::new("NEW.BIN").unwrap();
    let contents: Vec<u8> = (0..=u8::MAX).cycle().take(FILE_BYTES).collect();
    if files.write(name, &contents).is_ok() {
        assert!(files.read(&files.file(name).unwrap()).bytes == contents);
    }
    files.into_disk()
}
