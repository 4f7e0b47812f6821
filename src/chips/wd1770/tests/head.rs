//! The motor, the index, type I commands, Force Interrupt and reset.

use super::*;

#[test]
fn spin_up_takes_six_index_pulses() {
    let mut rig = Rig::new();
    rig.now = 50 * MS;
    rig.command(0x00);
    assert_eq!(rig.status_at(6 * TURN - 1), MOTOR | TRACK_0 | BUSY);
    assert_eq!(rig.status_at(6 * TURN), MOTOR | SPUN_UP | TRACK_0 | INDEX);
}

#[test]
fn a_running_motor_needs_no_spin_up_but_busy_still_shows() {
    let mut rig = Rig::new();
    rig.run(RESTORE, |_| {});
    let start = rig.now;
    rig.command(0x00);
    assert_eq!(rig.status() & BUSY, BUSY);
    rig.assert_falls(BUSY, start + START);
}

#[test]
fn the_motor_stops_after_nine_idle_turns_and_the_drive_goes_quiet() {
    let mut rig = Rig::protected();
    rig.run(RESTORE, |_| {});
    assert_eq!(
        rig.status_at(9 * TURN - 1),
        MOTOR | WRITE_PROTECT | SPUN_UP | TRACK_0
    );
    assert_eq!(rig.status_at(9 * TURN), 0);
    assert_eq!(rig.steady_until(), u64::MAX);
}

#[test]
fn the_index_bit_shows_for_two_milliseconds_a_turn() {
    let mut rig = Rig::new();
    rig.run(RESTORE, |_| {});
    for turn in 1..3 {
        rig.assert_rises(INDEX, turn * TURN);
        rig.assert_falls(INDEX, turn * TURN + 2 * MS);
    }
}

#[test]
fn an_empty_drive_waits_for_years_until_it_gets_a_disk() {
    let mut rig = Rig::empty();
    rig.command(0x80);
    let years = 1_000_000_000 * TURN;
    assert_eq!(rig.status_at(years), MOTOR | BUSY);
    rig.drive = Rig::new().drive;
    rig.assert_rises(DRQ, years + 6 * TURN + id_end(1) + 39 * BYTE);
}

#[test]
fn each_rate_times_its_steps() {
    for (rate, millis) in [(0, 6), (1, 12), (2, 20), (3, 30)] {
        let mut rig = Rig::new();
        rig.write(Register::Data, 5);
        rig.command(SEEK | rate);
        rig.assert_falls(BUSY, START + 5 * millis * MS);
        assert_eq!((rig.drive.cylinder(), rig.read(Register::Track)), (5, 5));
    }
}

#[test]
fn restore_goes_by_the_sensor_and_not_the_register() {
    let mut rig = Rig::new();
    rig.seek(7);
    rig.write(Register::Track, 2);
    let start = rig.now;
    rig.command(RESTORE);
    rig.assert_falls(BUSY, start + START + 7 * 6 * MS);
    assert_eq!((rig.drive.cylinder(), rig.read(Register::Track)), (0, 0));
}

#[test]
fn restore_gives_up_after_255_steps() {
    for (flag, error) in [(0, 0), (VERIFY, NOT_FOUND)] {
        let mut rig = Rig {
            selected: false,
            ..Rig::new()
        };
        rig.command(RESTORE | flag);
        rig.assert_falls(BUSY, START + 255 * 6 * MS);
        assert_eq!(rig.status(), MOTOR | SPUN_UP | error);
    }
}

#[test]
fn steps_keep_their_direction_and_count_only_if_asked() {
    let mut rig = Rig::new();
    let steps = [
        (0x58, 1, 1),
        (0x38, 2, 2),
        (0x28, 3, 2),
        (0x68, 2, 2),
        (0x38, 1, 1),
        (0x78, 0, 0),
        (0x78, 0, 0),
    ];
    for (command, cylinder, track) in steps {
        rig.run(command, |_| {});
        assert_eq!(
            (rig.drive.cylinder(), rig.read(Register::Track)),
            (cylinder, track),
            "{command:02X}"
        );
    }
}

#[test]
fn verify_settles_for_30_ms_and_ends_at_the_next_id() {
    let mut rig = Rig::new();
    rig.command(RESTORE | VERIFY);
    // 30 ms is 937 bytes, between the second ID and the third.
    rig.assert_falls(BUSY, id_end(2));
    assert_eq!(rig.status(), MOTOR | SPUN_UP | TRACK_0);
}

