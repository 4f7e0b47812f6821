use super::*;

const OUTPUT: u8 = 0x0F;
const INPUT: u8 = 0x4F;
const BIDIRECTIONAL: u8 = 0x8F;
const BIT_CONTROL: u8 = 0xCF;
const ENABLE: u8 = 0x83;
const DISABLE: u8 = 0x03;

fn pio_with(port: Port, control: &[u8]) -> Pio {
    let mut pio = Pio::default();
    for &byte in control {
        pio.write_control(port, byte);
    }
    pio
}

fn pulse(pio: &mut Pio, port: Port) {
    pio.set_strobe(port, false);
    pio.set_strobe(port, true);
}

fn take_interrupt(pio: &mut Pio, port: Port) -> bool {
    std::mem::take(pio.interrupt_mut(port)).requested
}

#[test]
fn an_output_is_ready_until_the_strobe_ends() {
    let mut pio = pio_with(Port::A, &[0x10, OUTPUT, ENABLE]);
    assert!(!pio.ready(Port::A));
    pio.write_data(Port::A, 0x41);
    assert_eq!((pio.output(Port::A), pio.read_data(Port::A)), (0x41, 0x41));
    pio.set_strobe(Port::A, false);
    assert!(pio.ready(Port::A) && !pio.interrupt(Port::A).requested);
    pio.set_strobe(Port::A, true);
    assert!(!pio.ready(Port::A) && pio.interrupt(Port::A).requested);
    assert_eq!(pio.vector(Port::A), 0x10);
}

#[test]
fn an_input_follows_its_pins_only_while_the_strobe_is_low() {
    let mut pio = pio_with(Port::B, &[INPUT]);
    pio.set_strobe(Port::B, false);
    pio.set_pins(Port::B, 0x12);
    assert_eq!(pio.peek_data(Port::B), 0x12);
    pio.set_strobe(Port::B, true);
    pio.set_pins(Port::B, 0x34);
    assert!(!pio.ready(Port::B));
    assert_eq!(pio.read_data(Port::B), 0x12);
    assert!(pio.ready(Port::B));
}

#[test]
fn a_request_waits_while_interrupts_are_off_and_a_vector_does_not_turn_them_on() {
    let mut pio = pio_with(Port::A, &[OUTPUT, 0x10]);
    pulse(&mut pio, Port::A);
    for (control, requested) in [
        (0x10, false),
        (ENABLE, true),
        (DISABLE, false),
        (ENABLE, true),
    ] {
        pio.write_control(Port::A, control);
        assert_eq!(pio.interrupt(Port::A).requested, requested);
    }
}

#[test]
fn announcing_a_mask_drops_a_pending_request() {
    let mut pio = pio_with(Port::A, &[OUTPUT]);
    pulse(&mut pio, Port::A);
    pio.write_control(Port::A, 0x97);
    pio.write_control(Port::A, 0xFF);
    assert!(!pio.interrupt(Port::A).requested);
}

#[test]
fn bit_control_mixes_pins_and_latch() {
    let mut pio = pio_with(Port::B, &[BIT_CONTROL, 0x3F]);
    pio.write_data(Port::B, 0x85);
    pio.set_pins(Port::B, 0x6E);
    assert_eq!(pio.read_data(Port::B), 0xAE);
    assert_eq!(pio.output(Port::B), 0xBF);
}

#[test]
fn bit_control_interrupts_as_a_match_starts() {
    let pins = [0xFB, 0xFE, 0xFC, 0xFF, 0xFD];
    let any_low = (0x97, [false, true, false, false, true]);
    let all_low = (0xD7, [false, false, true, false, false]);
    let all_high = (0xF7, [false, false, false, true, false]);
    for (control, expected) in [any_low, all_low, all_high] {
        let mut pio = pio_with(Port::B, &[BIT_CONTROL, 0xFF, control, 0xFC]);
        take_interrupt(&mut pio, Port::B);
        let seen = pins.map(|pins| {
            pio.set_pins(Port::B, pins);
            take_interrupt(&mut pio, Port::B)
        });
        assert_eq!(seen, expected, "control {control:02X}");
    }
}

#[test]
fn a_bidirectional_port_borrows_the_other_handshake_for_input() {
    let mut pio = pio_with(Port::A, &[BIDIRECTIONAL]);
    for byte in [BIT_CONTROL, 0xFF, ENABLE] {
        pio.write_control(Port::B, byte);
    }
    pio.write_data(Port::A, 0x11);
    assert_eq!(pio.output(Port::A), 0xFF);
    pio.set_strobe(Port::A, false);
    assert_eq!(pio.output(Port::A), 0x11);
    pio.set_strobe(Port::A, true);

    pio.set_pins(Port::A, 0x22);
    pulse(&mut pio, Port::B);
    assert!(pio.interrupt(Port::B).requested);
    assert_eq!(pio.read_data(Port::A), 0x22);
    assert!(pio.ready(Port::B));
}
