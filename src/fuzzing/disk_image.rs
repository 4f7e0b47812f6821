//! Disk images, zipped or not: whatever loads can be written to, saved and loaded again.

use std::io::{Cursor, Write};
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::{LIFE_DISK, assert_harmless, file_system};
use crate::disk::image::{self, ImageKind};
use crate::disk::{Disk, Format};
use crate::host::media;

/// A header and two tracks, with a little of a third.
const SEED_BYTES: usize = 11_500;

/// The start of the 1D Life disk in both dialects, bare and packed.
pub fn seeds() -> Vec<Vec<u8>> {
    let disk = image::load(LIFE_DISK, None).unwrap().disk;
    let start = |kind| image::save_as(&disk, kind).unwrap()[..SEED_BYTES].to_vec();
    let images = [ImageKind::Extended, ImageKind::Standard].map(start);
    let zipped = [CompressionMethod::Stored, CompressionMethod::Deflated].map(|method| {
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        let options = SimpleFileOptions::default().compression_method(method);
        for (name, bytes) in [("a.txt", &b"text"[..]), ("b.dsk", &images[0])] {
            archive.start_file(name, options).unwrap();
            archive.write_all(bytes).unwrap();
        }
        archive.finish().unwrap().into_inner()
    });
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    gzip.write_all(&images[0]).unwrap();
    [&images[..], &zipped, &[gzip.finish().unwrap()]].concat()
}

/// Loads `data` as an image.
pub fn check(data: &[u8]) {
    let (loaded, notices) = match media::decode(Path::new("image"), data, Some(Format::Double40)) {
        Ok(decoded) => decoded,
        Err(error) => return assert_harmless(&error.to_string()),
    };
    for notice in notices {
        assert_harmless(&notice.to_string());
    }
    let disk = loaded.disk;
    // Or a state saved with this disk in a drive would be refused.
    disk.validate().unwrap();
    assert_holds(&image::save(&disk), &disk);
    for kind in [ImageKind::Standard, ImageKind::Raw, ImageKind::Imd] {
        let _ = image::save_as(&disk, kind);
    }
    let written = file_system::exercise(disk.clone(), Format::of(&disk));
    if image::has_signature(data) {
        // Only a DSK has room for any change, and only if its tracks are where they belong.
        let takes_any = loaded.kind.is_dsk() && !loaded.double_stepped;
        for disk in [&disk, &written] {
            match image::update(data, disk) {
                Ok(updated) => assert_holds(&updated, disk),
                Err(error) => assert!(!takes_any, "{error}"),
            }
        }
    }
}

/// Every sector of `disk` reads the same from `image`.
fn assert_holds(image: &[u8], disk: &Disk) {
    let reloaded = image::load(image, None).unwrap().disk;
    for (cylinder, side, track) in disk.tracks() {
        let [before, after] = [track, reloaded.track(cylinder, side)].map(|track| {
            let sectors = track.sectors().iter();
            sectors
                .map(|sector| (sector.id_field(), sector.reading(0)))
                .collect::<Vec<_>>()
        });
        assert!(before == after, "track {cylinder}, side {side} has changed");
    }
}
