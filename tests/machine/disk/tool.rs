//! `einstein disk`.

use std::process::Stdio;

use super::*;
use crate::support::{einstein, project_file};

#[track_caller]
fn assert_refused(desk: &Desk, words: &str, cause: &str) {
    let before = desk.read("a.dsk");
    let stderr = desk.try_disk(words).exits_with(2).stderr;
    assert!(
        stderr.contains(cause) && stderr.lines().count() == 1,
        "{stderr}"
    );
    assert!(desk.read("a.dsk") == before, "`{words}` changed the image");
}

/// Changes the directory's first entry, by way of a raw dump.
fn patch_directory(desk: &Desk, offset: usize, bytes: &[u8]) {
    desk.disk("convert a.dsk a.img --force");
    let mut raw = desk.read("a.img");
    raw[10_240 + offset..][..bytes.len()].copy_from_slice(bytes);
    desk.write("a.img", raw);
    desk.disk("convert a.img a.dsk --force");
}

fn desk_with_a_file() -> Desk {
    let desk = Desk::new();
    desk.write("one.txt", "1");
    desk.disk("new a.dsk");
    desk.disk("put a.dsk one.txt");
    desk
}

#[test]
fn the_autorun_line_is_set_shown_and_cleared() {
    let desk = desk_with_a_file();
    desk.disk("autorun a.dsk game -x one.txt");
    assert_eq!(desk.disk("autorun a.dsk"), "GAME -X ONE.TXT\n");
    desk.disk("autorun a.dsk --clear");
    assert_eq!(desk.disk("autorun a.dsk"), "");
}

#[test]
fn files_are_listed_and_erased() {
    let desk = desk_with_a_file();
    desk.write("host name.bin", sample(2049));
    run(
        desk.0.path(),
        &["disk", "put", "a.dsk", "host name.bin", "--as", "two.bin"],
    )
    .exits_with(0);
    assert_eq!(
        desk.disk("ls a.dsk"),
        "ONE.TXT          128\nTWO.BIN         2176\n2 files, 182 KiB free\n"
    );
    desk.disk("rm a.dsk *.txt");
    let listing: serde_json::Value = serde_json::from_str(&desk.disk("ls a.dsk --json")).unwrap();
    let file = serde_json::json!({"name": "TWO.BIN", "size": 2176, "user": 0, "locked": false, "hidden": false});
    assert_eq!(
        listing,
        serde_json::json!({"format": "40x1", "free": 184 << 10, "files": [file]})
    );
}

#[test]
fn a_command_that_fails_says_why_and_changes_nothing() {
    let desk = desk_with_a_file();
    fs::create_dir(desk.path("other")).unwrap();
    desk.write("other/One.Txt", "2");
    desk.write("two.txt", "2");
    desk.write("much-too-long.txt", "3");
    desk.write("big", sample(186 << 10));
    assert_refused(&desk, "new a.dsk", "exists already");
    assert_refused(
        &desk,
        "put a.dsk two.txt big",
        "the disk is full: BIG needs 186 KiB, and 184 KiB are free",
    );
    assert_refused(&desk, "put a.dsk two.txt much-too-long.txt", "--as NAME");
    assert_refused(
        &desk,
        "put a.dsk one.txt other/One.Txt",
        "would both be ONE.TXT",
    );
    assert_refused(&desk, "put a.dsk two.txt missing", "missing: ");
    assert_refused(&desk, "rm a.dsk one.txt two.txt", "no file two.txt");
    assert_refused(&desk, "get a.dsk one.txt a.dsk", "overwrite the image");
    assert_refused(
        &desk,
        &format!("autorun a.dsk {}", "X".repeat(128)),
        "at most 127",
    );
    assert_refused(&desk, "ls one.txt", "one.txt: not a disk image");

    patch_directory(&desk, 9, &[b'T' | 0x80]);
    assert_refused(&desk, "rm a.dsk one.txt", "ONE.TXT is locked");
    assert_refused(&desk, "put a.dsk one.txt", "ONE.TXT is locked");
    desk.disk("rm a.dsk one.txt --force");
}

#[test]
fn a_name_from_a_disk_stays_in_the_folder_and_off_the_terminal() {
    let desk = desk_with_a_file();
    patch_directory(&desk, 1, b"../\x1B[2J");
    assert!(desk.disk("ls a.dsk").starts_with("%2E%2E/%1B[2J.TXT"));
    desk.disk("get a.dsk * out/");
    assert_eq!(desk.read("out/%2E%2E%2F%1B[2J.TXT"), padded(b"1"));
    desk.write("out/%2E%2E%2F%1B[2J.TXT", "mine");
    assert_refused(&desk, "get a.dsk * out/", "exists already");
}

