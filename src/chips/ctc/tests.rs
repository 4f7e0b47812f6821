use super::*;

const TRIGGERS: Triggers = {
    let clock = Trigger::Clock(TStates(2));
    [clock, clock, clock, Trigger::Cascade]
};

fn program(ctc: &mut Ctc, now: u64, channel: usize, bytes: &[u8]) {
    for &byte in bytes {
        ctc.write(TStates(now), channel, byte, &TRIGGERS);
    }
}

fn programmed(channel: usize, bytes: &[u8]) -> Ctc {
    let mut ctc = Ctc::default();
    program(&mut ctc, 0, channel, bytes);
    ctc
}

fn count(ctc: &mut Ctc, now: u64, channel: usize) -> u8 {
    ctc.read(TStates(now), channel, &TRIGGERS)
}

fn assert_interrupts_at(ctc: &mut Ctc, channel: usize, time: u64) {
    assert_eq!(ctc.next_event(&TRIGGERS), TStates(time));
    ctc.catch_up(TStates(time - 1), &TRIGGERS);
    assert!(!ctc.interrupt(channel).requested, "early");
    ctc.catch_up(TStates(time), &TRIGGERS);
    assert!(ctc.interrupt(channel).requested, "late");
    ctc.interrupt_mut(channel).acknowledge();
}

#[test]
fn a_timer_interrupts_every_prescaler_times_constant() {
    for (control, constant, period) in [(0x87, 10, 160), (0xA7, 10, 2560), (0x87, 0, 4096)] {
        let mut ctc = programmed(1, &[control, constant]);
        assert_interrupts_at(&mut ctc, 1, period);
        assert_interrupts_at(&mut ctc, 1, 2 * period);
    }
}

#[test]
fn a_read_gives_the_live_count() {
    let mut ctc = programmed(0, &[0x07, 3]);
    assert_eq!(
        [15, 16, 47, 48].map(|now| count(&mut ctc, now, 0)),
        [3, 2, 1, 3]
    );
}

#[test]
fn a_counter_counts_its_clock() {
    let ctc = programmed(0, &[0x5D, 13]);
    assert_eq!(ctc.zero_counts(0, &TRIGGERS).unwrap().period, TStates(26));
}

#[test]
fn the_cascade_of_the_mos_clock_takes_a_second() {
    let mut ctc = programmed(2, &[0x3F, 125]);
    program(&mut ctc, 0, 3, &[0xDF, 125]);
    // Channel 2 waits 2 T-states for its trigger.
    assert_interrupts_at(&mut ctc, 3, 4_000_002);
    assert_interrupts_at(&mut ctc, 3, 8_000_002);
}

#[test]
fn a_new_constant_waits_for_the_next_zero_unless_the_channel_is_reset() {
    let mut ctc = programmed(0, &[0x87, 10]);
    program(&mut ctc, 50, 0, &[0x85, 2]);
    assert_interrupts_at(&mut ctc, 0, 160);
    assert_interrupts_at(&mut ctc, 0, 192);
    program(&mut ctc, 200, 0, &[0x87, 5]);
    assert_interrupts_at(&mut ctc, 0, 280);
}

#[test]
fn a_running_timer_changes_to_the_faster_prescaler_at_once() {
    let mut ctc = programmed(0, &[0x27, 9]);
    program(&mut ctc, 20, 0, &[0x15, 0xFF]);
    assert_eq!([31, 32, 48].map(|now| count(&mut ctc, now, 0)), [9, 8, 7]);
}

#[test]
fn reset_stops_the_count_and_disabling_drops_the_request() {
    let mut ctc = programmed(0, &[0x87, 10]);
    program(&mut ctc, 200, 0, &[0x83]);
    assert_eq!(count(&mut ctc, 10_000, 0), 8);
    assert!(ctc.interrupt(0).requested);
    program(&mut ctc, 10_000, 0, &[0x03]);
    assert!(!ctc.interrupt(0).requested);
}

#[test]
fn only_channel_0_takes_the_vector() {
    let mut ctc = programmed(0, &[0x4E]);
    program(&mut ctc, 0, 1, &[0x10]);
    assert_eq!(
        [0, 1, 2, 3].map(|number| ctc.vector(number)),
        [0x48, 0x4A, 0x4C, 0x4E]
    );
}

#[test]
fn catching_up_in_steps_is_like_catching_up_at_once() {
    let mut stepped = programmed(2, &[0x0F, 7]);
    program(&mut stepped, 0, 3, &[0x8F, 3]);
    let at_once = stepped.clone();
    for now in (0..1000).map(TStates) {
        stepped.catch_up(now, &TRIGGERS);
        let mut copy = at_once.clone();
        copy.catch_up(now, &TRIGGERS);
        assert_eq!(stepped, copy);
    }
}
