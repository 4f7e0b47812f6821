//! The disassembler, against an assembler.

use std::process::Command;

use crate::cpu::disassembler::Instruction;
use crate::cpu::disassembler::tests::{ORIGIN, documented};

#[test]
#[ignore = "needs pasmo"]
fn every_documented_opcode_reassembles_with_pasmo() {
    for operands in [[0x34, 0x12], [0xFB, 0xFF], [0x80, 0x00], [0x00, 0x80]] {
        let (mut source, mut expected) = (format!("\tORG {ORIGIN}\n"), Vec::<u8>::new());
        for bytes in documented(operands) {
            let instruction = Instruction::decode(ORIGIN + expected.len() as u16, bytes);
            source += &format!("\t{instruction}\n");
            expected.extend(&bytes[..instruction.length.into()]);
        }
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("all.asm"), source).unwrap();
        let mut pasmo = Command::new("pasmo");
        pasmo.args(["all.asm", "all.bin"]).current_dir(&folder);
        assert!(pasmo.status().expect("pasmo is installed").success());
        assert_eq!(
            std::fs::read(folder.path().join("all.bin")).unwrap(),
            expected
        );
    }
}
