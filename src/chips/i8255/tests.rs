use super::*;

#[test]
fn every_port_starts_as_an_input() {
    let mut ppi = I8255::default();
    ppi.write(Register::A, 0x00);
    assert_eq!(ppi.port_a(), 0xFF);
    assert_eq!(
        [Register::A, Register::B, Register::C].map(|port| ppi.read(port, 0x5A)),
        [0x5A; 3]
    );
}

#[test]
fn setting_a_mode_clears_the_latches_and_splits_port_c() {
    let mut ppi = I8255::default();
    ppi.write(Register::A, 0xFF);
    ppi.write(Register::Control, 0x83);
    assert_eq!(ppi.port_a(), 0x00);
    ppi.write(Register::C, 0xAA);
    assert_eq!(ppi.read(Register::C, 0x55), 0xA5);
    assert_eq!(ppi.read(Register::B, 0x55), 0x55);
}

#[test]
fn one_bit_of_port_c_can_be_set_and_reset() {
    let mut ppi = I8255::default();
    for (control, port_c) in [(0x80, 0x00), (0x0F, 0x80), (0x03, 0x82), (0x0E, 0x02)] {
        ppi.write(Register::Control, control);
        assert_eq!(ppi.read(Register::C, 0xFF), port_c);
    }
}