#[test]
fn check_fails_on_a_damaged_directory() {
    let desk = desk_with_a_file();
    assert_eq!(desk.disk("check a.dsk"), "a.dsk: no problems\n");
    patch_directory(&desk, 18, &[1]);
    let report = desk.try_disk("check a.dsk").exits_with(1).stdout;
    assert_eq!(
        report,
        "ONE.TXT: block 1 also belongs to ONE.TXT\na.dsk: 1 problem\n"
    );
}

#[test]
fn a_disk_goes_through_every_kind_of_image_unchanged() {
    let desk = Desk::new();
    desk.write("file", sample(20_000));
    desk.disk("new a.dsk --format 40x2");
    desk.disk("put a.dsk file");
    desk.disk("convert a.dsk b.dsk --to standard");
    assert!(
        desk.disk("info b.dsk")
            .starts_with("image     standard DSK\n")
    );
    desk.disk("convert b.dsk c.img");
    assert_refused(&desk, "convert c.img d.dsk", "--format 40x2");
    desk.disk("convert c.img d.dsk --format 40x2");
    assert!(desk.read("d.dsk") == desk.read("a.dsk"));
}

#[test]
fn a_closed_pipe_is_not_an_error() {
    let desk = desk_with_a_file();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = einstein(desk.0.path(), ["disk", "info", "a.dsk", "--tracks"]);
    assert_eq!(
        Ran::of(command.stdout(Stdio::from(writer)))
            .exits_with(0)
            .stderr,
        ""
    );
}

#[test]
fn each_user_has_files_of_their_own() {
    let desk = desk_with_a_file();
    desk.write("three", "3");
    desk.disk("put a.dsk three --as 3:one.txt");
    assert_eq!(desk.disk("get a.dsk one.txt -").as_bytes(), padded(b"1"));
    assert_eq!(desk.get("a.dsk", "3:ONE.TXT"), padded(b"3"));
    desk.disk("get a.dsk * all/");
    assert_eq!(desk.read("all/ONE.TXT~2"), padded(b"3"));

    desk.disk("rm a.dsk *.txt");
    assert_refused(
        &desk,
        "rm a.dsk one.txt",
        "name another user's as 3:ONE.TXT",
    );
    assert_eq!(desk.get("a.dsk", "one.txt"), padded(b"3"));
    desk.disk("rm a.dsk *:*");
    assert!(desk.disk("ls a.dsk").starts_with("0 files"));
}

#[test]
fn a_program_is_replaced_with_force_and_a_disk_or_a_state_never_is() {
    let desk = desk_with_a_file();
    desk.write("OUT.COM", "old");
    assert_refused(&desk, "get a.dsk one.txt OUT.COM", "--force replaces it");
    desk.disk("get a.dsk one.txt OUT.COM --force");
    desk.disk("get a.dsk one.txt OUT.COM");
    assert_eq!(desk.read("OUT.COM"), padded(b"1"));

    fs::create_dir(desk.path("out")).unwrap();
    for kind in ["raw", "imd", "extended"] {
        desk.disk(&format!("convert a.dsk out/ONE.TXT --force --to {kind}"));
        for place in ["out", "out/ONE.TXT"] {
            assert_refused(
                &desk,
                &format!("get a.dsk one.txt {place} --force"),
                "this is a disk image",
            );
        }
    }
    desk.write(
        "kept",
        fs::read(project_file("tests/fixtures/format-1.state")).unwrap(),
    );
    for words in ["get a.dsk one.txt kept", "convert a.dsk kept", "new kept"] {
        assert_refused(&desk, &format!("{words} --force"), "this is a saved state");
    }
}

/// A limit on the size of files makes a write fail part of the way, as a full disk does.
#[cfg(unix)]
#[test]
fn a_host_file_survives_a_copy_that_fails() {
    let desk = desk_with_a_file();
    desk.write("BIG", sample(100_000));
    desk.disk("put a.dsk BIG");
    desk.write("BIG", "precious");
    for place in [".", "BIG"] {
        let script =
            format!("trap '' XFSZ; ulimit -f 8; \"$0\" disk get a.dsk BIG {place} --force");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_einstein")]);
        Ran::of(shell.current_dir(desk.0.path())).exits_with(2);
        assert_eq!(desk.read("BIG"), b"precious");
    }
}

#[cfg(unix)]
#[test]
fn a_tilde_is_the_home_folder() {
    let (desk, home) = (Desk::new(), desk_with_a_file());
    for words in [
        "new ~/b.dsk",
        "put ~/b.dsk ~/one.txt",
        "convert ~/b.dsk ~/b.imd",
        "get ~/b.imd one.txt ~/out/",
    ] {
        let mut command = einstein(desk.0.path(), ["disk"].into_iter().chain(words.split(' ')));
        Ran::of(command.env("HOME", home.0.path())).exits_with(0);
    }
    assert_eq!(home.read("out/ONE.TXT"), padded(b"1"));
}
