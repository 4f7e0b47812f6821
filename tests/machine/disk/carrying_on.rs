//! Writes to a disk that has no image to take them are not forgotten.

use super::*;

fn save(name: &str) -> [String; 3] {
    [
        "expect \"0:\"".into(),
        format!("type \"SAVE 1 {name}\\n\""),
        "wait 8s".into(),
    ]
}

fn desk_with_zip() -> Desk {
    let desk = Desk::new();
    desk.disk("new game.dsk");
    desk.disk("new other.dsk");
    desk.zip("game.zip", &["game.dsk"]);
    desk
}

fn save_in_a_run(desk: &Desk, arguments: &[&str], name: &str) -> String {
    desk.emulate(arguments, &save(name).each_ref().map(String::as_str))
        .stderr
}

#[test]
fn a_disk_that_is_swapped_out_and_back_has_its_writes() {
    for arguments in [
        &["game.zip"][..],
        &["game.dsk", "--scratch"],
        &["game.zip", "--scratch"],
    ] {
        let desk = desk_with_zip();
        let (saving, back) = (save("KEPT.TXT"), format!("insert 0 {}", arguments[0]));
        let mut commands: Vec<_> = saving.iter().map(String::as_str).collect();
        commands.extend([
            "insert 0 other.dsk",
            "wait 1s",
            &back,
            "reset",
            "wait 8s",
            "expect absent KEPT",
        ]);
        commands.extend(["type \"DIR\\n\"", "expect KEPT"]);
        desk.emulate(arguments, &commands);
        assert!(!desk.disk("ls game.dsk").contains("KEPT"));
    }
}

#[test]
fn three_runs_that_continue_leave_one_image_with_all_three_saves() {
    for source in ["game.zip", "game", "game.com"] {
        let desk = desk_with_zip();
        fs::create_dir(desk.path("game")).unwrap();
        desk.write("game.com", [0xC9]);
        for name in ["ONE", "TWO", "THREE"] {
            save_in_a_run(&desk, &[source, "--continue"], name);
        }
        let listed = desk.disk("ls game-saved.dsk");
        assert!(
            ["ONE", "TWO", "THREE"]
                .iter()
                .all(|name| listed.contains(name)),
            "{source}: {listed}"
        );
        assert!(!desk.path("game-saved-2.dsk").exists());
    }
}

#[test]
fn a_fresh_run_leaves_the_earlier_saves_alone() {
    let desk = desk_with_zip();
    save_in_a_run(&desk, &["game.zip"], "ONE");
    let told = save_in_a_run(&desk, &["game.zip"], "TWO");
    assert!(told.contains("--continue"), "{told}");
    save_in_a_run(&desk, &["game.zip", "--continue", "--fresh"], "THREE");
    assert!(!desk.disk("ls game-saved.dsk").contains("TWO"));
    assert!(!desk.disk("ls game-saved-3.dsk").contains("TWO"));
}

#[test]
fn another_file_of_the_same_name_does_not_continue_from_these_saves() {
    let desk = desk_with_zip();
    desk.write("game.com", [0xC9]);
    save_in_a_run(&desk, &["game.zip", "--continue"], "ONE");
    save_in_a_run(&desk, &["game.com", "--continue"], "TWO");
    assert!(!desk.disk("ls game-saved-2.dsk").contains("ONE"));
}

#[test]
fn a_state_of_an_unchanged_disk_goes_on_saving_to_its_image() {
    let desk = desk_with_zip();
    desk.emulate(&["game.dsk"], &["expect \"0:\"", "save-state s.state"]);
    let saving = save("KEPT");
    let mut commands = vec!["load-state s.state"];
    commands.extend(saving.iter().map(String::as_str));
    desk.emulate(&["game.dsk"], &commands);
    assert_eq!(desk.get("game.dsk", "KEPT").len(), 256);
}

#[test]
fn what_the_guest_saved_over_a_host_file_is_never_replaced() {
    let desk = Desk::new();
    desk.write("game.bas", "10 REM first");
    let run = |typed: &str| {
        desk.emulate(
            &["game.bas", "--continue"],
            &["expect Ready", &format!("type {typed:?}"), "wait 8s"],
        )
    };
    run("20 REM typed\nSAVE \"GAME\"\n");
    run("SAVE \"COPY\"\n");
    assert!(
        desk.disk("listing game-saved.dsk COPY.XBS")
            .contains("typed")
    );

    desk.write("game.bas", "10 REM second");
    run("SAVE \"LAST\"\n");
    assert!(
        desk.disk("listing game-saved.dsk GAME.XBS")
            .contains("typed")
    );
    assert!(
        desk.disk("listing game-saved-2.dsk GAME.XBS")
            .contains("second")
    );
    assert!(desk.disk("ls game-saved-2.dsk").contains("COPY"));
}

#[test]
fn a_disk_that_went_back_in_time_is_the_one_that_returns_to_the_drive() {
    let desk = desk_with_zip();
    let [undone, kept] = ["UNDONE", "KEPT"].map(save);
    let mut commands: Vec<_> = undone.iter().map(String::as_str).collect();
    commands.extend(["rewind 9s", "wait 3s", "reset", "wait 8s"]);
    commands.extend(kept.iter().map(String::as_str));
    commands.extend([
        "insert 0 other.dsk",
        "insert 0 game.dsk",
        "reset",
        "wait 8s",
        "type \"DIR\\n\"",
        "expect KEPT",
    ]);
    desk.emulate(&["game.dsk"], &commands);
    assert!(desk.disk("ls game.dsk").contains("UNDONE"));
}
