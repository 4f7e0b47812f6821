//! Starting an interpreter, and giving it programs.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use proptest::test_runner::{Config, RngSeed};
use tatung_einstein::{Builder, Einstein};
use tempfile::TempDir;

use crate::support::{original_mos, program, project_file, real_disk, run};

const DISK: &str = "basic.dsk";
const TIMEOUT: Duration = Duration::from_secs(300);

/// An interpreter, and the software beneath it.
#[derive(Clone, Copy, Debug)]
pub enum System {
    /// The free BASIC, DOS and firmware.
    Free,
    /// The free BASIC, on XtalDOS 1.31 and MOS 1.2.
    FreeOnOriginals,
    /// Xtal BASIC 4.2, on the free DOS and firmware.
    Xtal,
}

/// A disk that starts an interpreter.
pub struct BasicDisk {
    folder: TempDir,
    system: System,
}

impl BasicDisk {
    pub fn new(system: System) -> Self {
        let folder = TempDir::new().unwrap();
        let disk = Self { folder, system };
        if let System::FreeOnOriginals = system {
            fs::write(disk.path(DISK), fs::read(real_disk("XBAS.DSK")).unwrap()).unwrap();
            disk.tool(&["rm", "--force", DISK, "*.*"]);
        } else {
            disk.tool(&["new", DISK]);
        }
        let interpreter = match system {
            System::Xtal => disk.get_from(real_disk("XBAS.DSK").to_str().unwrap(), "XBAS.COM"),
            _ => fs::read(project_file("disks/BASIC.COM")).unwrap(),
        };
        disk.put("BASIC.COM", &interpreter);
        disk.autorun("BASIC");
        disk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    #[track_caller]
    fn tool(&self, arguments: &[&str]) {
        run(self.folder.path(), &[&["disk"], arguments].concat()).exits_with(0);
    }

    pub fn autorun(&self, command: &str) {
        self.tool(&["autorun", DISK, command]);
    }

    pub fn put(&self, name: &str, contents: &[u8]) {
        fs::write(self.path(name), contents).unwrap();
        self.tool(&["put", DISK, name]);
    }

    /// Gives the sector that starts with these bytes a bad CRC, in an image with usual tracks.
    pub fn damage(&self, start: &[u8]) {
        const HEADER: usize = 0x100;
        const TRACK: usize = HEADER + 10 * 512;
        const DATA_CRC_ERROR: [u8; 2] = [0x20, 0x20];

        let mut image = fs::read(self.path(DISK)).unwrap();
        let data = image
            .windows(start.len())
            .position(|bytes| bytes == start)
            .unwrap();
        let in_track = (data - HEADER) % TRACK;
        let status = data - in_track + 0x1C + (in_track - HEADER) / 512 * 8;
        image[status..][..2].copy_from_slice(&DATA_CRC_ERROR);
        fs::write(self.path(DISK), image).unwrap();
    }

    /// Stores a listing as TEST.ASC.
    pub fn put_listing(&self, listing: &str) {
        let lines: String = listing.lines().flat_map(|line| [line, "\r\n"]).collect();
        self.put("TEST.ASC", format!("{lines}\x1A").as_bytes());
    }

    pub fn get(&self, name: &str) -> Vec<u8> {
        self.get_from(DISK, name)
    }

    fn get_from(&self, image: &str, name: &str) -> Vec<u8> {
        let folder = TempDir::new().unwrap();
        let copy = folder.path().join("copy");
        self.tool(&["get", image, name, copy.to_str().unwrap()]);
        fs::read(copy).unwrap()
    }

    pub fn machine(&self) -> Builder {
        let machine = Einstein::builder().file(self.path(DISK));
        match self.system {
            System::FreeOnOriginals => machine.mos(original_mos()),
            _ => machine,
        }
    }

    /// Boots to BASIC's prompt. Writes reach the disk.
    pub fn boot(&self) -> Einstein {
        ready(self.machine().save_disks())
    }

    /// Boots, and loads a listing.
    pub fn load(&self, listing: &str) -> Einstein {
        self.put_listing(listing);
        let mut einstein = self.boot();
        einstein.command("LOAD \"TEST.ASC\"");
        einstein
    }
}

pub fn ready(machine: Builder) -> Einstein {
    let mut einstein = machine.boot().unwrap();
    einstein.set_timeout(TIMEOUT);
    einstein.wait_for_text("Ready").unwrap();
    einstein
}

/// A user at BASIC's prompt.
pub trait Programmer {
    /// Types lines, and waits until BASIC wants more.
    fn command(&mut self, lines: &str);
    /// The same on a cleared screen, giving what is then on it.
    fn dialogue(&mut self, lines: &str) -> String;
    /// Runs a program that ends by showing "Finished", and gives what it has printed.
    fn run_to_printer(&mut self) -> String;
}

impl Programmer for Einstein {
    fn command(&mut self, lines: &str) {
        // The last key does nothing, but it too is held back until BASIC is idle.
        self.type_when_ready(&format!("{lines}\n\x1B")).unwrap();
    }

    fn dialogue(&mut self, lines: &str) -> String {
        self.command("CLS");
        self.command(lines);
        let shown = self.screen().rows().join("\n");
        shown.trim_start_matches("Ready").trim().to_owned()
    }

    fn run_to_printer(&mut self) -> String {
        self.type_when_ready("RUN\n").unwrap();
        self.wait_for_text("Finished").unwrap();
        let printed = String::from_utf8_lossy(self.printer_output());
        let lines = printed.lines();
        lines.flat_map(|line| [line.trim_end(), "\n"]).collect()
    }
}

/// A file of tests/programs/basic.
pub fn text_of(name: &str) -> String {
    let text = fs::read_to_string(program(&format!("basic/{name}"))).unwrap();
    text.replace("\r\n", "\n")
}

/// For a property test whose one case is a long list, since each case boots a machine.
pub fn one_seeded_case() -> Config {
    Config {
        cases: 1,
        max_shrink_iters: 0,
        rng_seed: RngSeed::Fixed(1984),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Makes a test of each function that takes a [`System`], and ignored ones for the originals.
macro_rules! on_each_system {
    ($($check:ident),* $(,)?) => {$(
        mod $check {
            use crate::basic::setup::System;

            #[test]
            fn free() {
                super::$check(System::Free);
            }

            #[test]
            #[ignore = "needs EINSTEIN_MOS and EINSTEIN_DISKS"]
            fn originals() {
                super::$check(System::Xtal);
                super::$check(System::FreeOnOriginals);
            }
        }
    )*};
}
pub(super) use on_each_system;
