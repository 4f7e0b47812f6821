//! Read Sector and Write Sector on a sound disk.

use super::*;
use crate::disk::fixtures::pattern;

#[test]
fn a_byte_comes_every_128_t_states_whatever_gap_the_image_declares() {
    for gap in [0, 0x17, 0x2A, 0x4E, 0xFF] {
        let mut rig = Rig::with_image(&fixtures::extended_with_gap(
            1,
            &fixtures::usual_tracks(1),
            gap,
        ));
        rig.write(Register::Sector, 0);
        rig.command(READ_SECTOR);
        for (nth, expected) in (1..).zip(pattern(0, 0)) {
            rig.assert_rises(DRQ, id_end(0) + (38 + nth) * BYTE);
            assert_eq!(rig.read(Register::Data), expected);
        }
        rig.assert_falls(BUSY, id_end(0) + (38 + 512 + 2) * BYTE);
        assert_eq!(rig.read_sector(9), (pattern(0, 9), MOTOR));
        assert!(rig.now < TURN, "the last sector is on the same turn");
    }
}

#[test]
fn a_sector_whose_id_has_begun_must_come_round_again() {
    let id_start = id_end(1) - 10 * BYTE;
    for (late, turns) in [(0, 0), (1, 1)] {
        let mut rig = Rig::new();
        rig.now = id_start - BYTE + late;
        rig.command(READ_SECTOR);
        rig.assert_rises(DRQ, turns * TURN + id_end(1) + 39 * BYTE);
    }
}

#[test]
fn the_settle_flag_adds_30_ms() {
    for (late, turns) in [(0, 0), (1, 1)] {
        let mut rig = Rig::new();
        rig.write(Register::Sector, 5);
        rig.now = id_end(5) - 11 * BYTE - 30 * MS + late;
        rig.command(READ_SECTOR | 0x04);
        rig.assert_rises(DRQ, turns * TURN + id_end(5) + 39 * BYTE);
    }
}

#[test]
fn an_unread_byte_is_lost_when_the_next_is_complete_and_the_read_goes_on() {
    let mut rig = Rig::new();
    rig.command(READ_SECTOR);
    rig.assert_rises(LOST_DATA, id_end(1) + 40 * BYTE);
    assert!(rig.chip.lost_data());
    assert_eq!(rig.read(Register::Data), pattern(0, 1)[1]);
    rig.assert_falls(BUSY, id_end(1) + 552 * BYTE);
}

#[test]
fn a_missing_sector_is_given_up_at_the_fifth_index() {
    let mut rig = Rig::new();
    rig.write(Register::Sector, 10);
    rig.command(READ_SECTOR);
    assert_eq!(rig.status_at(5 * TURN - 1), MOTOR | BUSY);
    assert_eq!(rig.status_at(5 * TURN), MOTOR | NOT_FOUND);
}

#[test]
fn the_track_register_must_match_the_id() {
    let mut rig = Rig::new();
    rig.write(Register::Track, 1);
    assert_eq!(rig.read_sector(0), (vec![], MOTOR | NOT_FOUND));
}

#[test]
fn multiple_sectors_run_on_until_one_is_not_found() {
    let mut rig = Rig::new();
    rig.write(Register::Sector, 8);
    assert_eq!(
        rig.send(WRITE_SECTOR | MULTIPLE, &[0x11; 1024]),
        MOTOR | NOT_FOUND
    );
    rig.write(Register::Sector, 7);
    let expected = [pattern(0, 7), vec![0x11; 1024]].concat();
    assert_eq!(
        rig.receive(READ_SECTOR | MULTIPLE),
        (expected, MOTOR | NOT_FOUND)
    );
    assert_eq!(rig.read(Register::Sector), 10);
}

#[test]
fn a_write_asks_for_each_byte_as_the_last_one_starts() {
    let mut rig = Rig::new();
    rig.command(WRITE_SECTOR);
    rig.assert_rises(DRQ, id_end(1) + 2 * BYTE);
    rig.write(Register::Data, 0x5A);
    for nth in 0..511 {
        rig.assert_rises(DRQ, id_end(1) + (38 + nth) * BYTE);
        rig.write(Register::Data, 0x5A);
    }
    // The CRC, and 24 µs more.
    rig.assert_falls(BUSY, id_end(1) + (38 + 512 + 2) * BYTE + 96);
    assert_eq!(rig.status(), MOTOR);
    assert_eq!(rig.read_sector(1), (vec![0x5A; 512], MOTOR));
    assert_eq!(rig.read_sector(2), (pattern(0, 2), MOTOR));
    assert_eq!(rig.revision(), 1);
}

