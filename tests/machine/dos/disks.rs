//! The four formats, and what keeps a disk's data safe.

use std::fs;

use super::bench::{Bench, Firmware, User};

const RECORD_SIZE: usize = 128;
const RECORDS_PER_BLOCK: usize = 16;

/// Boots from a disk of that format, and has a program fill it. XtalDOS 2.05 finds the same room.
fn fills(format: &str, data_blocks: usize) {
    let bench = Bench::new();
    bench.tool(&["new", "0.dsk", "--format", format]);
    bench.put_program("0.dsk", "fill");
    let mut einstein = bench.boot(&["0.dsk"]);
    einstein.type_when_ready("FILL\n").unwrap();
    // The program itself takes a block.
    let records = (data_blocks - 1) * RECORDS_PER_BLOCK;
    assert_eq!(
        einstein.finished_log(),
        format!("stopped by: 02\nrecords: {records:04X}\nread back: {records:04X}")
    );
    einstein.close().unwrap();

    bench.tool(&["check", "0.dsk"]);
    let file = bench.get("0.dsk", "FULL.DAT");
    let numbers = file
        .chunks(RECORD_SIZE)
        .map(|record| usize::from(u16::from_le_bytes([record[0], record[1]])));
    assert!(numbers.eq(0..records));
}

#[test]
fn fills_40_tracks_on_one_side() {
    fills("40x1", 94);
}

#[test]
fn fills_40_tracks_on_two_sides() {
    fills("40x2", 193);
}

#[test]
fn fills_80_tracks_on_one_side() {
    fills("80x1", 193);
}

#[test]
fn fills_80_tracks_on_two_sides() {
    fills("80x2", 393);
}

#[test]
fn each_drive_has_its_own_format() {
    let bench = Bench::new();
    let formats = ["80x2", "40x1", "40x2", "80x1"];
    for format in formats {
        bench.tool(&["new", format, "--format", format]);
        bench.put(format, "FORMAT", format.as_bytes());
    }
    let mut einstein = bench.boot(&formats);
    for (drive, format) in formats.iter().enumerate() {
        let shown = einstein.command(&format!("DISP {drive}:FORMAT"));
        assert_eq!(shown, format!("{format}\n0:"));
    }
}

#[test]
fn a_disk_whose_directory_makes_no_sense_is_not_written_to() {
    let bench = Bench::new();
    bench.disk("0.dsk", &[]);
    // It leaves gaps that pass for free entries.
    let data = [[b'x'; 32], [0xE5; 32]].concat().repeat(3200);
    fs::write(bench.path("odd.img"), data).unwrap();
    let before = fs::read(bench.path("odd.img")).unwrap();

    let mut einstein = bench.boot(&["0.dsk"]);
    bench.insert(&mut einstein, 1, "odd.img");
    assert_eq!(
        einstein.command("SAVE 1 1:NEW"),
        "1: bad directory, or wrong format\n0:"
    );
    einstein.close().unwrap();
    assert!(fs::read(bench.path("odd.img")).unwrap() == before);
}

#[test]
fn a_disk_changed_under_a_program_keeps_its_files() {
    let bench = Bench::new();
    let precious = vec![b'p'; 20 * 1024];
    bench.disk("0.dsk", &[]);
    bench.put_program("0.dsk", "swap");
    bench.disk("first.dsk", &[]);
    bench.disk("second.dsk", &[("PRECIOUS", &precious)]);

    let mut einstein = bench.boot(&["0.dsk", "first.dsk"]);
    einstein.type_when_ready("SWAP\n").unwrap();
    einstein.wait_for_text("Change the disk").unwrap();
    bench.insert(&mut einstein, 1, "second.dsk");
    einstein.type_text(" ").unwrap();
    einstein.wait_for_text("Finished").unwrap();
    einstein.close().unwrap();

    bench.tool(&["check", "second.dsk"]);
    assert_eq!(bench.get("second.dsk", "PRECIOUS"), precious);
    assert_eq!(bench.get("second.dsk", "TWO.DAT").len(), 6 * 1024);
    assert_eq!(bench.get("first.dsk", "ONE.DAT").len(), 6 * 1024);
}

#[test]
fn a_write_protected_disk_can_be_retried_or_given_up() {
    let bench = Bench::new();
    bench.disk("0.dsk", &[("A.TXT", b"a")]);
    let mut einstein = bench.boot_on(Firmware::Free.machine().read_only(), &["0.dsk"]);
    let question = "0: write-protected. Retry\non the same disk (Y/N)?";
    assert_eq!(einstein.command("SAVE 1 B.TXT"), question);
    assert_eq!(einstein.answer('Y'), question);
    assert_eq!(einstein.answer('N'), "0:");
    assert!(einstein.command("DIR").starts_with(" A       .TXT\n"));
}

#[test]
fn a_retry_finds_a_disk_that_was_put_in_late() {
    let bench = Bench::new();
    bench.disk("0.dsk", &[]);
    bench.disk("late.dsk", &[("A.TXT", b"here")]);
    let mut einstein = bench.boot(&["0.dsk"]);
    assert_eq!(einstein.command("DISP 1:A.TXT"), "1: no disk. Retry (Y/N)?");
    bench.insert(&mut einstein, 1, "late.dsk");
    assert_eq!(einstein.answer('Y'), "here\n0:");
}
