//! The command line and the command language.

use std::fs;
use std::path::Path;

use tempfile::{TempDir, tempdir};

use crate::support::{Ran, einstein, project_file, run};

fn folder_with_guess() -> TempDir {
    let folder = tempdir().unwrap();
    fs::copy(
        project_file("examples/guess/GUESS.COM"),
        folder.path().join("GUESS.COM"),
    )
    .unwrap();
    folder
}

fn headless(folder: &Path, options: &[&str], commands: &[&str]) -> Ran {
    let commands = commands.iter().flat_map(|command| ["-e", command]);
    Ran::of(&mut einstein(
        folder,
        ["--headless"]
            .iter()
            .chain(options)
            .copied()
            .chain(commands),
    ))
}

#[test]
fn a_bad_file_is_one_line_that_names_it_and_status_2() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("empty.dsk"), "").unwrap();
    fs::write(folder.path().join("text.dsk"), "not a disk").unwrap();
    fs::write(folder.path().join("large.rom"), [0; 0x4001]).unwrap();
    let cases: [&[&str]; 7] = [
        &["missing.dsk"],
        &["empty.dsk"],
        &["text.dsk"],
        &["--mos", "empty.dsk"],
        &["--rom", "large.rom"],
        &["--script", "missing.txt"],
        &["--wav", "no/such/folder.wav"],
    ];
    for options in cases {
        let ran = headless(folder.path(), options, &["wait 0s"]).exits_with(2);
        assert_eq!(
            (ran.stdout.as_str(), ran.stderr.lines().count()),
            ("", 1),
            "{ran:?}"
        );
        assert!(ran.stderr.contains(options[options.len() - 1]), "{ran:?}");
    }
}

#[test]
fn a_disk_image_is_never_taken_for_an_output_file() {
    let folder = tempdir().unwrap();
    run(folder.path(), &["disk", "new", "a.dsk"]).exits_with(0);
    for option in ["--wav", "--printer", "--serial"] {
        headless(folder.path(), &[option, "a.dsk"], &["wait 0s"]).exits_with(2);
    }
    run(folder.path(), &["disk", "check", "a.dsk"]).exits_with(0);
}

#[test]
fn common_slips_are_named() {
    let folder = folder_with_guess();
    fs::write(
        folder.path().join("a.test"),
        "boot .\\GUESS.COM\ntype 1\nexpect low within 5s",
    )
    .unwrap();
    let cases: [(&[&str], i32, &str); 6] = [
        (&["--headless", "test"], 2, "`test` must come first"),
        (&["tset"], 2, "did you mean `test`?"),
        (&["a.test"], 2, "is a script"),
        (&["-headless"], 2, "`--headless`?"),
        (
            &["--headless", "-e", "screenshot GUESS.COM"],
            2,
            "not overwritten",
        ),
        (
            &["--headless", "--script", "a.test"],
            1,
            "not reading its keyboard for 1 of",
        ),
    ];
    for (arguments, status, hint) in cases {
        let ran = run(folder.path(), arguments).exits_with(status);
        assert!(ran.stderr.contains(hint), "{ran:?}");
    }
}

#[test]
fn continue_gives_up_when_nobody_could_stop_it() {
    // EI; HALT; JR to the start
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("IDLE.COM"), [0xFB, 0x76, 0x18, 0xFC]).unwrap();
    let ran = headless(folder.path(), &["IDLE.COM"], &["continue"]).exits_with(0);
    assert!(ran.stdout.starts_with("The time is up."), "{ran:?}");
}

#[test]
fn the_whole_script_is_checked_before_it_runs() {
    let folder = tempdir().unwrap();
    let script = "screen\nwiat 2s\nwait 2\npress ENTRE\ntype \"é\"\nexpect \"open\nboot X\n";
    fs::write(folder.path().join("s.txt"), script).unwrap();
    let ran = headless(folder.path(), &["--script", "s.txt"], &[]).exits_with(2);
    assert_eq!(ran.stdout, "");
    let hints = ["`wait`?", "`2s`?", "`ENTER`?", "'é'", "closing", "first"];
    assert_eq!(ran.stderr.lines().count(), hints.len());
    for ((number, line), hint) in (2..).zip(ran.stderr.lines()).zip(hints) {
        assert!(
            line.contains(&format!("s.txt:{number}: ")) && line.contains(hint),
            "{line}"
        );
    }
}

