//! The built-in commands.

use std::time::Duration;

use tatung_einstein::Einstein;

use super::bench::{Bench, User};

const PROGRAM_START: usize = 0x100;
/// The longest program that XtalDOS 1.31 loads.
const LONGEST_PROGRAM: usize = 0xE300 - PROGRAM_START;
/// Prints its command tail: `LD DE,0081h; LD HL,(0080h); LD H,0; ADD HL,DE; LD (HL),'$'; LD C,9; JP 5`.
const ECHO: &[u8] = b"\x11\x81\x00\x2A\x80\x00\x26\x00\x19\x36$\x0E\x09\xC3\x05\x00";

fn boot(files: &[(&str, &[u8])]) -> (Bench, Einstein) {
    let bench = Bench::new();
    bench.disk("0.dsk", files);
    bench.disk("1.dsk", &[("ECHO.COM", ECHO)]);
    let einstein = bench.boot(&["0.dsk", "1.dsk"]);
    (bench, einstein)
}

fn pattern(length: usize) -> Vec<u8> {
    (0..length).map(|n| (n % 251) as u8).collect()
}

#[test]
fn the_prompt_comes_within_seven_seconds() {
    let (_bench, einstein) = boot(&[]);
    assert!(einstein.elapsed() < Duration::from_secs(7));
}

#[test]
fn a_control_key_on_its_own_chooses_the_width() {
    const COLUMNS: usize = 0xFB4F;
    let (_bench, mut einstein) = boot(&[]);
    for (key, columns) in [("O", 32), ("N", 40)] {
        einstein
            .run_script(&format!("press CTRL+{key} ENTER\nwait 1s"))
            .unwrap();
        assert_eq!(einstein.ram()[COLUMNS], columns);
    }
}

#[test]
fn dir_lists_each_file_once_with_the_totals() {
    let long = pattern(20 * 1024);
    let (_bench, mut einstein) = boot(&[("A.TXT", b"a"), ("LONG.DAT", &long), ("B.TXT", b"")]);
    assert_eq!(
        einstein.command("DIR"),
        " A       .TXT   LONG    .DAT\n B       .TXT\n22K listed, 166K free of 190K\n0:"
    );
    assert_eq!(
        einstein.command("dir *.t?t"),
        " A       .TXT   B       .TXT\n2K listed, 166K free of 190K\n0:"
    );
    assert!(einstein.command("DIR X.*").starts_with("No files\n"));
    assert!(einstein.command("DIR 1:").starts_with(" ECHO    .COM\n"));
}

#[test]
fn disp_shows_text_up_to_its_end_mark() {
    let (_bench, mut einstein) = boot(&[("A.TXT", b"one\ttwo\r\n\x0Cthree\x1Afour")]);
    assert_eq!(einstein.command("DISP A.TXT"), "one     two\n^Lthree\n0:");
    assert_eq!(einstein.command("DISP B.TXT"), "No such file\n0:");
}

#[test]
fn a_key_stops_disp() {
    let text = "again\r\n".repeat(500) + "the end";
    let (_bench, mut einstein) = boot(&[("A.TXT", text.as_bytes())]);
    einstein.type_when_ready("DISP A.TXT\n").unwrap();
    einstein.wait_for_text("again").unwrap();
    einstein.type_text(" ").unwrap();
    assert_eq!(einstein.command("1:"), "1:");
    assert!(!einstein.screen().contains("the end"));
}

#[test]
fn era_asks_about_each_file() {
    let long = pattern(20 * 1024);
    let (_bench, mut einstein) = boot(&[("A.TXT", &long), ("B.TXT", b"b"), ("C.TXT", b"c")]);
    assert_eq!(einstein.command("ERA *.TXT"), "Erase A.TXT (Y/N)?");
    assert_eq!(einstein.answer('Y'), "Erase B.TXT (Y/N)?");
    assert_eq!(einstein.answer('n'), "Erase C.TXT (Y/N)?");
    assert_eq!(einstein.answer('Y'), "0:");
    assert_eq!(
        einstein.command("DIR"),
        " B       .TXT\n2K listed, 186K free of 190K\n0:"
    );
    assert_eq!(einstein.command("ERA A.TXT"), "No such file\n0:");
}

#[test]
fn ren_renames_every_extent_and_overwrites_nothing() {
    let long = pattern(20 * 1024);
    let (bench, mut einstein) = boot(&[("OLD.DAT", &long), ("B.TXT", b"b")]);
    for (line, reply) in [
        ("REN OLD.DAT TO B.TXT", "That name is taken\n0:"),
        ("REN OLD.DAT NEW.DAT", "Use: REN old TO new\n0:"),
        ("REN 0:OLD.DAT TO 1:NEW.DAT", "Use: REN old TO new\n0:"),
        ("REN OLD.DAT TO *.DAT", "Bad file name\n0:"),
        ("REN NONE TO NEW.DAT", "No such file\n0:"),
        ("REN OLD.DAT TO NEW.DAT", "0:"),
        ("REN 1:ECHO.COM TO SAY.COM", "0:"),
        ("1:SAY HELLO", " HELLO\n0:"),
    ] {
        assert_eq!(einstein.command(line), reply, "{line}");
    }
    einstein.close().unwrap();
    assert_eq!(bench.get("0.dsk", "NEW.DAT"), long);
}

