//! The original ROM, XtalDOS and real disks, from `EINSTEIN_MOS` and `EINSTEIN_DISKS`.

use std::time::Duration;

use tatung_einstein::Builder;

use super::*;
use crate::support::{original_mos, real_disk};

pub const XTALDOS_1_31: &str = "XBAS.DSK";
const XTALDOS_2_05: &str = "SYSTEM5.DSK";
const SYSTEM_BYTES: usize = 10_240;

const CPMTOOLS_FORMAT: &str = "diskdef einstein\nseclen 512\ntracks 110\nsectrk 10\nblocksize 2048\nmaxdir 64\nskew 0\nboottrk 2\nos 2.2\nend\n";

fn original() -> Builder {
    Einstein::builder().mos(original_mos())
}

impl Desk {
    fn copy_real(&self, real: &str, name: &str) {
        self.write(name, fs::read(real_disk(real)).unwrap());
    }

    /// Makes a.dsk, an empty disk of some format with a real disk's system, and `sum.com`.
    pub fn new_with_system_of(&self, real: &str, format: &str) {
        self.copy_real(real, "real.dsk");
        self.disk("convert real.dsk real.img");
        self.disk(&format!("new a.img --format {format}"));
        let mut raw = self.read("a.img");
        let drive_formats = raw[6];
        raw[..SYSTEM_BYTES].copy_from_slice(&self.read("real.img")[..SYSTEM_BYTES]);
        raw[6] = drive_formats;
        self.write("a.img", raw);
        self.disk(&format!("convert a.img a.dsk --format {format}"));
        self.fetch("sum.com");
        self.disk("put a.dsk sum.com");
    }

    fn boot_original(&self) -> Einstein {
        let mut einstein = original()
            .file(self.path("a.dsk"))
            .save_disks()
            .boot()
            .unwrap();
        einstein.wait_for_text("0:").unwrap();
        einstein
    }

    fn read_with_cpmtools(&self, name: &str) -> Vec<u8> {
        self.write("diskdefs", CPMTOOLS_FORMAT);
        self.disk("convert a.dsk a.img --force");
        let mut cpmcp = Command::new("cpmcp");
        cpmcp.args(["-f", "einstein", "a.img", &format!("0:{name}"), "copied"]);
        Ran::of(cpmcp.current_dir(self.0.path())).exits_with(0);
        self.read("copied")
    }
}

#[test]
#[ignore = "needs the original ROM"]
fn our_programs_and_disks_do_the_same_on_the_original_rom() {
    drives::format_and_write(original());
    drives::recover_from_an_empty_drive(original());
    drives::boot_and_read_every_format(original);
}

#[test]
#[ignore = "needs the original ROM and real disks"]
fn xtaldos_saves() {
    for real in [XTALDOS_1_31, XTALDOS_2_05] {
        let desk = Desk::new();
        desk.copy_real(real, "a.dsk");
        let mut einstein = desk.boot_original();
        einstein.poke(0x100, &sample(20_480));
        einstein.type_when_ready("SAVE 80 NEW.BIN\n").unwrap();
        einstein.wait(Duration::from_secs(20)).unwrap();
        einstein.close().unwrap();
        assert!(desk.get("a.dsk", "NEW.BIN") == sample(20_480), "{real}");
        desk.disk("check a.dsk");
        assert_eq!(
            desk.read("a.dsk")[..512],
            fs::read(real_disk(real)).unwrap()[..512]
        );
    }
}

#[test]
#[ignore = "needs the original ROM and real disks"]
fn backup_formats_a_blank_disk_and_copies_to_it() {
    let desk = Desk::new();
    let mut unformatted = b"EXTENDED".to_vec();
    unformatted.resize(256, 0);
    unformatted[0x30..0x32].copy_from_slice(&[40, 1]);
    desk.write("b.dsk", unformatted);
    desk.copy_real(XTALDOS_1_31, "a.dsk");
    let machine = original().file(desk.path("a.dsk")).file(desk.path("b.dsk"));
    let mut einstein = machine.save_disks().boot().unwrap();
    einstein.set_timeout(Duration::from_secs(120));
    for (keys, answer) in [
        ("", "0:"),
        ("BACKUP\nF\n1\n", "Verified -- OK"),
        ("NB01\n", "Backed up -- OK"),
    ] {
        einstein.type_when_ready(keys).unwrap();
        einstein.wait_for_text(answer).unwrap();
    }
    einstein.close().unwrap();
    desk.disk("convert a.dsk a.img");
    desk.disk("convert b.dsk b.img");
    assert!(desk.read("a.img") == desk.read("b.img"));
}

#[test]
#[ignore = "needs the original ROM, real disks and cpmtools"]
fn xtaldos_and_cpmtools_read_what_the_tool_puts() {
    for real in [XTALDOS_1_31, XTALDOS_2_05] {
        for size in FILE_SIZES.into_iter().chain([186 << 10]) {
            let desk = Desk::new();
            desk.new_with_system_of(real, "40x1");
            desk.write("file", sample(size));
            desk.disk("put a.dsk file");
            assert!(
                desk.read_with_cpmtools("file") == padded(&sample(size)),
                "{size}"
            );
            assert_guest_reads(&mut desk.boot_original(), "SUM FILE", &sample(size));
        }
    }
}

#[test]
#[ignore = "needs the original ROM and real disks"]
fn xtaldos_2_boots_and_reads_every_format() {
    for (format, room) in FORMATS {
        let desk = Desk::new();
        desk.new_with_system_of(XTALDOS_2_05, format);
        desk.write("full", sample(room - 2048));
        desk.disk("put a.dsk full");
        assert_guest_reads(&mut desk.boot_original(), "SUM FULL", &sample(room - 2048));
    }
}

#[test]
#[ignore = "needs the original ROM and real disks"]
fn every_version_of_xtaldos_runs_the_autorun_line() {
    // 1.11, 1.31, DOS80, 2.00, 2.02 and 2.05.
    for real in [
        "BBCBASIC.DSK",
        XTALDOS_1_31,
        "SYSTEM80.DSK",
        "GETLOSTM.DSK",
        "QOGO2.DSK",
        XTALDOS_2_05,
    ] {
        let desk = Desk::new();
        desk.new_with_system_of(real, "40x1");
        desk.disk("autorun a.dsk SUM SUM.COM");
        // DOS80 prints on the 80-column card.
        let machine = original()
            .card(tatung_einstein::Card::Tk02)
            .file(desk.path("a.dsk"));
        machine
            .boot()
            .unwrap()
            .wait_for_text("Sum 0002")
            .expect(real);
    }
}

#[test]
#[ignore = "needs real disks"]
fn the_tool_lists_and_checks_every_real_disk() {
    let desk = Desk::new();
    let mut checked = 0;
    for entry in fs::read_dir(real_disk("")).unwrap() {
        desk.write("a.dsk", fs::read(entry.unwrap().path()).unwrap());
        let report = desk.try_disk("check a.dsk");
        assert!(matches!(report.status, Some(0 | 1)), "{report:?}");
        let output = desk.disk("ls a.dsk") + &desk.disk("info a.dsk") + &report.stdout;
        assert!(output.lines().all(|line| !line.contains(char::is_control)));
        checked += 1;
    }
    assert!(checked > 0);
}
