use proptest::prelude::*;

use super::check::{Fault, Problem};
use super::*;
use crate::disk::fixtures;

const DIRECTORY: Address = Address {
    cylinder: 2,
    number: 0,
};

fn name(text: &str) -> FileName {
    FileName::new(text).unwrap()
}

fn blank(format: Format) -> FileSystem {
    FileSystem::new(format.blank_disk(), format)
}

fn counting(length: usize) -> Vec<u8> {
    (0..length).map(|n| (n % 251) as u8).collect()
}

/// A 40-track disk whose directory starts with these entries: user and name, extent, records, blocks.
fn with_entries(entries: &[(&[u8; 12], u8, u8, &[u16])]) -> FileSystem {
    let mut sector = Vec::new();
    for &(name, extent, records, blocks) in entries {
        sector.extend(name);
        sector.extend([extent, 0, 0, records]);
        sector.extend((0..8).flat_map(|n| blocks.get(n).unwrap_or(&0).to_le_bytes()));
    }
    sector.resize(512, 0xE5);
    let mut disk = Format::Single40.blank_disk();
    DIRECTORY.write(&mut disk, &sector);
    FileSystem::new(disk, Format::Single40)
}

#[test]
fn each_format_has_the_blocks_and_entries_that_xtaldos_gives_it() {
    let sizes = Format::ALL.map(|format| {
        (
            blank(format).free_space() / 2048,
            blank(format).free_entries(),
        )
    });
    assert_eq!(sizes, [(94, 64), (193, 128), (193, 128), (393, 128)]);
}

#[test]
fn a_file_is_laid_out_as_xtaldos_would() {
    let mut files = blank(Format::Single40);
    files.write(name("big.txt"), &counting(16_385)).unwrap();
    let expected = with_entries(&[
        (b"\0BIG     TXT", 0, 128, &[1, 2, 3, 4, 5, 6, 7, 8]),
        (b"\0BIG     TXT", 1, 1, &[9]),
    ]);
    assert_eq!(DIRECTORY.read(&files.disk), DIRECTORY.read(&expected.disk));
    assert_eq!(
        Address {
            cylinder: 2,
            number: 4
        }
        .read(&files.disk),
        Some(counting(512))
    );
}

#[test]
fn files_come_back_padded_to_a_whole_record() {
    for format in Format::ALL {
        for length in [0, 1, 128, 16_384, 16_385, 32_768, format.room_for_files()] {
            let mut files = blank(format);
            files.write(name("A"), &counting(length)).unwrap();
            let files = FileSystem::new(files.into_disk(), format);
            let mut bytes = counting(length);
            bytes.resize(length.next_multiple_of(128), 0x1A);
            assert!(
                files.read(&files.files()[0])
                    == Contents {
                        bytes,
                        damaged: false
                    },
                "{format} {length}"
            );
            assert_eq!(files.check(), []);
        }
    }
}

#[test]
fn a_full_disk_or_directory_changes_nothing() {
    let mut files = blank(Format::Single40);
    for number in 0..64 {
        files.write(name(&number.to_string()), &[1]).unwrap();
    }
    let before = files.disk.clone();
    assert_eq!(
        files.write(name("0"), &[2; 31 * 2048 + 1]),
        Err(FsError::DiskFull {
            name: name("0"),
            needed: 32 * 2048,
            free: 31 * 2048
        })
    );
    assert_eq!(
        files.write(name("NEW"), &[]),
        Err(FsError::DirectoryFull {
            name: name("NEW"),
            needed: 1,
            free: 0
        })
    );
    assert_eq!((&files.disk, files.files().len()), (&before, 64));
    assert_eq!(files.write(name("0"), &[2; 2049]), Ok(()));
}

#[test]
fn attributes_users_and_holes_are_understood() {
    let files = with_entries(&[(b"\x03SPARSE  \xC4\xC1T", 1, 17, &[0, 7])]);
    let file = File {
        user: 3,
        name: name("SPARSE.DAT"),
        size: 16_384 + 17 * 128,
        locked: true,
        hidden: true,
    };
    assert_eq!(
        files.read(&file).bytes,
        [vec![0; 18_432], vec![0xE5; 128]].concat()
    );
    assert_eq!(
        files.check(),
        [Problem::MissingBlocks {
            file: file.full_name(),
            count: 9
        }]
    );
    assert_eq!(files.files(), [file]);
}

#[test]
fn a_damaged_directory_is_reported_and_never_written() {
    let mut files = with_entries(&[
        (b"\0A          ", 0, 200, &[1, 2, 3, 4, 5, 6, 7, 8]),
        (b"\0B          ", 0, 32, &[8, 95]),
        (b"\0B          ", 0, 0, &[]),
        (b"Not an entry", 0, 0, &[]),
    ]);
    let expected = [
        Problem::StrayEntries(1),
        Problem::TooManyRecords {
            file: name("A").into(),
            extent: 0,
            records: 200,
        },
        Problem::RepeatedExtent {
            file: name("B").into(),
            extent: 0,
        },
        Problem::CrossLinked {
            file: name("B").into(),
            block: 8,
            other: name("A").into(),
        },
        Problem::ImpossibleBlock {
            file: name("B").into(),
            block: 95,
        },
    ];
    assert_eq!(files.check(), expected);
    assert!(files.read(&files.files()[1]).damaged);
    assert_eq!(files.write(name("C"), &[]), Err(FsError::NoDirectory));
}

