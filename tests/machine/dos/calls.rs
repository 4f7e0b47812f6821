//! Each call and BIOS entry gives what XtalDOS 1.31 gives.

use std::fs;

use super::bench::{Bench, Firmware, User};
use crate::support::program;

#[derive(Clone, Copy, Debug)]
enum Dos {
    Free,
    Xtal,
}

/// Runs a program, and compares its log with the one recorded under XtalDOS.
fn conforms(name: &str, firmware: Firmware, dos: Dos) {
    let bench = Bench::new();
    match dos {
        Dos::Free => bench.disk("0.dsk", &[]),
        Dos::Xtal => bench.xtaldos_disk("0.dsk"),
    }
    bench.put_program("0.dsk", name);
    bench.disk("1.dsk", &[]);
    let mut einstein = bench.boot_on(firmware.machine(), &["0.dsk", "1.dsk"]);

    let arguments = match name {
        "system" => " 1:one.a t*.?x three",
        _ => "",
    };
    einstein
        .type_when_ready(&format!("{name}{arguments}\n"))
        .unwrap();
    if name == "bios" {
        let dialogue = r#"
            expect ">First key"
            type "K"
            expect "Second key"
            type "L"
            serial "RS"
            expect printer "PQ"
            expect serial "ST"
        "#;
        einstein.run_script(dialogue).unwrap();
    }

    let log = einstein.finished_log();
    let expected = fs::read_to_string(program(&format!("dos/{name}.txt"))).unwrap();
    for (line, expected) in log.lines().zip(expected.lines()) {
        assert_eq!(line, expected, "{name} with {firmware:?} MOS, {dos:?} DOS");
    }
    assert_eq!(log.lines().count(), expected.lines().count(), "{log}");
}

macro_rules! conformance {
    ($($name:ident),*) => {
        $(
            #[test]
            fn $name() {
                conforms(stringify!($name), Firmware::Free, Dos::Free);
            }
        )*

        #[test]
        #[ignore = "needs EINSTEIN_MOS and EINSTEIN_DISKS"]
        fn the_logs_are_those_of_the_originals() {
            for name in [$(stringify!($name)),*] {
                conforms(name, Firmware::Original, Dos::Xtal);
                conforms(name, Firmware::Original, Dos::Free);
                conforms(name, Firmware::Free, Dos::Xtal);
            }
        }
    };
}

conformance!(system, console, sequence, random, entries, bios, vectors);

#[test]
fn follows_cp_m_where_xtaldos_falls_short() {
    let bench = Bench::new();
    bench.disk("0.dsk", &[]);
    bench.put_program("0.dsk", "extras");
    let mut einstein = bench.boot(&["0.dsk"]);
    einstein.type_when_ready("EXTRAS\n").unwrap();
    einstein.wait_for_text("Key").unwrap();
    einstein.type_text("K").unwrap();
    einstein.wait_for_text("0: set to read-only").unwrap();
    assert_eq!(
        einstein.finished_log(),
        "the key behind a raw status: 4B\n\
         SECTRAN: 0027\n\
         entries of any kind: 40\n\
         write to a block that is off the disk: 02"
    );
}

#[test]
fn a_key_pressed_during_output_waits_for_any_way_of_reading_it() {
    let bench = Bench::new();
    bench.disk("0.dsk", &[]);
    bench.put_program("0.dsk", "keys");
    let mut einstein = bench.boot(&["0.dsk"]);
    einstein.type_when_ready("KEYS\n").unwrap();
    for (round, key) in ["A", "B", "C", "D", "E"].into_iter().enumerate() {
        einstein.wait_for_text(&format!("Round {round}")).unwrap();
        einstein.type_text(key).unwrap();
    }
    assert_eq!(
        einstein.finished_log(),
        "call 1: 41\ncall 6: 42\nCONST and CONIN: FF 43\nZKEYIN: 44\ncall 10: 01 45"
    );
}