#[test]
fn a_script_reads_the_same_however_it_was_saved() {
    let folder = folder_with_guess();
    let clean = "boot GUESS.COM # a comment\nexpect \"guess?\"\ntype \"£#\"\nwait 100ms\nscreen\n";
    let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
    let variants: [Vec<u8>; 7] = [
        clean.into(),
        format!("\u{FEFF}{}", clean.replace('\n', "\r\n")).into(),
        utf16(&format!("\u{FEFF}{clean}"), u16::to_le_bytes),
        utf16(clean, u16::to_be_bytes),
        clean.chars().map(|c| c as u8).collect(),
        "\tBOOT\tGUESS.COM\n\nEXPECT “guess?” WITHIN 9 S\nTYPE '£#'\nWait 0.1s\nSCREEN".into(),
        clean.replace('\n', "\r").into(),
    ];
    for variant in variants {
        fs::write(folder.path().join("s.txt"), variant).unwrap();
        let ran = headless(folder.path(), &["--script", "s.txt"], &[]).exits_with(0);
        assert!(
            ran.stdout
                .starts_with("Your guess? £ is too high\nYour guess? # is too low\n")
        );
    }
}

#[test]
fn a_failed_expectation_shows_the_line_the_screen_and_pc() {
    let folder = folder_with_guess();
    let ran = headless(
        folder.path(),
        &["GUESS.COM"],
        &["expect \"Nope\" within 8s", "screen"],
    );
    let ran = ran.exits_with(1);
    assert_eq!(ran.stdout, "");
    for part in ["-e:1", "\"Nope\"", "at 8s", "PC = rom:0x", "| Your guess?"] {
        assert!(ran.stderr.contains(part), "{part} in {}", ran.stderr);
    }
}

#[test]
fn at_the_limit_time_stops_and_no_expectation_is_skipped() {
    let folder = folder_with_guess();
    let options = ["GUESS.COM", "--seconds", "1"];
    headless(folder.path(), &options, &[]).exits_with(0);
    let ran = headless(folder.path(), &options, &["wait 20s", "screen"]).exits_with(0);
    assert_eq!(
        (ran.stdout.lines().count(), ran.stdout.contains("guess")),
        (24, false)
    );
    headless(folder.path(), &options, &["wait 20s", "expect guess"]).exits_with(1);
}

#[test]
fn a_screenshot_has_its_size_and_does_not_move_time() {
    let folder = tempdir().unwrap();
    let commands = [
        "at 1s",
        "save-state a",
        "screenshot 1.png",
        "screenshot 2.png border scale 2",
        "save-state b",
    ];
    headless(folder.path(), &[], &commands).exits_with(0);
    let read = |name| fs::read(folder.path().join(name)).unwrap();
    assert_eq!(read("a"), read("b"));
    for (name, size) in [("1.png", (256, 192)), ("2.png", (568, 588))] {
        let png = png::Decoder::new(std::io::Cursor::new(read(name)))
            .read_info()
            .unwrap();
        assert_eq!(png.info().size(), size);
    }
}

#[test]
fn disks_can_be_changed_and_their_files_expected() {
    let folder = folder_with_guess();
    run(folder.path(), &["disk", "new", "a.dsk"]).exits_with(0);
    let commands = [
        "eject 0",
        "expect \">\"",
        "insert 0 a.dsk",
        "reset",
        "expect \"0:\"",
        "type \"SAVE 1 NEW.BIN\\n\"",
        "expect file 0:NEW.BIN",
        "insert 1 GUESS.COM",
        "expect file 1:guess.com \"too low\" within 0s",
        "expect file OTHER within 1s",
    ];
    let ran = headless(folder.path(), &[], &commands).exits_with(1);
    assert!(
        ran.stderr.contains("-e:10: ") && ran.stderr.contains("has [NEW.BIN]"),
        "{ran:?}"
    );
    assert!(
        run(folder.path(), &["disk", "ls", "a.dsk"])
            .stdout
            .contains("NEW.BIN")
    );
}

#[test]
fn each_kind_of_expectation_can_fail() {
    let folder = folder_with_guess();
    for expectation in [
        "absent \"guess\"",
        "regex \"^guess\"",
        "row 0 \"Your\"",
        "printer \"x\"",
        "serial \"x\"",
        "log \"x\"",
        "exit 0",
        "sound",
        "screenshot missing.png",
    ] {
        let commands = [
            "expect guess",
            &format!("expect {expectation} within 100ms"),
        ];
        let ran = headless(folder.path(), &["GUESS.COM"], &commands).exits_with(1);
        assert!(ran.stderr.contains("-e:2: "), "{ran:?}");
    }
}

#[test]
fn a_reader_that_goes_away_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = einstein(
        Path::new("."),
        ["--headless", "-e", "screen", "-e", "screen"],
    );
    assert_eq!(Ran::of(command.stdout(writer)).exits_with(0).stderr, "");
}

#[test]
fn a_control_code_in_a_pattern_does_not_reach_the_terminal() {
    let command = "expect regex \"a\x1Bc\" within 1ms";
    let ran = headless(tempdir().unwrap().path(), &[], &[command]).exits_with(1);
    assert!(
        ran.stderr.contains(r"/a\u{1b}c/") && !ran.stderr.contains('\x1B'),
        "{ran:?}"
    );
}
