//! What the controller makes of damaged and copy-protected tracks.

use super::*;
use crate::disk::fixtures::{pattern, sector};

fn read_only_sector(sector: Listed) -> (Vec<u8>, u8) {
    Rig::with_track(vec![sector]).read_sector(1)
}

#[test]
fn an_images_status_bytes_become_the_wd1770s() {
    let data = pattern(0, 1);
    let cases: [(u8, u8, &[u8], u8); 7] = [
        (0x80, 0x00, &data, 0),
        (0x20, 0x20, &data, CRC_ERROR),
        (0x00, 0x20, &data, CRC_ERROR),
        (0x20, 0x00, &[], NOT_FOUND | CRC_ERROR),
        (0x00, 0x40, &data, DELETED),
        (0x01, 0x01, &[], NOT_FOUND),
        (0x04, 0x00, &data, 0),
    ];
    for (st1, st2, bytes, status) in cases {
        let read = read_only_sector(sector(0, 1).with_status(st1, st2));
        assert_eq!(
            read,
            (bytes.to_vec(), MOTOR | status),
            "{st1:02X} {st2:02X}"
        );
    }
}

#[test]
fn a_good_id_clears_the_error_of_a_bad_one_before_it() {
    let mut rig = Rig::with_track(vec![sector(0, 1).with_status(0x20, 0), sector(0, 1)]);
    assert_eq!(rig.read_sector(1), (pattern(0, 1), MOTOR));
}

#[test]
fn a_bad_crc_ends_a_multiple_read() {
    let mut rig = Rig::with_track(vec![sector(0, 1).with_status(0x20, 0x20), sector(0, 2)]);
    assert_eq!(
        rig.receive(READ_SECTOR | MULTIPLE),
        (pattern(0, 1), MOTOR | CRC_ERROR)
    );
}

#[test]
fn writing_mends_bad_missing_weak_and_short_data() {
    let damaged = [
        sector(0, 1).with_status(0x20, 0x20),
        sector(0, 1).with_status(1, 1).storing(vec![]),
        sector(0, 1)
            .with_status(0x20, 0x20)
            .storing([[1; 512], [2; 512]].concat()),
        sector(0, 1).storing(vec![1; 100]),
    ];
    for sector in damaged {
        let mut rig = Rig::with_track(vec![sector]);
        assert_eq!(rig.write_sector(1, &[9; 512]), MOTOR);
        for _ in 0..2 {
            assert_eq!(rig.read_sector(1), (vec![9; 512], MOTOR));
        }
    }
}

#[test]
fn repeated_ids_are_met_in_turn() {
    let twin = |fill| sector(0, 0xF3).storing(vec![fill; 512]);
    let mut rig = Rig::with_track(vec![twin(1), twin(2)]);
    assert_eq!([(); 3].map(|()| rig.read_sector(0xF3).0[0]), [1, 2, 1]);
}

#[test]
fn each_weak_sector_gives_its_readings_in_turn() {
    let weak = |number| {
        sector(0, number)
            .with_status(0x20, 0x20)
            .storing([[1; 512], [2; 512]].concat())
    };
    let mut rig = Rig::with_track(vec![weak(1), weak(2)]);
    let readings = [1, 2, 1, 2, 1].map(|number| rig.read_sector(number).0[511]);
    assert_eq!(readings, [1, 1, 2, 2, 1]);
    assert_eq!(rig.revision(), 0);
}

#[test]
fn a_short_sector_is_padded_and_fails_its_crc() {
    let (bytes, status) = read_only_sector(sector(0, 1).storing(vec![1; 100]));
    assert_eq!(
        (bytes.len(), &bytes[..100], status),
        (512, &[1; 100][..], MOTOR | CRC_ERROR)
    );
}

#[test]
fn bytes_stored_after_the_data_show_only_to_read_track() {
    let stored = [&[1; 512][..], b"..hidden in the gap"].concat();
    let mut rig = Rig::with_track(vec![sector(0, 1).storing(stored.clone())]);
    assert_eq!(rig.read_sector(1), (vec![1; 512], MOTOR));
    assert!(rig.receive(READ_TRACK).0[32 + 60..].starts_with(&stored));
}

#[test]
fn only_the_low_two_bits_of_the_size_count() {
    for (code, length) in [(0, 128), (1, 256), (2, 512), (3, 1024), (5, 256)] {
        let sector = sector(0, 1).with_size_code(code).storing(vec![3; length]);
        assert_eq!(read_only_sector(sector), (vec![3; length], MOTOR));
    }
    let huge = sector(0, 1).with_size_code(6).storing(vec![3; 6144]);
    assert_eq!(read_only_sector(huge), (vec![3; 512], MOTOR | CRC_ERROR));
}

#[test]
fn every_sector_of_an_overfull_track_can_be_read() {
    let mut rig = Rig::with_track((0..40).map(|number| sector(0, number)).collect());
    for number in 0..40 {
        assert_eq!(rig.read_sector(number), (pattern(0, number), MOTOR));
    }
}

#[test]
fn an_unformatted_track_has_index_pulses_and_no_ids() {
    let mut rig = Rig::with_image(&fixtures::extended(1, &[vec![], fixtures::usual_track(1)]));
    assert_eq!(rig.receive(READ_ADDRESS), (vec![], MOTOR | NOT_FOUND));
    assert_eq!(rig.now, 5 * TURN);
    rig.seek(60);
    assert_eq!(rig.read_sector(0).1, MOTOR | NOT_FOUND);
}
