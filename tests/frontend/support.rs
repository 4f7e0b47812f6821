//! Processes and waiting. Nothing here sleeps for a fixed time, so a busy machine is only slower.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use tempfile::TempDir;

pub const EINSTEIN: &str = env!("CARGO_BIN_EXE_einstein");
/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(40);

/// Asks until there is an answer. The last reason for having none goes into the failure.
#[track_caller]
pub fn eventually<T>(mut ask: impl FnMut() -> Result<T, String>) -> T {
    let start = Instant::now();
    loop {
        match ask() {
            Ok(answer) => return answer,
            Err(reason) => assert!(start.elapsed() < PATIENCE, "gave up waiting: {reason}"),
        }
        thread::sleep(Duration::from_millis(50));
    }
}

#[track_caller]
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    eventually(|| holds().then_some(()).ok_or(what.into()));
}

/// Waits until `read` gives text with `wanted` in it, and returns that.
#[track_caller]
pub fn wait_for_text(wanted: &str, mut read: impl FnMut() -> String) -> String {
    eventually(|| match read() {
        text if text.contains(wanted) => Ok(text),
        text => Err(format!("{wanted:?} is not in:\n{text}")),
    })
}

/// What a command prints, whether or not it succeeds.
pub fn output(command: &mut Command) -> String {
    let output = command
        .output()
        .unwrap_or_else(|error| panic!("{command:?}: {error}"));
    String::from_utf8_lossy(&output.stdout).into()
}

/// A child that does not outlive its test.
pub struct Process(pub Child);

impl Process {
    pub fn start(command: &mut Command) -> Self {
        Self(
            command
                .spawn()
                .unwrap_or_else(|error| panic!("{command:?}: {error}")),
        )
    }

    pub fn signal(&self, name: &str) {
        signal(&self.0.id().to_string(), name);
    }

    #[track_caller]
    pub fn exit_status(&mut self) -> Option<i32> {
        eventually(|| self.0.try_wait().unwrap().ok_or("the exit".into())).code()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub fn signal(process: &str, name: &str) {
    output(Command::new("sh").args(["-c", &format!("kill -{name} {process}")]));
}

/// A test's own folder, which is also the home of all that it starts.
pub struct Folder(TempDir);

impl Folder {
    /// It holds DOS.DSK, which boots to the prompt, and bin/, which is first on the PATH.
    pub fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        fs::create_dir(folder.path("bin")).unwrap();
        folder.disk("DOS.DSK", &[]);
        folder
    }

    pub fn einstein(&self, arguments: &[&str]) -> String {
        output(self.command(EINSTEIN).args(arguments))
    }

    /// Makes a disk of programs, each of which prints "I am" and its name.
    pub fn disk(&self, name: &str, programs: &[&str]) {
        // LD DE,0109h / LD C,9 / CALL 5 / RET
        const PRINT: &[u8] = b"\x11\x09\x01\x0E\x09\xCD\x05\x00\xC9";
        self.einstein(&["disk", "new", name]);
        for program in programs {
            let file = format!("{program}.COM");
            fs::write(
                self.path(&file),
                [PRINT, format!("I am {program}$").as_bytes()].concat(),
            )
            .unwrap();
            self.einstein(&["disk", "put", name, &file]);
        }
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    pub fn create(&self, name: &str) -> File {
        File::create(self.path(name)).unwrap()
    }

    /// A command that cannot reach the user's own display, terminal or sound server.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.0.path())
            .stdin(Stdio::null())
            .stderr(Stdio::null())
            .env_clear();
        command
            .env(
                "PATH",
                format!(
                    "{}:{}",
                    self.path("bin").display(),
                    std::env::var("PATH").unwrap()
                ),
            )
            .env("LANG", "C.UTF-8");
        command
            .env("HOME", self.0.path())
            .env("XDG_RUNTIME_DIR", self.0.path());
        command.env(
            "PULSE_SERVER",
            format!("unix:{}", self.path("pulse.socket").display()),
        );
        command
    }
}
