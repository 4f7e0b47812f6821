mod opening;
mod saving;

use std::fs;
use std::io::{Cursor, Write};
use std::path::PathBuf;

use tempfile::TempDir;

use super::*;
use crate::disk::Drive;
use crate::disk::fixtures;
use crate::disk::fs::{FileName, FileSystem};

/// A folder of host files.
struct Host(TempDir);

impl Host {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn file(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    fn names_in(&self, folder: &str) -> Vec<String> {
        let listing = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> = listing
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }
}

fn usual_image() -> Vec<u8> {
    fixtures::extended(1, &fixtures::usual_tracks(40))
}

/// An image with files and no system, as a compiler makes.
fn image_of(names: &[&str]) -> Vec<u8> {
    let mut files = FileSystem::new(Format::Single40.blank_disk(), Format::Single40);
    names
        .iter()
        .for_each(|name| files.write(FileName::new(name).unwrap(), &[0xC9]).unwrap());
    image::save(&files.into_disk())
}

fn zipped(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in entries {
        let options = zip::write::SimpleFileOptions::default().compression_level(Some(1));
        archive.start_file(*name, options).unwrap();
        archive.write_all(contents).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn gzipped(contents: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(contents).unwrap();
    packer.finish().unwrap()
}

fn open_as(path: &Path, access: Access) -> Medium {
    Medium::open(
        path,
        MediaOptions {
            access,
            ..MediaOptions::default()
        },
    )
    .unwrap()
}

fn open(path: &Path) -> Medium {
    open_as(path, Access::ReadWrite)
}

fn notices(medium: &Medium) -> String {
    medium
        .notices
        .iter()
        .map(|notice| format!("{notice}\n"))
        .collect()
}

fn names_on(disk: &Disk) -> Vec<String> {
    let files = FileSystem::new(disk.clone(), Format::of(disk)).files();
    files.iter().map(|file| file.name.to_string()).collect()
}
