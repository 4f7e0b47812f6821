use super::*;

const LEVELS: [u8; 4] = [200, 50, 30, 40];
const INPUTS: Inputs = Inputs::Levels(LEVELS);

#[test]
fn a_result_takes_30_microseconds_and_interrupts_until_it_is_read() {
    let mut adc = Adc0844::default();
    adc.start(TStates(1000), 4, INPUTS);
    assert_eq!(adc.next_event(), TStates(1120));
    assert_eq!(adc.read(TStates(1119)), 0);
    assert!(!adc.interrupt());
    adc.catch_up(TStates(1120));
    assert!(adc.interrupt());
    assert_eq!(adc.read(TStates(1120)), 200);
    assert!(!adc.interrupt());
    assert_eq!(adc.next_event(), TStates::NEVER);
}

#[test]
fn a_new_conversion_clears_the_interrupt_and_keeps_the_last_result() {
    let mut adc = Adc0844::default();
    adc.start(TStates(0), 4, INPUTS);
    adc.start(TStates(500), 5, INPUTS);
    assert!(!adc.interrupt());
    assert_eq!(adc.read(TStates(500)), 200);
}

#[test]
fn the_multiplexer_follows_the_data_sheet() {
    let pairs = [150, 0, 0, 10];
    let against_channel_4 = [160, 10, 0];
    for (mux, expected) in (0..).zip([&pairs[..], &LEVELS, &pairs, &against_channel_4].concat()) {
        let mut adc = Adc0844::default();
        adc.start(TStates::ZERO, mux, INPUTS);
        assert_eq!(adc.read(CONVERSION_TIME), expected, "address {mux:X}");
    }
}