#[test]
fn lock_protects_and_hides_until_unlock() {
    let (_bench, mut einstein) = boot(&[("A.TXT", b"a"), ("B.TXT", b"b")]);
    einstein.command("LOCK A.TXT");
    einstein.command("LOCK B.TXT S");
    assert!(einstein.command("DIR").starts_with("*A       .TXT\n2K"));
    assert_eq!(
        einstein.command("SAVE 1 A.TXT"),
        "0: A.TXT is locked. Unlock (Y/N)?"
    );
    einstein.answer('N');
    assert_eq!(einstein.command("DISP A.TXT"), "a\n0:");

    einstein.command("REN A.TXT TO C.TXT");
    einstein.answer('Y');
    einstein.command("UNLOCK B.*");
    let listing = einstein.command("DIR");
    assert!(listing.starts_with(" C       .TXT   B       .TXT\n"));
}

#[test]
fn load_and_save_copy_a_file() {
    let data = pattern(70 * 256);
    let (bench, mut einstein) = boot(&[("A.DAT", &data), ("B.DAT", b"replaced")]);
    assert_eq!(einstein.command("LOAD A.DAT"), "70 page(s)\n0:");
    einstein.command("DIR");
    assert_eq!(einstein.command("SAVE 70 B.DAT"), "0:");
    assert_eq!(einstein.command("SAVE 0 1:EMPTY"), "0:");
    for line in ["SAVE B.DAT", "SAVE 256 B.DAT", "SAVE 1X B.DAT"] {
        assert_eq!(einstein.command(line), "Use: SAVE pages name\n0:");
    }
    einstein.close().unwrap();
    assert_eq!(bench.get("0.dsk", "B.DAT"), data);
    assert_eq!(bench.get("1.dsk", "EMPTY"), b"");
    bench.tool(&["check", "0.dsk"]);
}

#[test]
fn a_save_that_cannot_fit_keeps_the_old_file() {
    let filler = pattern(184 * 1024);
    let (_bench, mut einstein) = boot(&[("OLD.TXT", b"kept"), ("FILLER", &filler)]);
    assert_eq!(
        einstein.command("SAVE 17 OLD.TXT"),
        "No room on the disk\n0:"
    );
    assert_eq!(einstein.command("DISP OLD.TXT"), "kept\n0:");
    assert_eq!(einstein.command("SAVE 16 OLD.TXT"), "0:");
}

#[test]
fn programs_may_be_as_long_as_under_xtaldos() {
    let (fits, too_long) = (pattern(LONGEST_PROGRAM), pattern(LONGEST_PROGRAM + 1));
    let (_bench, mut einstein) = boot(&[("FITS.COM", &fits), ("LONG.COM", &too_long)]);
    assert_eq!(einstein.command("LOAD FITS.COM"), "226 page(s)\n0:");
    assert!(einstein.ram()[PROGRAM_START..].starts_with(&fits));
    assert_eq!(einstein.command("LONG"), "Too big for memory\n0:");
}

#[test]
fn programs_run_by_name_and_again_by_go() {
    let (_bench, mut einstein) = boot(&[("DIR.COM", ECHO), ("ECHO.OBJ", ECHO)]);
    for (line, reply) in [
        ("1:echo one, Two", " ONE, TWO\n0:"),
        ("GO again", " AGAIN\n0:"),
        ("DIR.COM not the command", " NOT THE COMMAND\n0:"),
        ("ECHO.OBJ any type", " ANY TYPE\n0:"),
        ("ECHO", "No such file\n0:"),
        ("EC*", "Bad file name\n0:"),
    ] {
        assert_eq!(einstein.command(line), reply, "{line}");
    }
}

#[test]
fn only_a_drive_with_a_disk_becomes_the_current_one() {
    let (_bench, mut einstein) = boot(&[]);
    assert_eq!(einstein.command("1:"), "1:");
    assert_eq!(einstein.command("ECHO HERE"), " HERE\n1:");
    assert_eq!(einstein.command("2:"), "2: no disk. Retry (Y/N)?");
    assert_eq!(einstein.answer('N'), "1:");
    assert_eq!(einstein.command("7:"), "The drives are 0 to 3\n1:");
    assert_eq!(einstein.command("DRIVE 0"), "0:");
}

#[test]
fn the_monitor_can_be_entered_and_left() {
    let (_bench, mut einstein) = boot(&[]);
    einstein.type_when_ready("MOS\n").unwrap();
    einstein.wait_for_text("\n>").unwrap();
    einstein.type_when_ready("Y\n").unwrap();
    assert_eq!(einstein.command("1:ECHO BACK"), " BACK\n0:");
}

#[test]
fn the_longest_autorun_line_runs_once() {
    let bench = Bench::new();
    bench.disk("0.dsk", &[("ECHO.COM", ECHO)]);
    let line = format!("{:X<124}END", "ECHO ");
    bench.tool(&["autorun", "0.dsk", &line]);
    let mut einstein = bench.boot(&["0.dsk"]);
    einstein.press("CTRL+C").unwrap();
    einstein.command("DIR");
    let text = einstein.screen().rows().concat();
    assert_eq!(text.matches(&line["ECHO ".len()..]).count(), 1, "{text}");
}
