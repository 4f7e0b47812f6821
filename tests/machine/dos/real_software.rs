//! Real programs, copied to a disk with the free DOS, keep files on it.

use std::time::Duration;

use super::bench::{Bench, Firmware};
use crate::support::real_disk;

/// Long enough for any of these programs to obey a line.
const PAUSE: Duration = Duration::from_secs(30);

/// Types each line of the dialogue, and waits for its reply, on both firmwares.
fn converse(disk: &str, files: &[&str], dialogue: &[(&str, &str)], saved_file: &str) {
    for firmware in [Firmware::Free, Firmware::Original] {
        let bench = Bench::new();
        bench.disk("0.dsk", &[]);
        for name in files {
            let contents = bench.get(real_disk(disk).to_str().unwrap(), name);
            bench.put("0.dsk", name, &contents);
        }
        let mut einstein = bench.boot_on(firmware.machine(), &["0.dsk"]);
        for (lines, reply) in dialogue {
            for line in lines.split('\n') {
                einstein.wait(PAUSE).unwrap();
                einstein.type_text(&format!("{line}\n")).unwrap();
            }
            einstein.wait_for_text(reply).unwrap();
        }
        einstein.close().unwrap();
        bench.tool(&["check", "0.dsk"]);
        assert!(!bench.get("0.dsk", saved_file).is_empty());
    }
}

#[test]
#[ignore = "needs EINSTEIN_MOS and EINSTEIN_DISKS"]
fn xtal_basic_saves_loads_and_runs() {
    let dialogue = [
        ("XBAS", "Size:  43324"),
        ("10 PRINT 6*7\nSAVE \"T\"\nNEW\nLOAD \"T\"\nRUN", " 42"),
        ("LOCK \"T.XBS\"\nERA \"T.XBS\"", "File Locked Error"),
        ("DOS", "\n0:"),
    ];
    converse("XBAS.DSK", &["XBAS.COM"], &dialogue, "T.XBS");
}

#[test]
#[ignore = "needs EINSTEIN_MOS and EINSTEIN_DISKS"]
fn bbc_basic_saves_loads_and_runs() {
    let dialogue = [
        ("BBCBASIC", "R.T.Russell"),
        ("10 PRINT 7*8\nSAVE \"T\"\nNEW\nLOAD \"T\"\nRUN", " 56"),
    ];
    converse("BBCBASIC.DSK", &["BBCBASIC.COM"], &dialogue, "T.BBC");
}

#[test]
#[ignore = "needs EINSTEIN_MOS and EINSTEIN_DISKS"]
fn zork_saves_and_restores() {
    let dialogue = [
        ("ZORK1", "West of House"),
        ("N", "Score: 0/1"),
        ("SAVE\n\n", "Ok."),
        ("E", "Score: 0/2"),
        ("RESTORE\n\n", "Score: 0/1"),
    ];
    let files = ["ZORK1.COM", "ZORK1.DAT"];
    converse("ZORK1.DSK", &files, &dialogue, "ZORK1.SAV");
}
