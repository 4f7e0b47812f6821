use super::*;

/// x16, eight bits, no parity, two stop bits.
const MODE_8N2: u8 = 0xCE;
const RUN: u8 = 0x27;
const RUN_WITHOUT_RTS: u8 = 0x15;
const RECEIVE_ONLY: u8 = RUN & !TRANSMIT_ENABLE;
/// 9615 baud at x16.
const CLOCK: TStates = TStates(26);
const CHARACTER: u64 = 11 * 16 * CLOCK.0;

fn chip_with(control: &[u8]) -> I8251 {
    let mut chip = I8251::default();
    chip.set_clocks(TStates::ZERO, Some(CLOCK), Some(CLOCK));
    chip.set_attached(TStates::ZERO, true);
    for &byte in control {
        chip.write_control(TStates::ZERO, byte);
    }
    chip
}

fn sent_by(chip: &mut I8251, now: u64) -> Vec<u8> {
    chip.catch_up(TStates(now));
    chip.take_sent()
}

fn has_byte(chip: &mut I8251, now: u64) -> bool {
    chip.read_status(TStates(now)) & RECEIVER_READY != 0
}

#[test]
fn with_nothing_attached_a_byte_waits_in_the_buffer() {
    let mut chip = chip_with(&[MODE_8N2, RUN]);
    chip.set_attached(TStates::ZERO, false);
    assert_eq!(chip.read_status(TStates::ZERO), 0x05);
    chip.write_data(TStates::ZERO, b'A');
    assert_eq!(chip.read_status(TStates(9 * CHARACTER)), 0x04);
    chip.set_attached(TStates(9 * CHARACTER), true);
    assert_eq!(sent_by(&mut chip, 10 * CHARACTER), b"A");
}

#[test]
fn two_bytes_go_back_to_back() {
    let mut chip = chip_with(&[MODE_8N2, RUN]);
    chip.write_data(TStates::ZERO, b'A');
    chip.write_data(TStates(10), b'B');
    assert_eq!(chip.steady_until(), TStates(CHARACTER));
    let times = [CHARACTER - 1, CHARACTER, 2 * CHARACTER - 1, 2 * CHARACTER];
    assert_eq!(
        times.map(|now| chip.read_status(TStates(now))),
        [0x80, 0x81, 0x81, 0x85]
    );
    assert_eq!(chip.take_sent(), b"AB");
    assert_eq!(chip.steady_until(), TStates::NEVER);
}

/// A is on the line and B in the buffer.
fn disabled_while_sending() -> I8251 {
    let mut chip = chip_with(&[MODE_8N2, RUN]);
    chip.write_data(TStates::ZERO, b'A');
    chip.write_data(TStates(10), b'B');
    chip.write_control(TStates(20), RECEIVE_ONLY);
    chip
}

#[test]
fn what_was_written_before_the_transmitter_was_disabled_is_sent() {
    let mut chip = disabled_while_sending();
    chip.write_control(TStates(30), RECEIVE_ONLY);
    assert_eq!(sent_by(&mut chip, 2 * CHARACTER - 1), b"A");
    assert_eq!(sent_by(&mut chip, 2 * CHARACTER), b"B");
    assert_eq!(chip.peek_status(), 0x85);
}

#[test]
fn what_is_written_afterwards_waits_until_it_is_enabled() {
    for (written_at, before) in [(CHARACTER - 1, &b"A"[..]), (CHARACTER, b"AB")] {
        let mut chip = disabled_while_sending();
        chip.write_data(TStates(written_at), b'C');
        chip.write_control(TStates(written_at), RECEIVE_ONLY);
        assert_eq!(sent_by(&mut chip, 9 * CHARACTER), before);
        chip.write_control(TStates(9 * CHARACTER), RUN);
        assert_eq!(sent_by(&mut chip, 10 * CHARACTER), b"C");
    }
}

