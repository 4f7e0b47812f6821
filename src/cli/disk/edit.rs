//! The commands that write an image.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};

use super::{Image, tell};
use crate::disk::fs::FileName;
use crate::disk::image::{self, ImageKind};
use crate::disk::{Disk, Format, system};
use crate::host::files::has_extension;
use crate::host::media::{self, ImageFile, InFile};
use crate::text::Printable;

pub fn new(path: &Path, format: Format, bootable: bool, force: bool) -> Result<()> {
    let mut disk = format.blank_disk();
    if bootable {
        system::install_free_dos(&mut disk);
    }
    write_image(path, &disk, None, force)
}

pub fn convert(image: &Image, output: &Path, kind: Option<ImageKind>, force: bool) -> Result<()> {
    write_image(output, &image.load()?.disk, kind, force)
}

fn write_image(path: &Path, disk: &Disk, kind: Option<ImageKind>, force: bool) -> Result<()> {
    let kind = kind.unwrap_or(if has_extension(path, &["img", "raw"]) {
        ImageKind::Raw
    } else {
        ImageKind::Extended
    });
    let contents = image::save_as(disk, kind).in_file(path)?;
    match path.metadata() {
        Err(_) => drop(ImageFile::create(path, contents).in_file(path)?),
        // An empty file, as mktemp leaves, has nothing to lose.
        Ok(existing) if force || existing.len() == 0 => {
            ImageFile::open(path)
                .and_then(|mut file| file.replace(contents))
                .in_file(path)?;
        }
        Ok(_) => bail!(
            "{}: it exists already; --force replaces it",
            Printable::path(path)
        ),
    }
    Ok(())
}

pub fn put(image: &Image, paths: &[PathBuf], name: Option<&str>, force: bool) -> Result<()> {
    if name.is_some() && paths.len() > 1 {
        bail!("--as names one file, and {} were given", paths.len());
    }
    edit(image, |disk| {
        let mut files = image.file_system(disk);
        let mut sources = BTreeMap::new();
        for path in paths {
            let contents = media::read_file(path).in_file(path)?;
            let name = name_on_disk(path, name)?;
            if let Some(other) = sources.insert(name, path) {
                bail!(
                    "{} and {} would both be {name} on the disk",
                    Printable::path(other),
                    Printable::path(path)
                );
            }
            if !force && files.file(name).is_some_and(|old| old.locked) {
                bail!("{}: {name} is locked; --force replaces it", image.name());
            }
            files.write(name, &contents).in_file(&image.path)?;
        }
        Ok(files.into_disk())
    })
}

fn name_on_disk(path: &Path, chosen: Option<&str>) -> Result<FileName> {
    match chosen {
        Some(name) => FileName::new(name).map_err(|error| anyhow!("{}: {error}", Printable(name))),
        None => FileName::new(&path.file_name().unwrap_or_default().to_string_lossy()).map_err(
            |error| {
                anyhow!(
                    "{}: {error}; choose one with --as NAME",
                    Printable::path(path)
                )
            },
        ),
    }
}

pub fn remove(image: &Image, patterns: &[String], force: bool) -> Result<()> {
    edit(image, |disk| {
        let before = image.file_system(disk);
        let mut after = before.clone();
        for pattern in patterns {
            for file in image.select(&before, pattern)? {
                if file.locked && !force {
                    bail!(
                        "{}: {} is locked; --force erases it",
                        image.name(),
                        file.name
                    );
                }
                after.remove(&file).in_file(&image.path)?;
            }
        }
        Ok(after.into_disk())
    })
}

pub fn set_autorun(image: &Image, command: &str) -> Result<()> {
    edit(image, |mut disk| {
        system::set_autorun(&mut disk, command).in_file(&image.path)?;
        Ok(disk)
    })
}

/// Locks an image, and replaces it only if the whole of `change` succeeds.
fn edit(image: &Image, change: impl FnOnce(Disk) -> Result<Disk>) -> Result<()> {
    let mut file = ImageFile::open(&image.path).in_file(&image.path)?;
    let (loaded, notices) = media::decode(&image.path, file.contents(), image.format)?;
    tell(&notices);
    Ok(file.store(&change(loaded.disk)?).in_file(&image.path)?)
}
