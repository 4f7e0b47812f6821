//! Machine calls that have no function.

use tatung_einstein::Register::{AF, BC, DE, HL, IX, IY};
use tatung_einstein::{Builder, Einstein};

use super::assert_shows;

const RST_08: u8 = 0xCF;
const RET: u8 = 0xC9;
const TOGGLE_ROM: [u8; 2] = [0xD3, 0x24];

on_both_firmwares!(e8_returns, an_unassigned_call_is_a_crash);

/// Runs `code` as a program under the DOS.
fn running(machine: Builder, code: &[u8]) -> Einstein {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("CALL.COM");
    std::fs::write(&path, code).unwrap();
    machine.file(path).boot().unwrap()
}

fn e8_returns(machine: Builder) {
    // MCAL E8; MCAL CF, which prints "Back"; RET
    let code = [
        RST_08,
        0xE8,
        RST_08,
        0xCF,
        b'B',
        b'a',
        b'c',
        b'k' | 0x80,
        RET,
    ];
    assert_shows(&mut running(machine, &code), "Back");
}

fn an_unassigned_call_is_a_crash(machine: Builder) {
    let mut einstein = running(machine, &[RST_08, 0xE8, RST_08, 0x88, RET]);
    let report = einstein.run_script("continue").unwrap();
    assert!(
        report.contains("fell into the monitor at 0x0102"),
        "{report}"
    );
}

#[test]
fn every_call_past_the_table_returns_with_the_registers_as_they_were() {
    const ROUTINE: u16 = 0x9000;
    let given = [
        (AF, 0xA1D7),
        (BC, 0xB1C1),
        (DE, 0xD1E1),
        (HL, 0x4151),
        (IX, 0x1357),
        (IY, 0x2468),
    ];
    // LD SP,8F00h, which the ROM does not hide; JR $
    let code = [0x31, 0x00, 0x8F, 0x18, 0xFE];
    let mut einstein = running(Einstein::builder(), &code);
    einstein.run_script("expect reach 0x103").unwrap();
    for function in 0xD5..=0xFF {
        for paging in [&[][..], &TOGGLE_ROM] {
            einstein.poke(
                ROUTINE,
                &[paging, &[RST_08, function], paging, &[RET]].concat(),
            );
            let after = einstein.call(ROUTINE, &given).unwrap();
            let kept = given.map(|(register, _)| (register, after.get(register)));
            assert_eq!(kept, given, "MCAL {function:02X}");
        }
    }
}
