//! Making disks, and using the DOS's prompt.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use tatung_einstein::{Builder, Einstein};
use tempfile::TempDir;

use crate::support::{original_mos, program, real_disk, run};

/// Where the programs of tests/programs/dos write their logs.
const LOG: usize = 0x4000;
const GLANCE: Duration = Duration::from_millis(100);
/// Filling the largest disk takes minutes.
const PATIENCE: Duration = Duration::from_secs(600);

#[derive(Clone, Copy, Debug)]
pub enum Firmware {
    Free,
    Original,
}

impl Firmware {
    pub fn machine(self) -> Builder {
        match self {
            Self::Free => Einstein::builder(),
            Self::Original => Einstein::builder().mos(original_mos()),
        }
    }
}

/// A folder of disk images.
pub struct Bench(TempDir);

impl Bench {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Runs `einstein disk`, which must succeed, and gives its output.
    #[track_caller]
    pub fn tool(&self, arguments: &[&str]) -> String {
        let arguments = [&["disk"], arguments].concat();
        run(self.0.path(), &arguments).exits_with(0).stdout
    }

    /// Makes a 40-track, single-sided disk with the free DOS and these files.
    pub fn disk(&self, image: &str, files: &[(&str, &[u8])]) {
        self.tool(&["new", image]);
        for (name, contents) in files {
            self.put(image, name, contents);
        }
    }

    /// Makes an empty disk with XtalDOS 1.31.
    pub fn xtaldos_disk(&self, image: &str) {
        fs::write(self.path(image), fs::read(real_disk("XBAS.DSK")).unwrap()).unwrap();
        self.tool(&["rm", "--force", image, "*.*"]);
    }

    pub fn put(&self, image: &str, name: &str, contents: &[u8]) {
        fs::write(self.path(name), contents).unwrap();
        self.tool(&["put", image, name]);
    }

    /// Adds one of the programs of tests/programs/dos.
    pub fn put_program(&self, image: &str, name: &str) {
        let path = program(&format!("dos/{name}.com"));
        self.tool(&["put", image, path.to_str().unwrap()]);
    }

    pub fn get(&self, image: &str, name: &str) -> Vec<u8> {
        let folder = TempDir::new().unwrap();
        let copy = folder.path().join("copy");
        self.tool(&["get", image, name, copy.to_str().unwrap()]);
        fs::read(copy).unwrap()
    }

    /// Boots to the prompt with these images in the drives. Writes reach them.
    pub fn boot(&self, images: &[&str]) -> Einstein {
        self.boot_on(Firmware::Free.machine(), images)
    }

    pub fn boot_on(&self, machine: Builder, images: &[&str]) -> Einstein {
        let machine = images
            .iter()
            .fold(machine, |machine, image| machine.file(self.path(image)));
        let mut einstein = machine.save_disks().boot().unwrap();
        einstein.wait_for_text("0:").unwrap();
        einstein.set_timeout(PATIENCE);
        einstein
    }

    pub fn insert(&self, einstein: &mut Einstein, drive: usize, image: &str) {
        let command = format!("insert {drive} {:?}", self.path(image));
        einstein.run_script(&command).unwrap();
    }
}

/// A user at the DOS's prompt.
pub trait User {
    /// Types a command, and gives what follows it on the screen, up to the next prompt or question.
    fn command(&mut self, line: &str) -> String;
    /// Answers a question, and gives what follows it in the same way.
    fn answer(&mut self, key: char) -> String;
    /// Waits for a program of tests/programs/dos to finish, and gives its log.
    fn finished_log(&mut self) -> String;
}

impl User for Einstein {
    fn command(&mut self, line: &str) -> String {
        self.type_when_ready(&format!("{line}\n")).unwrap();
        reply(self, &format!(":{line}"))
    }

    fn answer(&mut self, key: char) -> String {
        self.type_when_ready(&key.to_string()).unwrap();
        reply(self, &format!("?{}", key.to_ascii_uppercase()))
    }

    fn finished_log(&mut self) -> String {
        self.wait_for_text("Finished").unwrap();
        let text = self.ram()[LOG..].split(|&byte| byte == 0).next().unwrap();
        String::from_utf8_lossy(text).trim().to_owned()
    }
}

/// The rows after the last that ends with `echo`, once the DOS wants a key again.
fn reply(einstein: &mut Einstein, echo: &str) -> String {
    let deadline = einstein.elapsed() + PATIENCE;
    loop {
        einstein.wait(GLANCE).unwrap();
        let screen = einstein.screen();
        let rows = screen.rows();
        let start = rows.iter().rposition(|row| row.ends_with(echo));
        let text = rows[start.map_or(0, |row| row + 1)..].join("\n");
        let text = text.trim_end();
        let last = text.lines().last().unwrap_or_default();
        if matches!(last.as_bytes(), [b'0'..=b'3', b':']) || last.ends_with("(Y/N)?") {
            return text.to_owned();
        }
        assert!(einstein.elapsed() < deadline, "no prompt:\n{screen}");
    }
}
