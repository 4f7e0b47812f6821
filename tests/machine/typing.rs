//! Typing gives exactly what was asked for.

use std::fs;
use std::time::Duration;

use tatung_einstein::{Einstein, ErrorKind};

use crate::support::{original_mos, program, real_disk};

fn slow_echo() -> Einstein {
    let mut einstein = Einstein::boot(program("board/slowecho.com")).unwrap();
    einstein.wait_for_text("Line?").unwrap();
    einstein
}

fn printed(einstein: &Einstein) -> String {
    String::from_utf8_lossy(einstein.printer_output())
        .replace('`', "£")
        .replace('\r', "")
}

#[test]
fn every_character_arrives_as_itself() {
    let text: String = (' '..='~')
        .map(|c| if c == '`' { '£' } else { c })
        .collect();
    let text = text + "aaAAaA--__\n";
    let mut einstein = slow_echo();
    einstein.type_text(&text).unwrap();
    einstein.run_script("expect printer \"\\n\"").unwrap();
    assert_eq!(printed(&einstein), text);
}

#[test]
fn alpha_lock_is_put_back() {
    let mut einstein = slow_echo();
    einstein
        .run_script("type \"q\"\npress Q\nexpect \"qQ\" within 0s")
        .unwrap();
}

#[test]
fn a_key_takes_at_most_120_ms_whether_or_not_the_guest_looks() {
    for mut einstein in [slow_echo(), Einstein::builder().boot().unwrap()] {
        for text in ["A", "HELLO!", "1234567890 1234567890"] {
            let start = einstein.elapsed();
            einstein.type_text(text).unwrap();
            assert!(einstein.elapsed() - start <= Duration::from_millis(120) * text.len() as u32);
        }
    }
}

#[test]
fn the_first_key_waits_a_little_for_a_guest_that_is_still_busy() {
    let mut einstein = Einstein::boot(program("board/counting.com")).unwrap();
    einstein.wait_for_text("Hello").unwrap();
    einstein.type_text("DIRECTORY").unwrap();
    assert!(einstein.screen().contains("\nDIRECTORY\n"));
}

#[test]
fn a_character_with_no_key_is_an_error() {
    let error = slow_echo().type_text("café").unwrap_err();
    assert_eq!(
        (error.kind(), error.to_string().contains('é')),
        (ErrorKind::BadInput, true)
    );
}

#[test]
fn type_file_waits_out_a_guest_that_throws_keys_away_as_it_works() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("lines.txt");
    fs::write(
        &path,
        "\u{FEFF}first line\r\nSecond\t£\r\nno newline\x1Arubbish",
    )
    .unwrap();
    let mut einstein = slow_echo();
    einstein
        .run_script(&format!("type-file \"{}\"\nwait 1s", path.display()))
        .unwrap();
    assert_eq!(printed(&einstein), "first line\nSecond £\nno newline\n");
}

#[test]
fn type_file_finds_a_guest_that_counts_as_it_waits() {
    let mut einstein = Einstein::boot(program("board/counting.com")).unwrap();
    einstein.type_when_ready("Open the mailbox.\n").unwrap();
    assert!(einstein.screen().contains("Open the mailbox.\n"));
}

#[test]
#[ignore = "needs EINSTEIN_MOS and EINSTEIN_DISKS"]
fn two_hundred_lines_of_xtal_basic_list_back_unchanged() {
    let line = |n| format!("{n}0 PRINT \"Line {n}: aa bb_-=+*/<>?;,.()!#$%&@^[]£ Zz\";{n}*2\n");
    let listing: String = (1..=200).map(line).collect();
    for machine in [Einstein::builder(), Einstein::builder().mos(original_mos())] {
        let mut einstein = machine.file(real_disk("XBAS.DSK")).boot().unwrap();
        einstein
            .type_when_ready(&format!("XBAS\n{listing}FOR I=1 TO 5000:NEXT\n"))
            .unwrap();
        einstein.type_when_ready("PRINT#1:LIST ,999\n").unwrap();
        einstein
            .run_script("expect printer \"200*2\" within 200s\nwait 1s")
            .unwrap();
        let listed = printed(&einstein);
        let listed = listed
            .lines()
            .map(str::trim)
            .filter(|line| line.contains("Line"));
        assert!(listed.eq(listing.lines()));
    }
}
