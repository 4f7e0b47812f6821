//! HFE, MFI, SCP and IMD.

use super::builders::{self, Cells, usual_cells};
use super::*;

const TURN: usize = 100_000;
const NEW_KINDS: [ImageKind; 4] = [
    ImageKind::Hfe,
    ImageKind::Mfi,
    ImageKind::Scp,
    ImageKind::Imd,
];

fn steady_scp(tracks: &[Cells]) -> Vec<u8> {
    let turns: Vec<_> = tracks.iter().map(|track| vec![track.clone()]).collect();
    builders::scp(&turns, |_| 1.0)
}

/// Each kind that is written back, with so many usual tracks. MAME makes an MFI's tracks 5% too full.
fn writable(count: u8) -> [Vec<u8>; 4] {
    let with_opcodes = |track: &Cells| [vec![0x8F, 0x4F, 0x12], track.packed()].concat();
    let cells = usual_cells(count, TURN);
    [
        builders::hfe(&cells),
        builders::hfe_of_bytes(
            b"HXCHFEV3",
            &cells.iter().map(with_opcodes).collect::<Vec<_>>(),
        ),
        builders::mfi(&usual_cells(count, 105_000)),
        builders::imd(count),
    ]
}

#[track_caller]
fn assert_same_sectors(read: &Disk, expected: &Disk) {
    assert_eq!(read.cylinders(), expected.cylinders());
    for (cylinder, side, track) in expected.tracks() {
        assert!(
            track.reads_like(read.track(cylinder, side)),
            "track {cylinder}, side {side}"
        );
    }
}

fn usual_disk(count: u8) -> Disk {
    fixtures::load(&extended(1, &usual_tracks(count)))
}

#[test]
fn every_kind_gives_the_sectors_that_a_dsk_does_on_a_track_of_the_usual_length() {
    for image in writable(3)
        .into_iter()
        .chain([steady_scp(&usual_cells(3, TURN))])
    {
        let loaded = load(&image, None).unwrap();
        assert_same_sectors(&loaded.disk, &usual_disk(3));
        assert_eq!((loaded.disk.validate(), loaded.warnings), (Ok(()), vec![]));
    }
}

#[test]
fn the_gap_between_sectors_is_the_images() {
    let disk = fixtures::load(&builders::hfe(&usual_cells(1, TURN)));
    let sectors = disk.track(0, 0).sectors();
    assert_eq!(sectors[1].position - sectors[0].position, 607);
}

#[test]
fn flaws_in_the_cells_become_flaws_of_the_sectors_even_across_the_index() {
    let mut cells = Cells::default();
    for (number, id_sound, data) in [
        (0, true, Some((0xF8, true))),
        (1, true, Some((0xFB, false))),
        (2, false, None),
        (3, true, None),
    ] {
        cells.field(0xFE, &[0, 0, number, 2], id_sound);
        cells.bytes(&[0x4E; 22]);
        data.inspect(|&(mark, sound)| cells.field(mark, &pattern(0, number), sound));
        cells.bytes(&[0x4E; 44]);
    }
    let mut cells = cells.filled(TURN);
    // The index falls in the data of sector 0, which so comes last.
    cells.0.rotate_left(4001);
    let listed = [
        sector(0, 1).with_status(0x20, 0x20),
        sector(0, 2).with_status(0x21, 0x01),
        sector(0, 3).with_status(0x01, 0x01),
        sector(0, 0).with_status(0, 0x40),
    ];
    let expected = fixtures::load(&extended(1, &[listed.into()]));
    assert_same_sectors(&fixtures::load(&builders::hfe(&[cells])), &expected);
}

#[test]
fn hfe_3_skips_cells_and_has_weak_ones() {
    let mut cells = Cells::usual(0, TURN);
    // Inside sector 0, three cells that the opcode F3 says to skip.
    cells.0.splice(4000..4000, [false; 3]);
    let mut bytes = cells.packed();
    bytes.splice(500..500, [0xF3u8, 3].map(u8::reverse_bits));
    bytes[2000..2004].fill(0xF4u8.reverse_bits());
    let image = builders::hfe_of_bytes(b"HXCHFEV3", &[bytes]);
    let mut disk = fixtures::load(&image);
    assert!(at(0, 0).is_sound(&disk));
    let weak = at(0, 1).find(&disk).unwrap();
    assert_ne!(weak.reading(0), weak.reading(1));

    at(0, 5).write(&mut disk, &[0x77; 512]);
    assert_same_sectors(&fixtures::load(&update(&image, &disk).unwrap()), &disk);
}

