//! Z80 programs that use the drives, on the free firmware.

use std::time::Duration;

use tatung_einstein::Builder;

use super::*;

/// Formats a track of drive 1 through the ports, and writes to it as slowly as the original ROM does.
pub fn format_and_write(machine: Builder) {
    let desk = Desk::new();
    desk.disk("new a.dsk");
    let machine = machine
        .file(program("disk/format.com"))
        .file(desk.path("a.dsk"));
    let mut einstein = machine.save_disks().boot().unwrap();
    einstein.wait_for_text("Status 8080").unwrap();
    einstein.close().unwrap();
    assert!(
        desk.disk("info a.dsk --tracks")
            .ends_with("track 39 side 0: 77\n")
    );
    let counting: Vec<u8> = (0..=255).chain(0..=255).collect();
    assert!(desk.read("a.dsk").ends_with(&counting));
}

pub fn recover_from_an_empty_drive(machine: Builder) {
    let mut einstein = machine.file(program("disk/nodisk.com")).boot().unwrap();
    einstein.wait_for_text("Errors 0500").unwrap();
}

/// Boots each format, and reads a file that reaches its last block.
pub fn boot_and_read_every_format(machine: impl Fn() -> Builder) {
    for (format, room) in FORMATS {
        let desk = Desk::new();
        let contents = sample(room - 2048);
        desk.fetch("sum.com");
        desk.write("full", &contents);
        desk.disk(&format!("new a.dsk --format {format}"));
        desk.disk("put a.dsk sum.com full");
        assert!(desk.disk("ls a.dsk").ends_with(" 0 KiB free\n"));
        assert!(desk.get("a.dsk", "full") == contents);

        let mut einstein = machine().file(desk.path("a.dsk")).boot().unwrap();
        einstein.set_timeout(Duration::from_secs(7));
        einstein.wait_for_text("0:").unwrap();
        assert_guest_reads(&mut einstein, "SUM FULL", &contents);
    }
}

#[test]
fn a_guest_formats_a_track_and_writes_it_with_four_t_states_to_spare() {
    format_and_write(Einstein::builder());
}

#[test]
fn an_empty_drive_does_not_spoil_the_next_read() {
    recover_from_an_empty_drive(Einstein::builder());
}

#[test]
fn every_format_boots_within_seven_seconds_and_is_read_to_its_end() {
    boot_and_read_every_format(Einstein::builder);
}

#[test]
fn files_of_awkward_sizes_reach_the_guest_and_come_back() {
    let desk = Desk::new();
    desk.fetch("sum.com");
    desk.disk("new a.dsk --no-system");
    desk.disk("put a.dsk sum.com");
    desk.disk("put a.dsk sum.com --as other.com");
    for size in FILE_SIZES {
        desk.write(&format!("F{size}"), sample(size));
        desk.disk(&format!("put a.dsk F{size}"));
    }
    let mut einstein = Einstein::boot(desk.path("a.dsk")).unwrap();
    einstein.wait_for_text("0:").unwrap();
    for size in FILE_SIZES {
        assert_guest_reads(&mut einstein, &format!("SUM F{size}"), &sample(size));
        assert!(desk.get("a.dsk", &format!("F{size}")) == padded(&sample(size)));
    }
}

#[test]
fn the_free_dos_on_an_image_reads_any_format_in_another_drive_and_the_image_stays() {
    let desk = Desk::new();
    desk.fetch("sum.com");
    desk.write("file", sample(20_000));
    for words in [
        "new a.dsk",
        "put a.dsk sum.com",
        "new b.dsk --format 80x2",
        "put b.dsk file",
    ] {
        desk.disk(words);
    }
    let before = desk.read("a.dsk");
    let machine = Einstein::builder()
        .file(desk.path("a.dsk"))
        .file(desk.path("b.dsk"));
    let mut einstein = machine.save_disks().boot().unwrap();
    einstein.wait_for_text("0:").unwrap();
    einstein.type_when_ready("SAVE 1 NEW\n").unwrap();
    assert_guest_reads(&mut einstein, "SUM 1:FILE", &sample(20_000));
    einstein.close().unwrap();
    assert_eq!(desk.get("a.dsk", "NEW").len(), 256);
    assert!(desk.read("a.dsk")[..10_240] == before[..10_240]);
}

#[test]
fn a_program_in_another_drive_comes_with_the_command_that_starts_it() {
    let desk = Desk::new();
    desk.disk("new a.dsk");
    desk.fetch("nodisk.com");
    let script = "expect 0:\ntype \"2:NODISK.COM\\n\"\nexpect Errors";
    let arguments = [
        "--headless",
        "a.dsk",
        "--drive",
        "2=nodisk.com",
        "-e",
        script,
    ];
    let ran = run(desk.0.path(), &arguments).exits_with(0);
    assert!(ran.stderr.contains("type 2:NODISK.COM"), "{}", ran.stderr);
}
