use super::*;
use crate::disk::fs::FileSystem;
use crate::disk::system;

#[test]
fn both_dialects_give_the_same_disk() {
    let tracks = usual_tracks(42);
    let disk = fixtures::load(&extended(1, &tracks));
    assert_eq!(fixtures::load(&standard(1, &tracks)), disk);
    assert_eq!(
        (disk.cylinders(), disk.sides(), Format::of(&disk)),
        (42, 1, Format::Single40)
    );
    assert_eq!(at(41, 9).read(&disk), Some(pattern(41, 9)));
}

#[test]
fn only_the_start_of_each_signature_matters() {
    let clean = extended(1, &usual_tracks(2));
    let mut odd = clean.clone();
    odd[8..0x22].copy_from_slice(b" CPC DSK File\r\nEDIP COPY \r");
    odd[0xF0..0xF5].copy_from_slice(b"XTAL\r");
    odd[0x10A..0x10D].copy_from_slice(b"   ");
    odd.extend(b"trailing");
    assert_eq!(fixtures::load(&odd), fixtures::load(&clean));
}

#[test]
fn an_extended_image_without_sector_lengths_uses_the_tracks_size_code() {
    let clean = extended(1, &usual_tracks(1));
    let mut odd = clean.clone();
    (0..10).for_each(|nth| odd[0x118 + 8 * nth + 7] = 0);
    assert_eq!(fixtures::load(&odd), fixtures::load(&clean));
}

#[test]
fn padding_in_a_standard_image_is_not_a_weak_sector() {
    let mut track = usual_track(0);
    track[3] = sector(0, 3).with_size_code(1);
    let disk = fixtures::load(&standard(1, &[track]));
    let small = &disk.track(0, 0).sectors()[3];
    assert_eq!(small.reading(1), Some(pattern(0, 3)[..256].to_vec()));
    assert_eq!(at(0, 4).read(&disk), Some(pattern(0, 4)));
}

#[test]
fn stored_data_outranks_a_no_data_flag_and_a_sound_sector_is_never_weak() {
    let twice = |number| sector(0, number).storing([pattern(0, number), vec![9; 512]].concat());
    let track = vec![
        sector(0, 0).with_status(0x04, 0),
        sector(0, 1).with_status(0x04, 0).storing(vec![]),
        twice(2),
        twice(3).with_status(0x20, 0x20),
    ];
    let image = extended(1, &[track]);
    let disk = fixtures::load(&image);
    let second_reading = |number| at(0, number).find(&disk).unwrap().reading(1);
    assert_eq!(
        [0, 1, 2, 3].map(second_reading),
        [
            Some(pattern(0, 0)),
            None,
            Some(pattern(0, 2)),
            Some(vec![9; 512])
        ]
    );
    assert!(at(0, 0).is_sound(&disk) && at(0, 2).is_sound(&disk));
    assert!(update(&image, &disk).unwrap() == image);
}

#[test]
fn a_truncated_image_keeps_its_whole_tracks() {
    for image in [
        extended(1, &usual_tracks(40)),
        standard(1, &usual_tracks(40)),
    ] {
        let loaded = load(&image[..256 + 3 * BLOCK - 1], None).unwrap();
        assert_eq!(
            loaded.warnings,
            [ImageWarning::Truncated {
                whole: 2,
                declared: 40
            }]
        );
        assert_eq!(at(1, 9).read(&loaded.disk), Some(pattern(1, 9)));
        assert_eq!(at(2, 0).read(&loaded.disk), None);
        assert_eq!(
            load(&image[..256 + BLOCK - 1], None).unwrap_err(),
            ImageError::NoTrack(loaded.kind)
        );
    }
}

#[test]
fn a_damaged_track_header_costs_only_that_track() {
    let mut image = extended(1, &usual_tracks(3));
    image[256 + BLOCK] = b'?';
    let loaded = load(&image, None).unwrap();
    assert_eq!(loaded.warnings, [ImageWarning::DamagedTracks(1)]);
    assert_eq!(at(1, 0).read(&loaded.disk), None);
    assert_eq!(at(2, 0).read(&loaded.disk), Some(pattern(2, 0)));
}

#[test]
fn what_is_not_a_disk_is_refused_with_the_reason() {
    let image = extended(1, &usual_tracks(1));
    let with = |offset: usize, byte| {
        let mut changed = image.clone();
        changed[offset] = byte;
        load(&changed, None).unwrap_err()
    };
    assert_eq!(load(b"", None).unwrap_err(), ImageError::Empty);
    assert_eq!(
        load(b"hello", None).unwrap_err(),
        ImageError::Unrecognised(5)
    );
    assert_eq!(
        load(&image[..255], None).unwrap_err(),
        ImageError::NoHeader(ImageKind::Extended)
    );
    assert_eq!(with(0x30, 0), ImageError::NoTrack(ImageKind::Extended));
    assert_eq!(with(0x31, 3), ImageError::Sides(ImageKind::Extended, 3));
}

#[test]
fn a_raw_dump_is_known_by_its_size() {
    let dump = |sectors: u16| -> Vec<u8> {
        (0..sectors)
            .flat_map(|nth| nth.to_le_bytes().repeat(256))
            .collect()
    };
    let cases = [
        (400, None, Format::Single40, at(39, 9)),
        (800, Some(Format::Double40), Format::Double40, at(39, 19)),
        (800, Some(Format::Single80), Format::Single80, at(79, 9)),
        (1600, Some(Format::Single80), Format::Double80, at(79, 19)),
    ];
    for (sectors, hint, format, last) in cases {
        let disk = load(&dump(sectors), hint).unwrap().disk;
        assert_eq!(Format::of(&disk), format);
        assert_eq!(last.read(&disk).unwrap()[..2], (sectors - 1).to_le_bytes());
        assert_eq!(save_as(&disk, ImageKind::Raw), Ok(dump(sectors)));
    }
    assert_eq!(
        load(&dump(800), None).unwrap_err(),
        ImageError::AmbiguousRaw
    );
}

proptest! {
    #![proptest_config(fixtures::seeded(300))]

    #[test]
    fn a_mangled_image_is_refused_or_is_a_usable_disk(
        is_standard: bool,
        damage in prop::collection::vec((prop_oneof![0x30..0x40usize, 0x110..0x170usize, 8..4 * BLOCK], any::<u8>()), 1..12),
        length in prop_oneof![Just(usize::MAX), 0..5 * BLOCK],
    ) {
        let mut bytes = if is_standard { standard } else { extended }(1, &usual_tracks(4));
        damage.into_iter().for_each(|(offset, byte)| bytes[offset] = byte);
        bytes.truncate(length);
        if let Ok(Loaded { disk, .. }) = load(&bytes, None) {
            prop_assert_eq!(disk.validate(), Ok(()));
            prop_assert_eq!(disk.track(0, 0).to_bytes().len(), 6250);
            prop_assert!(update(&bytes, &disk).unwrap() == bytes);
            prop_assert_eq!(fixtures::load(&save(&disk)).cylinders(), disk.cylinders());
            system::identify(&disk);
            prop_assert!(!FileSystem::new(disk, Format::Single40).check().is_empty());
        }
    }
}
