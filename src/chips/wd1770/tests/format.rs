//! Read Address, Read Track and Write Track.

use super::*;
use crate::disk::fixtures::{pattern, sector};

/// The CRCs of the ID 0, 0, 1, 2 and of 512 bytes of E5, worked out with Python's `binascii.crc_hqx`.
const ID_CRC: [u8; 2] = [0xCA, 0x6F];
const FILLER_CRC: [u8; 2] = [0xC4, 0x0B];

/// What a formatter sends for one sector, or with the real sync and CRC bytes, what the disk gets.
fn fields(id: [u8; 4], data: &[u8], sync: u8, crcs: [&[u8]; 2]) -> Vec<u8> {
    let opening = [[0; 12].as_slice(), &[sync; 3]].concat();
    [
        &opening,
        &[0xFE][..],
        &id,
        crcs[0],
        &[0x4E; 22],
        &opening,
        &[0xFB],
        data,
        crcs[1],
        &[0x4E; 44],
    ]
    .concat()
}

fn orders(id: [u8; 4], data: &[u8]) -> Vec<u8> {
    fields(id, data, 0xF5, [&[0xF7], &[0xF7]])
}

fn formatter(track: u8) -> Vec<u8> {
    let sectors =
        [5, 6, 7, 8, 9, 0, 1, 2, 3, 4].map(|number| orders([track, 0, number, 2], &[0xE5; 512]));
    [vec![0x4E; 32], sectors.concat()].concat()
}

#[test]
fn read_address_delivers_the_next_id_as_it_passes() {
    let mut rig = Rig::new();
    rig.now = id_end(0);
    rig.command(READ_ADDRESS);
    for (nth, expected) in (0..).zip([0, 0, 1, 2, ID_CRC[0], ID_CRC[1]]) {
        rig.assert_rises(DRQ, id_end(1) - (5 - nth) * BYTE);
        assert_eq!(rig.status(), MOTOR | DRQ | BUSY);
        assert_eq!(rig.read(Register::Data), expected);
    }
    rig.assert_falls(BUSY, id_end(1) + BYTE);
}

#[test]
fn read_address_puts_the_track_in_the_sector_register_and_reports_a_bad_crc() {
    let mut rig = Rig::with_track(vec![
        sector(33, 7).with_status(0x20, 0),
        sector(34, 8).with_status(1, 1),
    ]);
    for (id, error) in [([33, 0, 7, 2], CRC_ERROR), ([34, 0, 8, 2], 0)] {
        let (bytes, status) = rig.receive(READ_ADDRESS);
        assert_eq!((&bytes[..4], status), (&id[..], MOTOR | error));
        assert_eq!(rig.read(Register::Sector), id[0]);
    }
}

#[test]
fn read_track_delivers_everything_from_index_to_index() {
    let mut rig = Rig::with_track(vec![sector(0, 1).storing(vec![0xE5; 512])]);
    let mut expected = [
        vec![0x4E; 32],
        fields([0, 0, 1, 2], &[0xE5; 512], 0xA1, [&ID_CRC, &FILLER_CRC]),
    ]
    .concat();
    expected.resize(6250, 0x4E);
    assert_eq!(rig.clone().receive(READ_TRACK), (expected, MOTOR));
    rig.command(READ_TRACK);
    rig.assert_rises(DRQ, TURN + BYTE);
    rig.assert_falls(BUSY, 2 * TURN + BYTE);
}

#[test]
fn write_track_formats_in_one_turn_even_beyond_the_last_track() {
    let mut rig = Rig::new();
    rig.seek(41);
    assert_eq!(rig.send(WRITE_TRACK, &formatter(41)), MOTOR);
    assert_eq!(rig.now, 3 * TURN);
    for number in 0..10 {
        assert_eq!(rig.read_sector(number), (vec![0xE5; 512], MOTOR));
    }
    assert_eq!(rig.drive.disk().unwrap().cylinders(), 42);

    rig.now = 6 * TURN;
    rig.write(Register::Sector, 0);
    rig.command(READ_SECTOR);
    rig.assert_rises(DRQ, 6 * TURN + id_end(5) + 39 * BYTE);
}

#[test]
fn read_track_gives_back_what_write_track_laid_down() {
    let mut rig = Rig::new();
    let sent = [
        b"in the gap\xF6\xF6\xF6\xFC".to_vec(),
        orders([0, 0, 1, 2], &[0xE5; 512]),
    ]
    .concat();
    rig.send(WRITE_TRACK, &sent);
    let sector = fields([0, 0, 1, 2], &[0xE5; 512], 0xA1, [&ID_CRC, &FILLER_CRC]);
    let mut expected = [b"in the gap\xC2\xC2\xC2\xFC".to_vec(), sector].concat();
    expected.resize(6250, 0x4E);
    assert_eq!(rig.receive(READ_TRACK).0, expected);
    assert_eq!(rig.read_sector(2).1, MOTOR | NOT_FOUND);
}

#[test]
fn write_track_can_make_damaged_sectors() {
    let mut rig = Rig::new();
    let sent = [
        fields([0, 0, 1, 0], &[1; 128], 0xF5, [&[0xF7], &[0, 0]]),
        fields([0, 0, 2, 0], &[2; 128], 0xF5, [&[0, 0], &[0xF7]]),
        // An ordinary A1 has all its clock pulses, and opens no field.
        fields([0, 0, 3, 0], &[3; 128], 0xA1, [&[0xF7], &[0xF7]]),
    ];
    rig.send(WRITE_TRACK, &sent.concat());
    assert_eq!(rig.read_sector(1), (vec![1; 128], MOTOR | CRC_ERROR));
    assert_eq!(rig.read_sector(2).1, MOTOR | NOT_FOUND | CRC_ERROR);
    assert_eq!(rig.read_sector(3).1, MOTOR | NOT_FOUND);
}

#[test]
fn the_data_mark_must_come_within_43_bytes_of_the_id() {
    for (gap, status) in [(39, MOTOR | DELETED), (40, MOTOR | NOT_FOUND)] {
        let mut rig = Rig::new();
        let id = [0xF5, 0xF5, 0xF5, 0xFE, 0, 0, 1, 0, 0xF7];
        let sent = [
            &id[..],
            &vec![0; gap],
            &[0xF5, 0xF5, 0xF5, 0xF8],
            &[1; 128],
            &[0xF7],
        ];
        rig.send(WRITE_TRACK, &sent.concat());
        assert_eq!(rig.read_sector(1).1, status);
    }
}

#[test]
fn write_track_wants_its_first_byte_within_three_byte_times() {
    let mut rig = Rig::new();
    rig.command(WRITE_TRACK);
    rig.assert_rises(DRQ, BYTE);
    rig.assert_falls(BUSY, 4 * BYTE);
    assert_eq!(rig.status() & LOST_DATA, LOST_DATA);
    assert_eq!(rig.revision(), 0);
}

#[test]
fn an_interrupted_format_spares_the_rest_of_the_track() {
    let mut rig = Rig::new();
    rig.command(WRITE_TRACK);
    rig.now = BYTE;
    rig.write(Register::Data, 0x4E);
    rig.now = TURN + id_end(4);
    rig.command(FORCE_INTERRUPT);
    assert_eq!(rig.read_sector(4).1, MOTOR | NOT_FOUND);
    assert_eq!(rig.read_sector(5), (pattern(0, 5), MOTOR));
}
