//! The ways in which a program ends.

use tatung_einstein::Einstein;

use super::bench::{Bench, Firmware, User};
use crate::support::run;

fn bench() -> Bench {
    let bench = Bench::new();
    bench.disk("0.dsk", &[]);
    bench.put_program("0.dsk", "exits");
    bench
}

/// Runs until a program has overwritten the command processor and waits for a key.
fn overwritten(bench: &Bench, firmware: Firmware) -> Einstein {
    let mut einstein = bench.boot_on(firmware.machine(), &["0.dsk"]);
    einstein.type_when_ready("EXITS O\n").unwrap();
    einstein.wait_for_text("Overwritten").unwrap();
    einstein
}

#[test]
fn every_exit_leaves_the_file_on_the_disk() {
    for (way, text) in [
        ('R', "Closed."),
        ('J', "Closed."),
        ('C', "Closed."),
        ('W', "Closed."),
        ('U', "Changed"),
    ] {
        let bench = bench();
        let mut einstein = bench.boot(&["0.dsk"]);
        assert_eq!(einstein.command(&format!("EXITS {way}")), "0:");
        einstein.close().unwrap();
        let file = bench.get("0.dsk", "NOTE.TXT");
        assert!(file.starts_with(text.as_bytes()), "exit {way}");
    }
}

#[test]
fn the_bios_can_boot_afresh() {
    let bench = bench();
    let mut einstein = bench.boot(&["0.dsk"]);
    assert!(einstein.command("EXITS B").contains("Free DOS"));
    assert_eq!(einstein.command("DISP NOTE.TXT"), "Closed.\n0:");
}

#[test]
fn call_38_enters_the_monitor() {
    let bench = bench();
    let mut einstein = bench.boot(&["0.dsk"]);
    einstein.type_when_ready("EXITS M\n").unwrap();
    einstein.wait_for_text("\n>").unwrap();
}

#[test]
fn shift_break_ends_a_program() {
    let bench = bench();
    let mut einstein = overwritten(&bench, Firmware::Free);
    einstein.run_script("hold SHIFT\npress BREAK").unwrap();
    einstein.run_script("release SHIFT").unwrap();
    assert_eq!(einstein.command("DISP NOTE.TXT"), "Closed.\n0:");
}

#[test]
fn a_warm_start_needs_no_system_disk_while_the_commands_are_intact() {
    let bench = bench();
    let mut einstein = bench.boot(&["0.dsk"]);
    einstein.run_script("eject 0").unwrap();
    einstein.press("CTRL+C").unwrap();
    assert_eq!(einstein.command("7:"), "The drives are 0 to 3\n0:");
}

#[test]
fn overwritten_commands_are_read_back_once_there_is_a_system_disk() {
    let bench = bench();
    bench.tool(&["new", "data.dsk", "--no-system"]);
    let script = r#"
        at 7s
        type "EXITS O\n"
        expect "Overwritten"
        insert 0 data.dsk
        type " "
        expect "0: needs a system disk"
        wait 1s
        insert 0 0.dsk
        type " "
        expect "key\n0:"
        type "DISP NOTE.TXT\n"
        expect "Closed."
    "#;
    let options = ["0.dsk", "--headless", "--no-free-dos", "-e", script];
    run(&bench.path(""), &options).exits_with(0);
}

#[test]
#[ignore = "needs EINSTEIN_MOS and EINSTEIN_DISKS"]
fn another_dos_in_drive_0_is_booted() {
    for firmware in [Firmware::Free, Firmware::Original] {
        let bench = bench();
        bench.xtaldos_disk("xtal.dsk");
        let mut einstein = overwritten(&bench, firmware);
        bench.insert(&mut einstein, 0, "xtal.dsk");
        einstein.type_text(" ").unwrap();
        einstein.wait_for_text("XtalDOS 1.31").unwrap();
    }
}
