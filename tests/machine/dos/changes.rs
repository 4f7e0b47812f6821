//! A disk of another format goes in after the DOS has booted.

use std::fs;

use tatung_einstein::Einstein;

use super::bench::{Bench, Firmware, User};

/// Each format, and the KiB that DIR says it has.
const FORMATS: [(&str, usize); 4] = [("40x1", 190), ("40x2", 390), ("80x1", 390), ("80x2", 790)];
/// Every format follows every other.
const ORDER: [usize; 13] = [0, 1, 0, 2, 0, 3, 1, 2, 1, 3, 2, 3, 0];

/// Puts disks of each format in a drive in turn, and saves a file on each.
fn save_on_each(firmware: Firmware, drive: usize, contents: Option<&[u8]>) {
    let bench = Bench::new();
    bench.disk("boot.dsk", &[]);
    let mut einstein = bench.boot_on(firmware.machine(), &["boot.dsk"]);
    for (nth, (format, kib)) in ORDER.map(|index| FORMATS[index]).into_iter().enumerate() {
        let image = format!("{nth}.dsk");
        bench.tool(&["new", &image, "--format", format]);
        contents.inspect(|contents| bench.put(&image, "OLD", contents));
        bench.insert(&mut einstein, drive, &image);
        assert_eq!(einstein.command(&format!("SAVE 9 {drive}:NEW{nth}")), "0:");
        let listing = einstein.command(&format!("DIR {drive}:NEW{nth}"));
        assert!(
            listing.ends_with(&format!(" free of {kib}K\n0:")),
            "{format}: {listing}"
        );
    }
    einstein.close().unwrap();
    for nth in 0..ORDER.len() {
        let image = format!("{nth}.dsk");
        bench.tool(&["check", &image]);
        assert_eq!(bench.get(&image, &format!("NEW{nth}")).len(), 9 * 256);
        contents.inspect(|&contents| assert!(bench.get(&image, "OLD") == contents));
    }
}

#[test]
fn blank_disks_are_written_in_their_own_format() {
    save_on_each(Firmware::Free, 1, None);
}

/// The file covers the place where another format has its directory, with what passes for one.
#[test]
fn disks_that_start_alike_keep_their_files() {
    save_on_each(Firmware::Free, 3, Some(&[0xE5; 20_480]));
}

#[test]
fn so_do_disks_that_replace_the_boot_disk() {
    save_on_each(Firmware::Free, 0, Some(&[1; 20_480]));
}

#[test]
#[ignore = "needs EINSTEIN_MOS"]
fn formats_are_found_on_the_original_mos_too() {
    save_on_each(Firmware::Original, 1, None);
    save_on_each(Firmware::Original, 0, Some(&[1; 20_480]));
}

#[test]
fn a_file_at_the_far_end_of_each_format_is_read_with_no_write_first() {
    let bench = Bench::new();
    bench.disk("boot.dsk", &[]);
    for (format, kib) in FORMATS {
        bench.tool(&["new", format, "--format", format]);
        bench.put(format, "FIRST", &vec![0; (kib - 8) * 1024]);
        bench.put(format, "LAST", format.as_bytes());
    }
    let mut einstein = bench.boot(&["boot.dsk"]);
    for (format, _) in ORDER.map(|index| FORMATS[index]) {
        bench.insert(&mut einstein, 2, format);
        assert_eq!(einstein.command("DISP 2:LAST"), format!("{format}\n0:"));
    }
}

#[test]
fn a_running_program_needs_no_reset_between_formats() {
    let bench = Bench::new();
    bench.disk("0.dsk", &[]);
    bench.put_program("0.dsk", "swap");
    bench.disk("first.dsk", &[]);
    bench.tool(&["new", "second.dsk", "--format", "80x1"]);
    let mut einstein = bench.boot(&["0.dsk", "first.dsk"]);
    einstein.type_when_ready("SWAP\n").unwrap();
    einstein.wait_for_text("Change the disk").unwrap();
    bench.insert(&mut einstein, 1, "second.dsk");
    einstein.type_text(" ").unwrap();
    einstein.wait_for_text("Finished").unwrap();
    einstein.close().unwrap();
    bench.tool(&["check", "second.dsk"]);
    assert_eq!(bench.get("second.dsk", "TWO.DAT").len(), 6 * 1024);
}

/// The expected values are those of release 1.0.
#[test]
fn an_unchanged_disk_costs_no_time() {
    let bench = Bench::new();
    fs::write(bench.path("LONG.COM"), [0xC9; 40_000]).unwrap();
    let at_start = |script: &str, image: &str| {
        let mut einstein = Einstein::boot(bench.path(image)).unwrap();
        let script = format!("{script}\nexpect reach 0x100 within 30s\nprint tstates * 1000 + r");
        einstein.run_script(&script).unwrap()
    };
    for (format, expected) in [("40x1", "(50012932051)"), ("80x2", "(51129377028)")] {
        bench.tool(&["new", format, "--format", format]);
        bench.tool(&["put", format, "LONG.COM"]);
        let found = at_start("at 6s\ntype \"LONG\\n\"", format);
        assert!(found.contains(expected), "{format}: {found}");
    }
    let found = at_start(
        "at 6s\ntype \"SAVE 9 X\\n\"\nat 15s\ntype \"LONG\\n\"",
        "40x1",
    );
    assert!(found.contains("(86012926110)"), "{found}");
}
