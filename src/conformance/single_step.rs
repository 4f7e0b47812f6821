//! SingleStepTests/z80: one instruction a case, with the whole CPU before and after.

use std::{env, fs};

use serde_json::Value;

use crate::cpu::tests::{FlatBus, Transfer};
use crate::cpu::{Cpu, CpuState, MemoryBus, Registers};

const UNDOCUMENTED_FLAGS: u16 = 0x28;

fn number(value: &Value) -> u16 {
    value.as_u64().expect("a number") as u16
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn registers(state: &Value) -> Registers {
    let get = |name: &str| number(&state[name]);
    let pair = |high, low| get(high) << 8 | get(low);
    Registers {
        af: pair("a", "f"),
        bc: pair("b", "c"),
        de: pair("d", "e"),
        hl: pair("h", "l"),
        af_alt: get("af_"),
        bc_alt: get("bc_"),
        de_alt: get("de_"),
        hl_alt: get("hl_"),
        ix: get("ix"),
        iy: get("iy"),
        sp: get("sp"),
        pc: get("pc"),
        i: get("i") as u8,
        r: get("r") as u8,
        iff1: get("iff1") != 0,
        iff2: get("iff2") != 0,
        im: get("im") as u8,
    }
}

fn check_case(cpu: &mut Cpu, bus: &mut FlatBus, case: &Value) {
    let name = &case["name"];
    for cell in list(&case["initial"]["ram"]) {
        bus.write(number(&cell[0]), number(&cell[1]) as u8);
    }
    let cycles = list(&case["cycles"]);
    let strobe = cycles
        .iter()
        .position(|cycle| cycle[2].as_str().unwrap().ends_with('i'));
    let transfers: Vec<Transfer> = list(&case["ports"])
        .iter()
        .map(|port| {
            (
                strobe.unwrap() as u64,
                number(&port[0]),
                number(&port[1]) as u8,
            )
        })
        .collect();
    bus.port_value = transfers.first().map_or(0, |transfer| transfer.2);
    bus.transfers.clear();
    cpu.restore(&CpuState {
        registers: registers(&case["initial"]),
        ..CpuState::default()
    });

    cpu.step(bus);

    let documented = |all: Registers| Registers {
        af: all.af & !UNDOCUMENTED_FLAGS,
        ..all
    };
    assert_eq!(
        documented(cpu.registers()),
        documented(registers(&case["final"])),
        "{name}"
    );
    assert_eq!(cpu.now().0, cycles.len() as u64, "T-states of {name}");
    assert_eq!(bus.transfers, transfers, "ports of {name}");
    for cell in list(&case["final"]["ram"]) {
        assert_eq!(
            bus.peek(number(&cell[0])),
            number(&cell[1]) as u8,
            "memory of {name}"
        );
    }
}

#[test]
#[ignore = "needs EINSTEIN_Z80_TESTS, the v1 folder of SingleStepTests/z80"]
fn single_step_tests() {
    let folder = env::var_os("EINSTEIN_Z80_TESTS").expect("EINSTEIN_Z80_TESTS is not set");
    let (mut cpu, mut bus) = (Cpu::new(), FlatBus::with(0, &[]));
    let mut files = 0;
    for entry in fs::read_dir(folder).unwrap() {
        let cases = serde_json::from_slice(&fs::read(entry.unwrap().path()).unwrap()).unwrap();
        for case in list(&cases) {
            check_case(&mut cpu, &mut bus, case);
        }
        files += 1;
    }
    assert_eq!(files, 1604);
}
