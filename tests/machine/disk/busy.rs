//! A disk that leaves while the DOS is replacing a file holds the old file or the new one.

use super::*;

static OLD: [u8; 30_080] = [1; 30_080];
/// What `SAVE 100` stores: 100 pages of 256 bytes.
static NEW: [u8; 25_600] = [2; 25_600];
const START_SAVING: [&str; 3] = [
    "expect \"0:\"",
    "load-memory new 0x100",
    "type \"SAVE 100 A.COM\\n\"",
];

fn desk_with_old_file() -> Desk {
    let desk = Desk::new();
    desk.disk("new a.dsk");
    add_old_file(&desk);
    desk
}

fn add_old_file(desk: &Desk) {
    desk.write("old", OLD);
    desk.write("new", NEW);
    desk.disk("put a.dsk old --as A.COM");
}

#[test]
fn a_save_is_finished_however_its_disk_leaves() {
    for leaving in [
        "screen",
        "eject 0",
        "insert 0 b.dsk",
        "rewind 2s",
        "load-state before.state",
    ] {
        let desk = desk_with_old_file();
        desk.disk("new b.dsk");
        let commands = [
            &["save-state before.state"],
            &START_SAVING[..],
            &["wait 3s", leaving],
        ]
        .concat();
        desk.emulate(&["a.dsk"], &commands);
        assert!(desk.get("a.dsk", "A.COM") == NEW, "after {leaving}");
        desk.disk("check a.dsk");
    }
}

#[test]
fn an_undisturbed_save_shows_no_image_without_the_file() {
    let desk = desk_with_old_file();
    let mut einstein = Einstein::builder()
        .file(desk.path("a.dsk"))
        .save_disks()
        .boot()
        .unwrap();
    einstein.wait_for_text("0:").unwrap();
    einstein.type_when_ready("SAVE 100 A.COM\n").unwrap();
    let mut sizes = Vec::new();
    for _ in 0..80 {
        einstein.run_script("wait 250ms").unwrap();
        sizes.push(desk.get("a.dsk", "A.COM").len());
    }
    sizes.dedup();
    assert_eq!(sizes, [OLD.len(), NEW.len()]);
}

#[test]
fn a_file_that_is_written_so_slowly_that_the_motor_stops_is_finished_too() {
    let writer = |records: usize| {
        format!(
            "10 CREATE \"A.COM\",F$:PRINT \"Saving\"\n20 FOR I=1 TO {records}:PRINT#F$;MUL$(\"X\",254)\n30 IF I=1 OR I=70 THEN FOR J=1 TO 4000:NEXT\n40 NEXT:CLOSE"
        )
    };
    for (records, wait) in [(2, "wait 1s"), (2, "wait 3500ms"), (80, "wait 10s")] {
        let desk = desk_with_old_file();
        desk.write("w.bas", writer(records));
        desk.disk("put a.dsk w.bas --as W.XBS");
        desk.emulate(&["a.dsk", "--start", "W"], &["expect Saving", wait]);
        assert!(desk.get("a.dsk", "A.COM").len() >= records * 256, "{wait}");
    }
}

#[test]
fn a_file_that_is_meant_to_be_empty_is_saved() {
    let desk = desk_with_old_file();
    desk.emulate(
        &["a.dsk"],
        &["expect 0:", "type \"SAVE 0 A.COM\\n\"", "wait 8s"],
    );
    assert!(desk.get("a.dsk", "A.COM").is_empty());
}

#[test]
fn nothing_but_the_disk_leaves_the_copy_that_finishes() {
    let desk = Desk::new();
    desk.fetch("saver.com");
    // LD A,'X'; OUT (B1h),A; LD A,10; OUT (B1h),A; JR $
    let log = "poke pc 0x3E 0x58 0xD3 0xB1 0x3E 10 0xD3 0xB1 0x18 0xFE";
    let commands = [
        "expect reach 0x100",
        "poke 0x5D 0x41",
        "expect \"Saved 0001\"",
        "set pc 0x8000",
        log,
    ];
    let told = desk
        .emulate(&["saver.com", "--host-port"], &commands)
        .stderr;
    assert!(
        told.contains("saver-saved.dsk") && !told.contains("guest: X"),
        "{told}"
    );
}

/// Ends runs at all sorts of moments, while the guest replaces one file with the other over and over.
#[cfg(unix)]
fn end_while_saving(desk: &Desk, firmware: &[&str], times: u64) {
    use std::io::{BufRead, BufReader};

    let round = |name: &str, pages: usize| {
        format!("load-memory {name} 0x100\ntype \"SAVE {pages} A.COM\\n\"\nwait 25s\n")
    };
    let other = [3; 15_360];
    desk.write("other", other);
    let rounds = round("new", NEW.len() / 256) + &round("other", other.len() / 256);
    desk.write(
        "script",
        format!("expect \"0:\"\nprint 1\n{}", rounds.repeat(500)),
    );
    let mut seen = [false; 3];
    for nth in 0..2 * times {
        let mut command =
            desk.emulator(&[&["a.dsk", "--script", "script"], firmware].concat(), &[]);
        let mut running = command
            .stdout(std::process::Stdio::piped())
            .spawn()
            .unwrap();
        BufReader::new(running.stdout.as_mut().unwrap())
            .read_line(&mut String::new())
            .unwrap();
        std::thread::sleep(std::time::Duration::from_micros(nth * 79_193 % 400_000));
        signal(&running, ["KILL", "TERM", "KILL", "INT"][nth as usize % 4]);
        running.wait().unwrap();
        desk.disk("check a.dsk");
        let file = desk.get("a.dsk", "A.COM");
        let which = [&OLD[..], &NEW, &other]
            .iter()
            .position(|whole| *whole == file);
        seen[which.unwrap_or_else(|| panic!("run {nth} left {} bytes", file.len()))] = true;
    }
    assert!(seen[1] || seen[2], "nothing was ever saved");
}

#[cfg(unix)]
#[test]
fn being_killed_or_signalled_leaves_a_whole_file() {
    end_while_saving(&desk_with_old_file(), &[], 5);
}

#[cfg(unix)]
#[test]
#[ignore = "slow"]
fn being_killed_two_hundred_times_leaves_a_whole_file() {
    end_while_saving(&desk_with_old_file(), &[], 200);
}

#[cfg(unix)]
#[test]
#[ignore = "slow, and needs the original ROM and the real disks"]
fn being_killed_two_hundred_times_under_xtaldos_leaves_a_whole_file() {
    let desk = Desk::new();
    desk.new_with_system_of(real::XTALDOS_1_31, "40x1");
    add_old_file(&desk);
    let mos = crate::support::original_mos();
    end_while_saving(&desk, &["--mos", mos.to_str().unwrap()], 200);
}