#[test]
fn bad_sectors_are_traced_to_their_file_and_missing_ones_are_never_given_out() {
    let mut files = with_entries(&[(b"\0A          ", 0, 16, &[1])]);
    Address {
        cylinder: 2,
        number: 5,
    }
    .find_mut(&mut files.disk)
    .unwrap()
    .write(&[0], false);
    *files.disk.track_mut(3, 0) = crate::disk::Track::default();
    let bad = Problem::BadSector {
        cylinder: 2,
        number: 5,
        fault: Fault::BadCrc,
        file: Some(name("A").into()),
    };
    assert_eq!(files.check(), [bad, Problem::MissingTrack(3)]);
    assert!(files.read(&files.files()[0]).damaged);
    assert_eq!(files.free_blocks()[0], 5);
}

#[test]
fn the_files_on_a_missing_track_are_named() {
    let mut files = blank(Format::Single40);
    for text in ["A", "B", "C"] {
        files.write(name(text), &counting(8192)).unwrap();
    }
    assert_eq!(files.damaged_files(), []);
    // The files start at the 24th sector, and have 16 each.
    let mut disk = files.into_disk();
    *disk.track_mut(5, 0) = crate::disk::Track::default();
    let damaged = FileSystem::new(disk, Format::Single40).damaged_files();
    assert!(
        damaged
            .iter()
            .map(|file| file.name)
            .eq(["B", "C"].map(name))
    );
}

#[test]
fn files_on_spare_tracks_can_be_read() {
    let mut disk = fixtures::load(&fixtures::extended(1, &fixtures::usual_tracks(42)));
    let directory = with_entries(&[(b"\0A          ", 0, 4, &[99])]).into_disk();
    *disk.track_mut(2, 0) = directory.track(2, 0).clone();
    let files = FileSystem::new(disk, Format::Single40);
    assert_eq!(
        files.read(&files.files()[0]),
        Contents {
            bytes: fixtures::pattern(41, 6),
            damaged: false
        }
    );
}

#[test]
fn a_host_name_fits_or_says_why_not() {
    assert_eq!(name("1dLife.com").0, *b"1DLIFE  COM");
    let refused = [
        ("", NameError::Empty),
        (".profile", NameError::Empty),
        ("ninechars.c", NameError::TooLong),
        ("a.html", NameError::TooLong),
        ("a.tar.gz", NameError::Dots),
        ("my game", NameError::Character(' ')),
        ("café", NameError::Character('é')),
    ];
    for (text, error) in refused {
        assert_eq!(FileName::new(text), Err(error));
    }
    assert_eq!(
        FileName::for_program("my café game.v2"),
        name("MYCAFGAM.COM")
    );
    assert_eq!(FileName::for_program("игра"), name("PROGRAM.COM"));
}

#[test]
fn names_from_a_disk_are_escaped() {
    let cases = [
        (b"../../X    ", "%2E%2E/%2E%2E/X", "%2E%2E%2F%2E%2E%2FX"),
        (b"\x1B[2J    TXT", "%1B[2J.TXT", "%1B[2J.TXT"),
        (b"           ", " ", "%20"),
        (b"com1    TXT", "com1.TXT", "%63om1.TXT"),
    ];
    for (bytes, shown, on_host) in cases {
        let name = FileName(*bytes);
        assert_eq!(
            (name.to_string().as_str(), name.on_host().as_str()),
            (shown, on_host)
        );
        assert!(name.matches(shown) && name.matches(on_host));
    }
}

#[test]
fn patterns_match_as_at_the_prompt() {
    for pattern in ["*", "*.*", "game.com", "G?M*.C*"] {
        assert!(name("GAME.COM").matches(pattern), "{pattern}");
    }
    for pattern in ["", "GAME", "*.TXT", "?GAME.COM"] {
        assert!(!name("GAME.COM").matches(pattern), "{pattern}");
    }
    assert!(name("README").matches("*.*"));
}

proptest! {
    #![proptest_config(fixtures::seeded(64))]

    #[test]
    fn any_directory_can_be_listed_read_and_checked(
        bytes in prop::collection::vec(prop_oneof![3 => 0..3u8, 1 => any::<u8>()], 512),
    ) {
        let mut disk = Format::Single40.blank_disk();
        DIRECTORY.write(&mut disk, &bytes);
        let files = FileSystem::new(disk, Format::Single40);
        for file in files.files() {
            prop_assert_eq!(files.read(&file).bytes.len(), file.size);
            let on_host = file.name.on_host();
            prop_assert!(on_host.bytes().all(|byte| byte.is_ascii_graphic() && !b"/\\".contains(&byte)));
            prop_assert!(!on_host.starts_with('.'));
        }
        prop_assert!(files.check().iter().all(|problem| !problem.to_string().contains(char::is_control)));
    }
}