#[test]
fn a_byte_that_never_had_cts_is_held_by_a_disabled_transmitter() {
    let mut chip = chip_with(&[MODE_8N2, RUN]);
    chip.set_attached(TStates::ZERO, false);
    chip.write_data(TStates::ZERO, b'A');
    chip.write_control(TStates(10), RECEIVE_ONLY);
    chip.set_attached(TStates(20), true);
    assert_eq!(sent_by(&mut chip, 9 * CHARACTER), b"");
}

#[test]
fn the_mode_sets_the_length_of_a_character() {
    let x1_7e1 = (0x79, 10, 0x7F);
    let x64_5n_one_and_a_half = (0x83, 480, 0x1F);
    for (mode, clocks, byte) in [x1_7e1, x64_5n_one_and_a_half] {
        let mut chip = chip_with(&[mode, RUN]);
        chip.write_data(TStates::ZERO, 0xFF);
        assert_eq!(sent_by(&mut chip, clocks * CLOCK.0 - 1), b"");
        assert_eq!(sent_by(&mut chip, clocks * CLOCK.0), [byte]);
    }
}

#[test]
fn a_stopped_clock_holds_a_character_where_it_is() {
    let mut chip = chip_with(&[MODE_8N2, RUN]);
    chip.write_data(TStates::ZERO, b'A');
    chip.set_clocks(TStates(CHARACTER / 2), None, None);
    chip.set_clocks(TStates(5 * CHARACTER), Some(CLOCK * 2), None);
    assert_eq!(sent_by(&mut chip, 6 * CHARACTER - 1), b"");
    assert_eq!(sent_by(&mut chip, 6 * CHARACTER), b"A");
}

#[test]
fn three_zeros_and_a_reset_reach_a_known_state_from_any() {
    for before in [&[][..], &[MODE_8N2], &[0x00], &[0x80]] {
        let mut chip = chip_with(&[before, &[0, 0, 0, INTERNAL_RESET, MODE_8N2, RUN]].concat());
        chip.write_data(TStates::ZERO, b'A');
        assert_eq!(chip.steady_until(), TStates(CHARACTER));
    }
}

#[test]
fn bytes_wait_for_the_receiver_but_not_for_rts_and_then_arrive_at_the_baud_rate() {
    let mut chip = chip_with(&[MODE_8N2, RUN & !RECEIVE_ENABLE]);
    chip.receive(TStates::ZERO, b"AB");
    let start = 50 * CHARACTER;
    assert!(!has_byte(&mut chip, start));
    chip.write_control(TStates(start), RUN_WITHOUT_RTS);
    for (n, byte) in [(1, b'A'), (2, b'B')] {
        let due = start + n * CHARACTER;
        assert!(!has_byte(&mut chip, due - 1));
        assert!(has_byte(&mut chip, due));
        assert_eq!(chip.read_data(TStates(due + 100)), byte);
    }
    assert_eq!(chip.queued(), 0);
}

#[test]
fn neither_a_slow_reader_nor_a_reset_loses_a_byte() {
    let mut chip = chip_with(&[MODE_8N2, RUN]);
    chip.receive(TStates::ZERO, b"ABCD");
    for byte in [INTERNAL_RESET, MODE_8N2, RUN] {
        chip.write_control(TStates(10 * CHARACTER), byte);
    }
    let read = [20, 30, 40, 50].map(|n| chip.read_data(TStates(n * CHARACTER)));
    assert_eq!(&read, b"ABCD");
}

#[test]
fn catching_up_often_changes_nothing() {
    let mut lazy = chip_with(&[MODE_8N2, RUN]);
    lazy.receive(TStates::ZERO, b"ABCD");
    lazy.write_data(TStates::ZERO, 1);
    lazy.write_data(TStates::ZERO, 2);
    let mut eager = lazy.clone();
    for now in (0..=5 * CHARACTER).step_by(11) {
        sent_by(&mut eager, now);
    }
    lazy.catch_up(TStates(5 * CHARACTER));
    assert_eq!(lazy, eager);
}
