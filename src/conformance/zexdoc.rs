//! Frank Cringle's instruction exerciser, on just enough of a CP/M.

use std::{env, fs};

use crate::cpu::tests::FlatBus;
use crate::cpu::{Cpu, Register, Registers};

#[test]
#[ignore = "slow, and needs EINSTEIN_ZEXDOC, the path of zexdoc.com"]
fn zexdoc() {
    const BDOS: u16 = 5;
    let path = env::var_os("EINSTEIN_ZEXDOC").expect("EINSTEIN_ZEXDOC is not set");
    let mut bus = FlatBus::with(0x100, &fs::read(path).unwrap());
    // RET, and then the top of memory, where the program puts its stack.
    bus.ram[BDOS.into()..][..3].copy_from_slice(&[0xC9, 0x00, 0xF0]);
    let mut cpu = Cpu::new();
    cpu.set_registers(&Registers {
        pc: 0x100,
        ..Registers::default()
    });
    let mut printed = String::new();
    while cpu.pc() != 0 {
        if cpu.pc() == BDOS && cpu.registers().get(Register::C) == 9 {
            let text = &bus.ram[cpu.registers().de.into()..];
            printed.extend(
                text.iter()
                    .map(|&byte| char::from(byte))
                    .take_while(|&c| c != '$'),
            );
        }
        cpu.step(&mut bus);
    }
    assert_eq!(printed.matches("OK").count(), 67, "{printed}");
}
