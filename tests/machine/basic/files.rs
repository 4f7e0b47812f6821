//! BASIC programs as files of the host: running, testing, listing and debugging them.

use std::fs;

use tempfile::{TempDir, tempdir};

use crate::support::run;

const LISTING: &str = "10 for i=1 to 3\r\n\r\n20 print i*i;\r\n30 next:print \"done\"\r\n";

fn folder_with(listing: &str) -> TempDir {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("my game.bas"), listing).unwrap();
    folder
}

#[test]
fn exec_gives_only_what_the_program_prints() {
    let ran = run(folder_with(LISTING).path(), &["exec", "my game.bas"]).exits_with(0);
    assert_eq!((&*ran.stdout, &*ran.stderr), (" 1  4  9 done\n", ""));
}

#[test]
fn under_exec_only_an_untrapped_error_is_a_failure() {
    let ran = run(
        folder_with("10 print \"a\"\n20 print 1/0").path(),
        &["exec", "my game.bas"],
    )
    .exits_with(1);
    assert!(
        ran.stderr.contains("BASIC error in line 20"),
        "{}",
        ran.stderr
    );
    let trapped = folder_with("10 on err goto 30\n20 print 1/0\n30 print \"an Error\"");
    assert_eq!(
        run(trapped.path(), &["exec", "my game.bas"])
            .exits_with(0)
            .stdout,
        "an Error\n"
    );
}

#[test]
fn a_line_that_is_not_basic_is_named() {
    let told = run(
        folder_with("10 print\nprint 2\n").path(),
        &["exec", "my game.bas"],
    )
    .exits_with(2)
    .stderr;
    assert!(
        told.contains("my game.bas") && told.contains("line 2"),
        "{told}"
    );
}

#[test]
fn an_empty_listing_is_refused() {
    run(folder_with("\r\n").path(), &["exec", "my game.bas"]).exits_with(2);
}

#[test]
fn a_listing_goes_to_a_disk_and_back_and_runs_as_an_xbs_file() {
    let folder = folder_with(LISTING);
    let run = |arguments: &[&str]| run(folder.path(), arguments).exits_with(0).stdout;
    run(&["disk", "new", "a.dsk"]);
    run(&["disk", "put", "a.dsk", "my game.bas", "--as", "GAME.XBS"]);
    assert_eq!(
        run(&["disk", "listing", "a.dsk", "GAME.XBS"]),
        "10 FOR I=1 TO 3\n20 PRINT I*I;\n30 NEXT:PRINT \"done\"\n"
    );
    run(&["disk", "get", "a.dsk", "GAME.XBS"]);
    fs::write(
        folder.path().join("a.test"),
        "boot GAME.XBS\nexpect \"9 done\"",
    )
    .unwrap();
    run(&["test", "--strict", "a.test"]);
}

#[test]
fn the_debugger_breaks_at_a_line_and_names_it() {
    let folder = folder_with(LISTING);
    let commands = [
        "break basic 30 after 1",
        "continue",
        "assert basic_line == 30",
        "screen",
    ];
    let arguments = commands.into_iter().flat_map(|command| ["-e", command]);
    let arguments: Vec<_> = ["my game.bas", "--headless"]
        .into_iter()
        .chain(arguments)
        .collect();
    let shown = run(folder.path(), &arguments).exits_with(0).stdout;
    assert!(shown.contains(" 1  4\n"), "{shown}");
}

#[test]
fn a_strict_test_must_expect_an_error_and_wait_for_the_program() {
    let folder = folder_with("10 print \"Hello\"\n20 print )");
    for (script, status) in [
        ("expect Hello\nexpect Ready", 1),
        ("expect absent Error for 5s", 1),
        ("expect Hello\nwait 1s\nexpect \"Syntax Error\"", 0),
    ] {
        fs::write(
            folder.path().join("a.test"),
            format!("boot \"my game.bas\"\n{script}"),
        )
        .unwrap();
        run(folder.path(), &["test", "a.test"]).exits_with(0);
        run(folder.path(), &["test", "--strict", "a.test"]).exits_with(status);
    }
}
