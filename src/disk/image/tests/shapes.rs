//! Images that have fewer tracks than their disk, or more.

use super::builders::{self, Cells};
use super::*;
use crate::disk::fs::{FileName, FileSystem};

const TRACK: usize = 5120;

/// A whole dump with a file of so many bytes.
fn dump(format: Format, file_bytes: usize) -> Vec<u8> {
    let mut files = FileSystem::new(format.blank_disk(), format);
    files
        .write(FileName::new("A").unwrap(), &vec![7; file_bytes])
        .unwrap();
    save_as(&files.into_disk(), ImageKind::Raw).unwrap()
}

#[test]
fn a_dump_may_stop_at_its_last_used_track_or_record_and_is_whole_once_it_grows() {
    let whole = dump(Format::Single40, 4224);
    for size in [4 * TRACK, 12_288 + 4224] {
        let short = &whole[..size];
        let mut disk = fixtures::load(short);
        assert_eq!(disk, fixtures::load(&whole));
        at(0, 0).write(&mut disk, &[1; 512]);
        assert!(update(short, &disk).unwrap() == [&[1; 512], &short[512..]].concat());
        at(39, 9).write(&mut disk, &[2; 512]);
        assert_eq!(fixtures::load(&update(short, &disk).unwrap()), disk);
    }
    assert_eq!(
        load(&[0; 16_384], None).unwrap_err(),
        ImageError::Unrecognised(16_384)
    );
}

#[test]
fn a_short_dump_of_a_larger_format_is_never_taken_for_the_smallest() {
    for format in [Format::Double40, Format::Single80, Format::Double80] {
        let whole = dump(format, 4096);
        assert_eq!(
            load(&whole[..4 * TRACK], None).unwrap_err(),
            ImageError::ShortRaw
        );
        let [short, whole] =
            [&whole[..4 * TRACK], &whole].map(|bytes| load(bytes, Some(format)).unwrap().disk);
        assert_eq!(short, whole);
    }
    let disk = fixtures::load(&dump(Format::Double80, 500_000)[..102 * TRACK]);
    assert_eq!(Format::of(&disk), Format::Double80);
}

#[test]
fn a_dump_keeps_its_spare_tracks() {
    let mut image = [dump(Format::Single40, 1), vec![9; 2 * TRACK]].concat();
    let mut disk = fixtures::load(&image);
    assert_eq!(
        (disk.cylinders(), Format::of(&disk)),
        (42, Format::Single40)
    );
    at(41, 9).write(&mut disk, &[3; 512]);
    let updated = update(&image, &disk).unwrap();
    image[42 * TRACK - 512..].fill(3);
    assert!(updated == image);
}

#[test]
fn a_disk_on_every_other_track_reads_as_40_tracks_and_is_saved_in_the_same_shape() {
    let spaced = |tracks: Vec<Vec<_>>| -> Vec<_> {
        tracks
            .into_iter()
            .flat_map(|track| [track, vec![]])
            .collect()
    };
    let mut tracks = usual_tracks(40);
    let image = extended(1, &spaced(tracks.clone()));
    let mut disk = fixtures::load(&image);
    assert_eq!(disk, fixtures::load(&extended(1, &tracks)));
    at(39, 9).write(&mut disk, &[3; 512]);
    tracks[39][9].stored.fill(3);
    assert!(update(&image, &disk).unwrap() == extended(1, &spaced(tracks)));

    format_track(&mut disk, 60, usual_track(60));
    assert!(update(&image, &disk).is_err());
}

#[test]
fn the_tracks_between_may_hold_an_echo_of_their_neighbours() {
    let cells: Vec<_> = (0..8)
        .map(|cylinder| Cells::usual(cylinder / 2, 100_000))
        .collect();
    let image = builders::hfe(&cells);
    let mut disk = fixtures::load(&image);
    assert_eq!(
        (disk.cylinders(), at(3, 0).read(&disk)),
        (4, Some(pattern(3, 0)))
    );
    at(3, 0).write(&mut disk, &[3; 512]);
    let updated = update(&image, &disk).unwrap();
    assert_eq!(
        (updated.len(), fixtures::load(&updated)),
        (image.len(), disk)
    );
}

#[test]
fn a_few_false_ids_do_not_halve_a_disk() {
    let mut tracks = usual_tracks(40);
    (tracks[36], tracks[38]) = (usual_track(18), usual_track(19));
    assert_eq!(fixtures::load(&extended(1, &tracks)).cylinders(), 40);
}
