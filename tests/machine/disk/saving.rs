//! What a guest saves reaches a file, however the run ends.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use super::*;
use crate::support::einstein;

/// Runs until the guest has closed its file, and no further: the drive has had no time to go quiet.
const SAVED_ONCE: &str = "expect \"Saved 0001\"";

/// A disk, a.dsk, whose program saves COUNT over and over.
fn desk_with_saver() -> Desk {
    let desk = Desk::new();
    desk.fetch("saver.com");
    for words in [
        "new a.dsk",
        "put a.dsk saver.com",
        "autorun a.dsk SAVER COUNT",
    ] {
        desk.disk(words);
    }
    desk
}

fn emulator(desk: &Desk, arguments: &[&str], commands: &[&str]) -> Command {
    let mut command = einstein(desk.0.path(), arguments);
    command
        .arg("--headless")
        .args(commands.iter().flat_map(|line| ["-e", line]));
    command.env("HOME", desk.0.path());
    command
}

/// An emulator that goes on saving until it is stopped.
struct Running(Child);

impl Running {
    /// Returns once the guest has saved for the first time.
    fn start(desk: &Desk) -> Self {
        let mut command = emulator(desk, &["a.dsk"], &[SAVED_ONCE, "screen", "wait 100000s"]);
        let mut running = Self(command.stdout(Stdio::piped()).spawn().unwrap());
        let mut lines = BufReader::new(running.0.stdout.as_mut().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().contains("Saved")));
        running
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

#[test]
fn a_save_lasts_whether_the_script_passes_or_fails() {
    for (last, status) in [
        ("screen", 0),
        ("expect \"never\" within 1ms", 1),
        ("screenshot no/such/folder.png", 2),
    ] {
        let desk = desk_with_saver();
        Ran::of(&mut emulator(&desk, &["a.dsk"], &[SAVED_ONCE, last])).exits_with(status);
        assert_eq!(desk.get("a.dsk", "COUNT"), [1; 2048]);
    }
}

#[test]
fn a_save_reaches_the_image_when_the_motor_stops() {
    let desk = desk_with_saver();
    let mut einstein = Einstein::builder()
        .file(desk.path("a.dsk"))
        .save_disks()
        .boot()
        .unwrap();
    einstein.wait_for_text("Saved 0002").unwrap();
    einstein.run_script("wait 1500ms").unwrap();
    assert_eq!(desk.get("a.dsk", "COUNT"), [1; 2048]);
    einstein.run_script("wait 600ms").unwrap();
    assert_eq!(desk.get("a.dsk", "COUNT"), [2; 2048]);
}

#[test]
fn scratch_and_read_only_leave_the_image_alone() {
    let desk = desk_with_saver();
    let before = desk.read("a.dsk");
    Ran::of(&mut emulator(
        &desk,
        &["a.dsk", "--scratch"],
        &["expect \"Saved 0002\""],
    ))
    .exits_with(0);
    Ran::of(&mut emulator(
        &desk,
        &["a.dsk", "--read-only"],
        &["expect \"(Y/N)?\""],
    ))
    .exits_with(0);
    assert!(desk.read("a.dsk") == before);
    assert_eq!(fs::read_dir(desk.0.path()).unwrap().count(), 2);
}

#[test]
fn a_save_on_a_disk_with_no_image_is_kept_and_the_user_is_told_where() {
    let desk = desk_with_saver();
    let commands = ["expect \"0:\"", "type \"SAVE 1 KEPT\\n\"", "wait 5s"];
    fs::create_dir(desk.path("empty")).unwrap();
    let stderr = Ran::of(&mut emulator(&desk, &["empty"], &commands))
        .exits_with(0)
        .stderr;
    assert!(
        stderr.contains("changes to the disk are saved in empty-saved.dsk"),
        "{stderr}"
    );
    assert_eq!(desk.get("empty-saved.dsk", "KEPT").len(), 256);
    assert_eq!(fs::read_dir(desk.path("empty")).unwrap().count(), 0);
}

#[test]
fn an_image_in_use_is_write_protected_for_everyone_else() {
    let desk = desk_with_saver();
    let first = Running::start(&desk);
    let second = Ran::of(&mut emulator(&desk, &["a.dsk"], &["expect \"(Y/N)?\""])).exits_with(0);
    assert!(
        second.stderr.contains("a.dsk: it is in use"),
        "{}",
        second.stderr
    );
    assert!(
        desk.try_disk("rm a.dsk saver.com")
            .exits_with(2)
            .stderr
            .contains("in use")
    );
    assert!(desk.disk("ls a.dsk").contains("SAVER.COM"));
    drop(first);
    desk.disk("rm a.dsk saver.com");
}

#[cfg(unix)]
#[test]
fn a_save_lasts_through_an_interrupt_a_termination_and_a_hang_up() {
    for (signal, status) in [("INT", 130), ("TERM", 143), ("HUP", 129)] {
        let desk = desk_with_saver();
        let mut running = Running::start(&desk);
        let kill = format!("kill -{signal} {}", running.0.id());
        assert!(
            Command::new("sh")
                .args(["-c", &kill])
                .status()
                .unwrap()
                .success()
        );
        assert_eq!(running.0.wait().unwrap().code(), Some(status));
        assert_eq!(desk.get("a.dsk", "COUNT").len(), 2048);
    }
}

/// The drive is quiet only between rounds, so every image that is saved holds one whole round.
fn kill_while_saving(times: u64) {
    let desk = desk_with_saver();
    Ran::of(&mut emulator(&desk, &["a.dsk"], &[SAVED_ONCE])).exits_with(0);
    for nth in 0..times {
        let running = Running::start(&desk);
        std::thread::sleep(std::time::Duration::from_micros(nth * 7919 % 60_000));
        drop(running);
        desk.disk("check a.dsk");
        let count = desk.get("a.dsk", "COUNT");
        assert_eq!(count, [count[0]; 2048]);
    }
}

#[test]
fn being_killed_leaves_a_sound_image() {
    kill_while_saving(8);
}

#[test]
#[ignore = "slow"]
fn being_killed_two_hundred_times_leaves_a_sound_image() {
    kill_while_saving(200);
}