#[test]
fn verify_on_the_wrong_track_fails_at_the_fifth_index() {
    let mut rig = Rig::new();
    rig.write(Register::Track, 9);
    rig.write(Register::Data, 10);
    rig.command(SEEK | VERIFY);
    rig.assert_rises(NOT_FOUND, 5 * TURN);
    assert_eq!(rig.status() & BUSY, 0);
}

#[test]
fn a_blank_disk_fails_its_verify_from_a_standstill_before_the_rom_gives_up_at_2400_ms() {
    let mut rig = Rig::with_track(vec![]);
    assert_eq!(rig.run(0x05, |_| {}) & NOT_FOUND, NOT_FOUND);
    assert_eq!(rig.now, 2200 * MS);
}

#[test]
fn other_commands_are_ignored_while_busy() {
    let mut rig = Rig::new();
    rig.write(Register::Data, 5);
    rig.command(SEEK);
    rig.now = 10 * MS;
    rig.command(RESTORE);
    rig.assert_falls(BUSY, START + 30 * MS);
    assert_eq!(rig.drive.cylinder(), 5);
}

#[test]
fn a_restore_replaces_a_verify_that_is_stuck_on_an_empty_drive() {
    let mut rig = Rig::new();
    rig.seek(2);
    let loaded = std::mem::take(&mut rig.drive);
    rig.command(RESTORE | VERIFY);
    assert_eq!(rig.status_at(4 * TURN) & BUSY, BUSY);
    rig.drive = loaded;
    assert_eq!(rig.run(RESTORE | VERIFY, |_| {}), MOTOR | SPUN_UP | TRACK_0);
}

#[test]
fn every_force_interrupt_aborts_a_seek_and_leaves_the_chip_usable() {
    for conditions in 0..16 {
        let mut rig = Rig::new();
        rig.write(Register::Data, 30);
        rig.command(SEEK);
        rig.now = 15 * MS;
        rig.command(FORCE_INTERRUPT | conditions);
        assert_eq!(rig.status(), MOTOR | SPUN_UP);
        assert_eq!(rig.status_at(TURN + 10 * MS), MOTOR | SPUN_UP);
        assert_eq!((rig.drive.cylinder(), rig.read(Register::Track)), (3, 3));
        rig.seek(8);
        assert_eq!(rig.read_sector(4), (fixtures::pattern(8, 4), MOTOR));
    }
}

#[test]
fn force_interrupt_keeps_the_status_of_the_command_it_ends() {
    let mut rig = Rig::new();
    rig.command(READ_SECTOR);
    rig.now = id_end(1) + 100 * BYTE;
    rig.command(FORCE_INTERRUPT);
    assert_eq!(rig.status(), MOTOR | LOST_DATA | DRQ);
}

#[test]
fn index_pulses_show_after_an_idle_force_interrupt() {
    let mut rig = Rig::new();
    rig.read_sector(0);
    assert_eq!(rig.status_at(TURN), MOTOR);
    rig.command(FORCE_INTERRUPT);
    assert_eq!(rig.status(), MOTOR | SPUN_UP | TRACK_0 | INDEX);
    rig.assert_falls(INDEX, TURN + 2 * MS);
    rig.assert_rises(INDEX, 2 * TURN);
}

#[test]
fn the_index_bit_is_gone_by_the_time_a_transfer_shows_busy() {
    let mut rig = Rig::new();
    rig.run(RESTORE, |_| {});
    assert_eq!(rig.status_at(TURN) & INDEX, INDEX);
    rig.command(WRITE_SECTOR);
    assert_eq!(rig.status(), MOTOR | BUSY);
}

#[test]
fn reset_stops_the_motor_and_keeps_the_track_register() {
    let mut rig = Rig::new();
    rig.seek(4);
    rig.write(Register::Sector, 7);
    rig.command(READ_SECTOR);
    rig.chip.reset();
    assert_eq!(rig.status_at(10 * TURN), 0);
    assert_eq!(
        [
            rig.read(Register::Track),
            rig.read(Register::Sector),
            rig.drive.cylinder()
        ],
        [4, 1, 4]
    );
}