#[test]
fn a_write_whose_first_byte_is_nine_bytes_late_leaves_the_disk_alone() {
    for (late, expected) in [(0, MOTOR | BUSY), (1, MOTOR | LOST_DATA)] {
        let mut rig = Rig::new();
        rig.command(WRITE_SECTOR);
        rig.now = id_end(1) + 11 * BYTE - 1 + late;
        rig.write(Register::Data, 0);
        assert_eq!(rig.status_at(id_end(1) + 12 * BYTE), expected);
        assert_eq!(rig.revision(), 0);
    }
}

#[test]
fn a_later_byte_that_misses_its_time_is_written_as_zero() {
    for (late, second, status) in [(0, 0x22, 0), (1, 0x00, LOST_DATA)] {
        let mut rig = Rig::new();
        rig.command(WRITE_SECTOR);
        rig.now = id_end(1) + 2 * BYTE;
        rig.write(Register::Data, 0x11);
        rig.now = id_end(1) + 39 * BYTE - 1 + late;
        rig.write(Register::Data, 0x22);
        assert_eq!(rig.status() & LOST_DATA, status);
        rig.now = TURN;
        assert_eq!(rig.read_sector(1).0[..2], [0x11, second]);
    }
}

/// Writes a sector as the original ROM does: a poll every 38 T, the byte 34 T after the poll that
/// saw the request, and `each` T in all until the next poll, with 9 more after byte 256.
fn write_in_a_loop(each: u64, phase: u64) -> u8 {
    let mut rig = Rig::new();
    rig.now = phase;
    rig.command(WRITE_SECTOR);
    let mut sent = 0;
    while rig.status() & BUSY != 0 {
        if rig.status() & DRQ == 0 {
            rig.now += 38;
            continue;
        }
        rig.now += 34;
        rig.write(Register::Data, 0xC3);
        sent += 1;
        rig.now += each - 34 + if sent == 256 { 9 } else { 0 };
    }
    rig.status()
}

#[test]
fn a_write_loop_of_124_t_states_keeps_up_and_one_of_129_does_not() {
    for phase in 0..38 {
        assert_eq!(write_in_a_loop(124, phase), MOTOR);
        assert_eq!(write_in_a_loop(129, phase) & LOST_DATA, LOST_DATA);
    }
}

#[test]
fn a_protected_disk_refuses_both_kinds_of_write() {
    let mut rig = Rig::protected();
    for command in [WRITE_SECTOR, WRITE_TRACK] {
        assert_eq!(rig.send(command, &[]), MOTOR | WRITE_PROTECT);
    }
    assert_eq!(rig.read_sector(1), (pattern(0, 1), MOTOR));
    assert_eq!(rig.revision(), 0);
}

#[test]
fn a_deleted_mark_is_written_and_reported() {
    let mut rig = Rig::new();
    assert_eq!(rig.send(WRITE_SECTOR | 0x01, &[7; 512]), MOTOR);
    assert_eq!(rig.read_sector(1), (vec![7; 512], MOTOR | DELETED));
    rig.write_sector(1, &[8; 512]);
    assert_eq!(rig.read_sector(1), (vec![8; 512], MOTOR));
}

fn in_mid_write() -> Rig {
    let mut rig = Rig::new();
    rig.command(WRITE_SECTOR);
    rig.now = id_end(1) + 2 * BYTE;
    rig.write(Register::Data, 0xAA);
    rig.status_at(id_end(1) + 38 * BYTE);
    rig
}

#[test]
fn an_interrupted_write_leaves_a_bad_crc() {
    let mut rig = in_mid_write();
    rig.command(FORCE_INTERRUPT);
    let expected = [&[0xAA], &pattern(0, 1)[1..]].concat();
    assert_eq!(rig.read_sector(1), (expected, MOTOR | CRC_ERROR));
}

#[test]
fn a_disk_put_in_during_a_write_is_not_written() {
    let mut rig = in_mid_write();
    rig.drive.insert(Rig::new().drive.eject().unwrap(), false);
    assert_eq!(rig.status_at(TURN) & BUSY, 0);
    assert_eq!(rig.revision(), 0);
}

#[test]
fn only_a_two_sided_disk_heeds_the_side_and_no_id_is_compared_with_it() {
    let sides = [vec![fixtures::sector(0, 1)], vec![fixtures::sector(0, 11)]];
    let mut rig = Rig {
        side: 1,
        ..Rig::with_image(&fixtures::extended(2, &sides))
    };
    assert_eq!(rig.read_sector(11), (pattern(0, 11), MOTOR));
    assert_eq!(rig.read_sector(1).1, MOTOR | NOT_FOUND);

    let mut rig = Rig {
        side: 1,
        ..Rig::new()
    };
    assert_eq!(rig.read_sector(1), (pattern(0, 1), MOTOR));
}