#[test]
fn an_scp_is_read_through_drift_and_jitter_and_from_a_faster_drive() {
    for nominal in [1.0, 300.0 / 360.0] {
        let (mut noise, mut last) = (1u32, 0.0);
        // The speed wanders by 4% within a turn, and each flux change lands up to 15% of a cell astray.
        let speed = |cell: usize| {
            noise = noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            let astray = 0.3 * (f64::from(noise) / f64::from(u32::MAX) - 0.5);
            nominal
                * (1.0 + 0.04 * (cell as f64 / 5000.0).sin() + astray
                    - std::mem::replace(&mut last, astray))
        };
        let turns: Vec<_> = usual_cells(2, TURN)
            .into_iter()
            .map(|track| vec![track])
            .collect();
        assert_same_sectors(
            &fixtures::load(&builders::scp(&turns, speed)),
            &usual_disk(2),
        );
    }
}

#[test]
fn an_scp_sector_comes_from_a_turn_in_which_it_reads_or_else_is_weak() {
    let spoilt = |places: [usize; 2]| {
        let mut cells = Cells::usual(0, TURN);
        for place in places {
            cells.0[place..place + 160].fill(false);
            (place..place + 160)
                .step_by(3)
                .for_each(|cell| cells.0[cell] = true);
        }
        cells
    };
    // The first turn loses the data of sector 0 and the second the ID of sector 9. Both lose sector 2.
    let turns = vec![spoilt([4000, 24_000]), spoilt([88_850, 26_000])];
    let disk = fixtures::load(&builders::scp(&[turns], |_| 1.0));
    assert_eq!(disk.track(0, 0).sectors().len(), 10);
    let sound: Vec<_> = (0..10)
        .filter(|&number| at(0, number).is_sound(&disk))
        .collect();
    assert_eq!(sound, [0, 1, 3, 4, 5, 6, 7, 8, 9]);
    assert!(
        at(0, 2)
            .find(&disk)
            .unwrap()
            .data
            .as_ref()
            .unwrap()
            .is_weak()
    );
    assert_eq!(
        update(&steady_scp(&usual_cells(1, TURN)), &disk),
        Err(SaveError::Capture)
    );
}

#[test]
fn imd_has_maps_of_ids_repeated_bytes_and_flaws() {
    let track = [
        &[5, 0, 0xC0, 4, 0][..],
        &[7, 8, 9, 10],
        &[1, 2, 3, 4],
        &[1, 1, 0, 0],
        &[2, 0xAA, 4, 0xBB, 6, 0xCC, 0],
    ];
    let image = [&b"IMD x\x1A"[..], &track.concat(), b"\x1A\x1A"].concat();
    let listed = |id, st1, st2, fill| fixtures::Listed {
        id,
        status: [st1, st2],
        stored: vec![fill; 128],
    };
    let expected = vec![
        listed([1, 1, 7, 0], 0, 0, 0xAA),
        listed([2, 1, 8, 0], 0, 0x40, 0xBB),
        listed([3, 0, 9, 0], 0x20, 0x20, 0xCC),
        listed([4, 0, 10, 0], 1, 1, 0),
    ];
    let loaded = load(&image, None).unwrap();
    assert_same_sectors(&loaded.disk, &fixtures::load(&extended(1, &[expected])));
    assert_eq!(loaded.warnings, []);
    assert!(
        save_as(&loaded.disk, ImageKind::Imd)
            .unwrap()
            .ends_with(&track.concat())
    );
}

#[test]
fn a_write_changes_only_its_sector_or_in_an_mfi_its_track() {
    for image in writable(3) {
        let image = [&image[..], b"trailing"].concat();
        let mut disk = fixtures::load(&image);
        assert!(update(&image, &disk).unwrap() == image);
        at(1, 4).write(
            &mut disk,
            &pattern(77, 77).iter().map(|byte| !byte).collect::<Vec<_>>(),
        );
        let updated = update(&image, &disk).unwrap();
        assert_eq!(fixtures::load(&updated), disk);
        if ImageKind::of(&image) == Some(ImageKind::Mfi) {
            let track = |image: &[u8], nth: usize| {
                let entry = &image[32 + 16 * nth..];
                image[le_u32(entry)..][..le_u32(&entry[4..])].to_vec()
            };
            assert!(
                [0, 2]
                    .iter()
                    .all(|&nth| track(&image, nth) == track(&updated, nth))
            );
            assert!(updated.ends_with(b"trailing"));
            continue;
        }
        assert_eq!(updated.len(), image.len());
        let changed: Vec<_> = (0..image.len())
            .filter(|&n| image[n] != updated[n])
            .collect();
        // In an HFE a byte takes two, and the other side lies between.
        assert!(changed[changed.len() - 1] - changed[0] < 5 * 516);
    }
}

