//! The machine-code monitor, as someone at the keyboard meets it.

use tatung_einstein::{Builder, Einstein};

use super::{assert_shows, insert, numbered_disk, wait_seconds};

const WORK: u16 = 0x9000;

on_both_firmwares!(
    calculates,
    fills_copies_and_dumps,
    modifies_memory,
    stops_at_breakpoints,
    reads_and_writes_sectors,
    runs_an_edited_line_again,
    escape_ends_a_dump,
);

fn monitor(machine: Builder) -> Einstein {
    let mut einstein = machine.no_disk().boot().unwrap();
    assert_shows(&mut einstein, ">");
    einstein
}

fn enter(einstein: &mut Einstein, lines: &str) {
    einstein.type_when_ready(lines).unwrap();
    wait_seconds(einstein, 1);
}

fn work(einstein: &Einstein, length: usize) -> &[u8] {
    &einstein.ram()[WORK.into()..][..length]
}

fn calculates(machine: Builder) {
    let mut einstein = monitor(machine);
    enter(&mut einstein, "A1000,1010\nd ff0\nH 4660\n");
    for answer in ["2010 0010 0E", "4080", "1234"] {
        assert_shows(&mut einstein, answer);
    }
}

fn fills_copies_and_dumps(machine: Builder) {
    let mut einstein = monitor(machine);
    enter(&mut einstein, "F100 101 41\nC100 102 9000\nT9000 9002\n");
    assert_shows(&mut einstein, "9000 41 41 FF AA");
}

fn modifies_memory(machine: Builder) {
    let mut einstein = monitor(machine);
    enter(&mut einstein, "M9000\n12\n\n3456 78\nZZ\n9A.\n");
    assert_eq!(work(&einstein, 7), b"\x12\xFF\x34\x56\x78\x9A\xFF");
}

fn stops_at_breakpoints(machine: Builder) {
    const PROGRAM: &[u8] = &[
        0x31, 0x00, 0x20, // LD SP,2000h: under the ROM
        0x01, 0x34, 0x12, // LD BC,1234h
        0xD9, // EXX
        0xDD, 0x21, 0x78, 0x56, // LD IX,5678h
        0xAF, // XOR A
        0x3D, // DEC A
    ];
    let mut einstein = monitor(machine);
    einstein.poke(WORK, PROGRAM);
    enter(&mut einstein, "G9000 9006\n");
    assert_shows(&mut einstein, "00 1234 0000 0000 9006 00000000");
    assert_eq!(work(&einstein, PROGRAM.len()), PROGRAM);

    // Unused RAM is full of breakpoints.
    enter(&mut einstein, "E\nZ1\nZ2\n");
    assert_shows(&mut einstein, "FF 0000 0000 0000 900D 10111010");
    assert_shows(&mut einstein, "00 1234 0000 0000 900D 00000000");
    assert_shows(&mut einstein, "FB 5678 0000 2000 900D");
}

fn reads_and_writes_sectors(machine: Builder) {
    let mut einstein = monitor(machine);
    insert(&mut einstein, 1, &numbered_disk(&[]));
    enter(&mut einstein, "R9000 9001 0305 1\nW9000 9001 0 1\n");
    enter(&mut einstein, "F9000 9001 0\nR9000 9001 0 1\nT9000 9001\n");
    assert_shows(&mut einstein, "9000 05 03");
}

fn runs_an_edited_line_again(machine: Builder) {
    let mut einstein = monitor(machine);
    enter(&mut einstein, "D100\n");
    assert_shows(&mut einstein, "256");
    einstein
        .run_script("press SHIFT+DOWN SHIFT+DOWN RIGHT 2 ENTER")
        .unwrap();
    assert_shows(&mut einstein, "512");
}

fn escape_ends_a_dump(machine: Builder) {
    let mut einstein = monitor(machine);
    enter(&mut einstein, "T0 FFFF\n");
    einstein
        .run_script("hold ESC\nwait 300ms\nrelease")
        .unwrap();
    enter(&mut einstein, "D3039\n");
    assert_shows(&mut einstein, "12345");
}

#[test]
fn break_leaves_no_cursor_behind() {
    const CHARACTER_MAP: usize = 0x3C00;
    const CURSOR: u8 = 0x7F;
    let mut einstein = monitor(Einstein::builder());
    einstein.run_script("press A SHIFT+BREAK").unwrap();
    assert_shows(&mut einstein, "Monitor");
    let cells = &einstein.vram()[CHARACTER_MAP..];
    let typed = cells.windows(2).position(|pair| pair == b">A").unwrap();
    assert_ne!(cells[typed + 2], CURSOR);
}

#[test]
fn bad_commands_are_refused() {
    for line in ["I", "1", "H12A", "B9", "C2 1 0", "Z3", "R0 1 0 4"] {
        let mut einstein = monitor(Einstein::builder());
        enter(&mut einstein, &format!("{line}\n"));
        assert_shows(&mut einstein, "Bad command");
    }
}

#[test]
fn a_question_mark_lists_the_commands() {
    let mut einstein = monitor(Einstein::builder());
    enter(&mut einstein, "?\n");
    assert_shows(&mut einstein, "C first last to  copy");
}

#[test]
fn an_unassigned_call_ends_in_the_monitor() {
    for function in [0x88, 0x95] {
        const RST_08: u8 = 0xCF;
        let mut einstein = monitor(Einstein::builder());
        einstein.poke(WORK, &[RST_08, function]);
        enter(&mut einstein, "G9000\n");
        assert_shows(&mut einstein, "Bad command");
    }
}

#[test]
fn disk_errors_are_named() {
    let mut einstein = monitor(Einstein::builder().read_only());
    insert(&mut einstein, 2, &numbered_disk(&[]));
    enter(&mut einstein, "W9000 9001 0 2\n");
    assert_shows(&mut einstein, "Protected disk in drive 2");
    enter(&mut einstein, "R9000 9001 4000 2\n");
    assert_shows(&mut einstein, "Sector not found in drive 2");

    // The original never returns from this, since the motor is still running.
    enter(&mut einstein, "R9000 9001 0 2\nR9000 9001 0 3\n");
    assert_shows(&mut einstein, "No disk in drive 3");
}
