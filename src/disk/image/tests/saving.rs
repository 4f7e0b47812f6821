use super::*;
use crate::disk::Track;

#[test]
fn a_new_image_has_the_usual_layout() {
    let image = save(&Format::Single40.blank_disk());
    assert_eq!(image.len(), 215_296);
    assert!(image.starts_with(b"EXTENDED CPC DSK File\r\nDisk-Info\r\neinstein\0"));
    assert_eq!(image[0x30..0x35], [40, 1, 0, 0, 0x15]);
    let last = &image[256 + 39 * BLOCK..];
    assert_eq!(
        last[..0x18],
        *b"Track-Info\r\n\0\0\0\0\x27\0\x01\x02\x02\x0A\x2C\xE5"
    );
}

#[test]
fn a_write_changes_nothing_else_in_the_file() {
    let mut tracks = usual_tracks(3);
    tracks[1][4] = sector(1, 4).with_status(0xA0, 0x20);
    tracks[1][5] = sector(1, 5).with_status(0x20, 0x20);
    for mut image in [
        fixtures::extended_with_gap(1, &tracks, 0x4E),
        standard(1, &tracks),
    ] {
        image[0x17..0x22].copy_from_slice(b"EDIP COPY \r");
        image[0xF0..0xF4].copy_from_slice(b"XTAL");
        image[256 + BLOCK + 0xF0] = b'!';
        image.extend(b"trailing data");
        let mut disk = fixtures::load(&image);
        at(1, 4).write(&mut disk, &[0x77; 512]);

        let mut expected = image.clone();
        expected[256 + BLOCK + 256 + 4 * 512..][..512].fill(0x77);
        expected[256 + BLOCK + 0x18 + 4 * 8 + 4..][..2].copy_from_slice(&[0x80, 0]);
        assert!(update(&image, &disk).unwrap() == expected);
    }
}

#[test]
fn a_truncated_image_keeps_its_fragment_until_a_missing_track_is_formatted() {
    let whole = extended(1, &usual_tracks(4));
    let cut = &whole[..256 + 2 * BLOCK + 1000];
    let mut disk = fixtures::load(cut);
    at(0, 0).write(&mut disk, &[1; 512]);
    assert!(update(cut, &disk).unwrap()[1024..] == cut[1024..]);

    format_track(&mut disk, 3, usual_track(3));
    let loaded = load(&update(cut, &disk).unwrap(), None).unwrap();
    assert_eq!((loaded.disk, loaded.warnings), (disk, vec![]));
}

#[test]
fn a_standard_image_becomes_extended_only_when_it_must() {
    let image = standard(1, &usual_tracks(2));
    for (sectors, kind) in [(9, ImageKind::Standard), (11, ImageKind::Extended)] {
        let mut disk = fixtures::load(&image);
        format_track(
            &mut disk,
            1,
            (0..sectors).map(|number| sector(1, number)).collect(),
        );
        let loaded = load(&update(&image, &disk).unwrap(), None).unwrap();
        assert_eq!((loaded.kind, &loaded.creator[..]), (kind, &b"A test"[..]));
        assert_eq!(at(0, 9).read(&loaded.disk), Some(pattern(0, 9)));
        assert_eq!(
            loaded.disk.track(1, 0).sectors().len(),
            usize::from(sectors)
        );
    }
}

#[test]
fn a_list_of_offsets_follows_a_reformatted_track() {
    let list = |second: &[u8]| [&b"Offset-Info\r\n\0\0LL11"[..], second, b"LL33 and more"].concat();
    let tracks = [1, 2, 3].map(|number| vec![sector(0, number)]);
    let image = [extended(1, &tracks), list(b"LL22")].concat();
    let mut disk = fixtures::load(&image);
    format_track(&mut disk, 1, vec![sector(1, 0), sector(1, 1)]);
    let words = [6250u16, 44, 44 + 618].map(u16::to_le_bytes).concat();
    assert!(update(&image, &disk).unwrap().ends_with(&list(&words)));
}

#[test]
fn simple_kinds_of_image_refuse_what_they_would_lose() {
    let mut tracks = usual_tracks(40);
    tracks[7][0] = sector(7, 0)
        .with_status(0x20, 0x20)
        .storing([[1; 512], [2; 512]].concat());
    let mut disk = fixtures::load(&extended(1, &tracks));
    for kind in [ImageKind::Standard, ImageKind::Raw] {
        assert_eq!(
            save_as(&disk, kind),
            Err(Unrepresentable {
                kind,
                cylinder: 7,
                side: 0
            })
        );
    }
    *disk.track_mut(7, 0) = Track::default();
    assert_eq!(
        fixtures::load(&save_as(&disk, ImageKind::Standard).unwrap()),
        disk
    );
    assert!(save_as(&disk, ImageKind::Raw).is_err());
}

proptest! {
    #![proptest_config(fixtures::seeded(64))]

    #[test]
    fn any_dsk_survives_load_and_save(tracks in fixtures::odd_tracks(), sides in 1..=2u8, gap: u8) {
        let image = fixtures::extended_with_gap(sides, &tracks, gap);
        let disk = fixtures::load(&image);
        prop_assert_eq!(disk.validate(), Ok(()));
        prop_assert!(update(&image, &disk).unwrap() == image);
        prop_assert!(fixtures::load(&save(&disk)) == disk);
    }

    #[test]
    fn a_written_sector_reads_back_and_its_neighbours_stay(tracks in fixtures::odd_tracks(), nth in 0..34usize) {
        let image = extended(1, &tracks);
        let mut disk = fixtures::load(&image);
        let sectors = &mut disk.track_mut(1, 0).sectors;
        if let Some(sector) = sectors.get_mut(nth).filter(|sector| sector.id_crc_ok) {
            sector.write(&vec![0x77; sector.id.data_length()], false);
        }
        let reloaded = fixtures::load(&update(&image, &disk).unwrap());
        for ((.., written), (.., read)) in disk.tracks().zip(reloaded.tracks()) {
            let data = |track: &Track| track.sectors().iter().map(|sector| sector.data.clone()).collect::<Vec<_>>();
            prop_assert!(data(written) == data(read));
        }
    }
}