#[test]
fn formatted_tracks_are_written_back_even_beyond_the_last() {
    for image in writable(2) {
        let mut disk = fixtures::load(&image);
        format_track(
            &mut disk,
            1,
            vec![sector(9, 3), sector(9, 200).with_status(0x20, 0x60)],
        );
        format_track(&mut disk, 4, usual_track(4));
        let updated = update(&image, &disk).unwrap();
        assert_eq!(ImageKind::of(&updated), ImageKind::of(&image));
        assert_same_sectors(&fixtures::load(&updated), &disk);
    }
}

#[test]
fn what_a_kind_cannot_hold_is_refused() {
    let weak = sector(1, 0)
        .with_status(0x20, 0x20)
        .storing([[1; 512], [2; 512]].concat());
    let mut disk = usual_disk(2);
    format_track(&mut disk, 1, vec![weak]);
    for kind in NEW_KINDS {
        assert_eq!(
            save_as(&disk, kind),
            Err(Unrepresentable {
                kind,
                cylinder: 1,
                side: 0
            })
        );
    }
    format_track(&mut disk, 1, vec![sector(1, 0).with_status(0x20, 0)]);
    assert!(update(&builders::imd(2), &disk).is_err());
}

#[test]
fn two_sides_go_through_every_kind_unchanged() {
    let tracks = Format::Double40.disk_holding(&pattern(1, 2).repeat(60));
    let disk = Disk::new(2, tracks.tracks().take(6).map(|(.., track)| track.clone()));
    for kind in NEW_KINDS {
        let loaded = load(&save_as(&disk, kind).unwrap(), None).unwrap();
        assert_eq!((loaded.kind, &loaded.disk), (kind, &disk));
    }
}

#[test]
fn a_truncated_image_of_any_kind_keeps_its_whole_tracks() {
    for image in writable(3)
        .into_iter()
        .chain([steady_scp(&usual_cells(3, TURN))])
    {
        let loaded = load(&image[..image.len() - 1000], None).unwrap();
        assert_eq!(loaded.warnings.len(), 1);
        assert_eq!(at(1, 9).read(&loaded.disk), Some(pattern(1, 9)));
        assert_eq!(at(2, 9).read(&loaded.disk), None);
        assert!(load(&image[..12], None).is_err());
    }
}

#[test]
fn tracks_that_share_their_bytes_are_refused_before_they_are_decoded() {
    let mut hfe = builders::hfe(&usual_cells(1, TURN));
    hfe[9] = 3;
    hfe.copy_within(512..516, 516);
    hfe.copy_within(512..516, 520);
    assert_eq!(
        load(&hfe, None).unwrap_err(),
        ImageError::Overlapping(ImageKind::Hfe)
    );
    let mut scp = steady_scp(&usual_cells(1, TURN));
    scp.copy_within(16..20, 24);
    assert_eq!(
        load(&scp, None).unwrap_err(),
        ImageError::Overlapping(ImageKind::Scp)
    );
    let mut mfi = builders::mfi(&[Cells::usual(0, TURN), Cells::default()]);
    mfi.copy_within(32..48, 48);
    assert_eq!(
        load(&mfi, None).unwrap_err(),
        ImageError::Overlapping(ImageKind::Mfi)
    );
}

