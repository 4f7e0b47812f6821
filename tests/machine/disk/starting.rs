//! Starting a disk's program, without changing the disk.

use super::*;

/// Prints `text`: LD DE,108h; LD C,9; JP 5
fn printing(text: &str) -> Vec<u8> {
    [&[0x11, 8, 1, 0x0E, 9, 0xC3, 5, 0], text.as_bytes(), b"$"].concat()
}

fn desk_with(image: &str, programs: &[&str]) -> Desk {
    let desk = Desk::new();
    desk.disk(&format!("new {image}"));
    for name in programs {
        if name.ends_with(".COM") {
            desk.write("file", printing(&format!("This is {name}")));
            desk.disk(&format!("put {image} file --as {name}"));
        } else {
            desk.write("file.bas", format!("10 print \"This is \";\"{name}\"\r\n"));
            desk.disk(&format!("put {image} file.bas --as {name}"));
        }
    }
    desk
}

#[test]
fn the_obvious_program_starts_and_the_image_stays() {
    for (programs, obvious) in [
        (&["ONLY.COM", "BACKUP.COM"][..], "ONLY.COM"),
        (&["ONLY.XBS"], "ONLY.XBS"),
        (&["GO.COM"], "GO.COM"),
        (&["OTHER.COM", "GAME.COM"], "GAME.COM"),
    ] {
        let desk = desk_with("game.dsk", programs);
        let before = desk.read("game.dsk");
        desk.emulate(
            &["game.dsk", "--autostart"],
            &[&format!("expect \"This is {obvious}\"")],
        );
        assert!(desk.read("game.dsk") == before);
        assert!(desk.disk("programs game.dsk --json").contains(obvious));
    }
}

#[test]
fn nothing_starts_in_doubt_or_unasked() {
    let desk = desk_with("game.dsk", &["ONE.COM", "TWO.COM"]);
    let stays = ["expect \"0:\"", "expect absent \"This is\" for 10s"];
    desk.emulate(&["game.dsk", "--autostart"], &stays);
    desk.disk("rm game.dsk TWO.COM");
    desk.emulate(&["game.dsk"], &stays);
}

#[test]
fn a_program_can_be_named() {
    let desk = desk_with("game.dsk", &["ONE.COM", "TWO.XBS"]);
    desk.emulate(
        &["game.dsk", "--start", "two"],
        &["expect \"This is TWO.XBS\""],
    );
    desk.emulate(
        &["game.dsk", "--start", "basic"],
        &["expect Ready", "type \"?6*7\\n\"", "expect 42"],
    );
    let told = Ran::of(&mut desk.emulator(&["game.dsk", "--start", "OWE.COM"], &["screen"]))
        .exits_with(2)
        .stderr;
    assert!(
        told.contains("game.dsk") && told.contains("ONE.COM"),
        "{told}"
    );
}

#[test]
fn the_disks_own_interpreter_comes_first_and_then_the_users() {
    let desk = desk_with("game.dsk", &["GAME.XBS"]);
    desk.write("mine.com", printing("The user's"));
    let arguments = ["game.dsk", "--autostart", "--basic", "mine.com"];
    desk.emulate(&arguments, &["expect \"The user's\""]);
    desk.write("XBAS.COM", printing("The disk's"));
    desk.disk("put game.dsk XBAS.COM");
    desk.emulate(&arguments, &["expect \"The disk's\""]);
}

#[test]
fn a_damaged_disk_names_its_damaged_files() {
    /// In an extended DSK: after the disk's header and two tracks, the fifth sector's status bytes.
    const STATUS: usize = 0x100 + 2 * 0x1500 + 0x18 + 4 * 8 + 4;
    const DATA_CRC_ERROR: [u8; 2] = [0x20, 0x20];

    let desk = desk_with("game.dsk", &["HIT.COM", "SOUND.COM"]);
    let mut image = desk.read("game.dsk");
    image[STATUS..][..2].copy_from_slice(&DATA_CRC_ERROR);
    desk.write("game.dsk", image);
    let told = desk.emulate(&["game.dsk"], &["screen"]).stderr;
    assert!(told.contains("damaged, in HIT.COM\n"), "{told}");
}