#[test]
fn a_kind_that_is_left_out_is_named_with_its_converter_and_text_is_not_taken_for_one() {
    let mut d88 = vec![0; 0x2B0];
    d88[0x1C..0x1E].copy_from_slice(&[0xB0, 0x02]);
    let cases: [(&[u8], &str, &str); 7] = [
        (b"TD\0\xC6\x15\0", "TD0", "dskdump"),
        (b"td\0\x01\x15\0", "TD0", "dskdump"),
        (b"CQ\x14\0\x02", "CopyQM", "dskdump"),
        (b"HXCMFM\0\x28", "MFM", "floptool"),
        (b"DFE2\0\0", "DFI", "floptool"),
        (&d88, "D88", "floptool"),
        (b"\x0D\x04\x2F\0host_date", "KryoFlux", "gw convert"),
    ];
    for (start, name, command) in cases {
        let message = load(start, None).unwrap_err().to_string();
        assert!(
            message.contains(name) && message.contains(command),
            "{message}"
        );
    }
    assert!(!is_image(b"IMD is a format\r\n\x1A\x1A"));
    assert!(!is_image(b"SCP is a way to copy files") && !is_image(b"TD\0"));
}

#[test]
#[ignore = "needs EINSTEIN_SAMPLE_IMAGES"]
fn sample_images_from_other_tools_hold_their_disk_and_take_a_change() {
    let folder =
        std::env::var_os("EINSTEIN_SAMPLE_IMAGES").expect("EINSTEIN_SAMPLE_IMAGES is not set");
    let read = |name| std::fs::read(std::path::Path::new(&folder).join(name)).unwrap();
    let names = "life.hfe life-mame.hfe life-native.hfe life-v3.hfe life.mfi life-fast.mfi life.imd life.scp";
    for name in names.split(' ') {
        let image = read(name);
        let mut disk = fixtures::load(&image);
        assert!(
            save_as(&disk, ImageKind::Raw).unwrap() == read("life.img"),
            "{name}"
        );
        at(39, 9).write(&mut disk, &pattern(39, 9));
        match update(&image, &disk) {
            Ok(updated) => assert_eq!(fixtures::load(&updated), disk, "{name}"),
            Err(error) => assert_eq!((name, error), ("life.scp", SaveError::Capture)),
        }
    }
    assert!(matches!(
        load(&read("life.td0"), None),
        Err(ImageError::Foreign(_))
    ));
}

proptest! {
    #![proptest_config(fixtures::seeded(150))]

    #[test]
    fn a_mangled_image_of_any_kind_is_refused_or_is_a_usable_disk(
        kind in 0..5usize,
        damage in prop::collection::vec((prop_oneof![3..64usize, 512..520usize, 688..704usize, 0..60_000usize], any::<u8>()), 1..6),
        length in prop_oneof![3 => Just(usize::MAX), 1 => 0..60_000usize],
    ) {
        static IMAGES: std::sync::LazyLock<Vec<Vec<u8>>> = std::sync::LazyLock::new(|| {
            [&writable(1)[..], &[steady_scp(&usual_cells(1, TURN))]].concat()
        });
        let mut bytes = IMAGES[kind].clone();
        damage.into_iter().for_each(|(offset, byte)| bytes[offset % IMAGES[kind].len()] = byte);
        bytes.truncate(length);
        if let Ok(Loaded { mut disk, .. }) = load(&bytes, None) {
            prop_assert_eq!(disk.validate(), Ok(()));
            prop_assert!(check_updatable(&bytes).is_err() || update(&bytes, &disk).unwrap() == bytes);
            at(0, 3).write(&mut disk, &[0x77; 512]);
            if let Ok(updated) = update(&bytes, &disk) {
                prop_assert_eq!(at(0, 3).read(&fixtures::load(&updated)), at(0, 3).read(&disk));
            }
        }
    }
}

proptest! {
    #![proptest_config(fixtures::seeded(24))]

    #[test]
    fn any_track_that_fits_goes_through_every_kind(
        size_code in 0..4u8,
        sectors in prop::collection::vec((any::<[u8; 3]>(), 0..4usize, any::<u8>(), any::<u8>()), 1..=5),
    ) {
        let listed = sectors.into_iter().map(|([track, side, number], flaw, start, step)| fixtures::Listed {
            id: [track, side, number, size_code],
            status: [[0, 0], [0x20, 0x20], [0, 0x40], [1, 1]][flaw],
            stored: (0..128usize << size_code).map(|n| start.wrapping_add(step.wrapping_mul(n as u8))).collect(),
        });
        let disk = fixtures::load(&extended(1, &[listed.collect()]));
        for kind in NEW_KINDS {
            assert_same_sectors(&fixtures::load(&save_as(&disk, kind).unwrap()), &disk);
        }
    }
}
