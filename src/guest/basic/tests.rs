use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::keywords::{FIRST_SERIES, SECOND_SERIES};
use super::tokenise::LineFault;
use super::*;

const INTERPRETER: &[u8] = include_bytes!("../../../disks/BASIC.COM");
const SAMPLE_LISTING: &str = include_str!("../../../tests/programs/basic/tokens.asc");
/// What Xtal BASIC 4.2 saves of that listing.
const SAMPLE_FILE: &[u8] = include_bytes!("../../../tests/programs/basic/tokens.xbs");

fn fault(listing: &str) -> (usize, LineFault) {
    let error = tokenise(listing).unwrap_err();
    (error.line, error.fault)
}

fn relisted(listing: &str) -> String {
    list(&tokenise(listing).unwrap()).unwrap()
}

/// A file of one line, numbered 1.
fn file_of(tokens: &[u8]) -> Vec<u8> {
    let length = u16::try_from(tokens.len() + 5).unwrap();
    [&length.to_le_bytes(), &[1, 0], tokens, &[0, 0, 0]].concat()
}

#[test]
fn a_line_is_its_length_number_tokens_and_a_zero() {
    assert_eq!(
        tokenise("10 PRINT X").unwrap(),
        [0x08, 0x00, 0x0A, 0x00, 0xA2, 0x20, 0x58, 0x00, 0x00, 0x00]
    );
}

#[test]
fn the_sample_is_tokenised_as_xtal_basic_does_it() {
    assert_eq!(tokenise(SAMPLE_LISTING).unwrap(), SAMPLE_FILE);
    assert_eq!(tokenise(&list(SAMPLE_FILE).unwrap()).unwrap(), SAMPLE_FILE);
}

#[test]
fn the_keywords_are_the_interpreter_s() {
    for series in [FIRST_SERIES, SECOND_SERIES] {
        let table = format!("{series},\0");
        let mut places = INTERPRETER.windows(table.len());
        assert!(places.any(|place| place == table.as_bytes()), "{series}");
    }
}

#[test]
fn a_listing_reads_the_same_however_it_was_saved() {
    let clean = tokenise("10 PRINT \"Hi\"\n20 GOTO 10\n").unwrap();
    for listing in [
        "10 print \"Hi\"\r\n20 goto 10",
        "10 PRINT \"Hi\"\r20 GOTO 10\r",
        "\u{FEFF}\n  10\tPRINT\t\"Hi\"\n \t\n\n20GOTO 10\n\n",
        "20 GOTO 10\n10 ? \"Hi\"\n\x1A\x1Ajunk",
        "10 END\n15 END\n20 GOTO 10\n10 PRINT \"Hi\"\n15\n99 \n",
    ] {
        assert_eq!(tokenise(listing).unwrap(), clean, "{listing:?}");
    }
}

#[test]
fn a_line_that_cannot_be_basic_is_named() {
    assert_eq!(fault("10 END\r\n\r\nPRINT"), (3, LineFault::NoNumber));
    assert_eq!(
        fault("65535 END\r65536 END"),
        (2, LineFault::NumberTooLarge)
    );
    assert_eq!(fault("1 ?\"é\""), (1, LineFault::Character('é')));
    assert_eq!(fault("1 ?\"\\x00\""), (1, LineFault::Character('\0')));
    assert_eq!(
        tokenise("\n1 REM \x1B[2J").unwrap_err().to_string(),
        "line 2: a BASIC line cannot hold the character '\\u{1b}'"
    );
}

#[test]
fn lines_and_programs_may_reach_their_limits_but_not_pass_them() {
    let remark = |number: usize, length: usize| format!("{number} REM{}\n", "x".repeat(length - 1));
    assert!(tokenise(&remark(1, 255)).is_ok());
    assert_eq!(fault(&remark(1, 256)), (1, LineFault::TooLong));

    let most: String = (1..=216).map(|number| remark(number, 195)).collect();
    let full = tokenise(&(most.clone() + &remark(217, 119))).unwrap();
    assert_eq!(full.len(), 43_324 + 2);
    assert_eq!(
        fault(&(most + &remark(217, 120))),
        (217, LineFault::ProgramTooLarge)
    );
}

#[test]
fn what_is_not_text_is_listed_as_an_escape() {
    let file = file_of(b"\xA2\"\x1B\xA0`\\x41\\n\":\xFF\x99\xF0:\xA4\x07\xA2");
    let listing = list(&file).unwrap();
    assert_eq!(
        listing,
        "1 PRINT\"\\x1B\\xA0£\\x5Cx41\\n\":\\xFF\\x99\\xF0:REM\\x07\\xA2\n"
    );
    assert_eq!(tokenise(&listing).unwrap(), file);
}

#[test]
fn case_is_kept_only_in_quotes_remarks_and_data() {
    assert_eq!(
        relisted("1 ifa$=\"to\"then?\"or\n2 data or:end\n3 origin x,y:rem or"),
        "1 IFA$=\"to\"THENPRINT\"or\n2 DATA or:end\n3 ORIGIN X,Y:REM or\n"
    );
}

#[test]
fn junk_after_the_end_is_ignored() {
    let file = [file_of(b"\x8E"), vec![0xE5; 100]].concat();
    assert_eq!(list(&file).unwrap(), "1 END\n");
}

#[test]
fn damage_is_reported_with_the_last_good_line() {
    let file = tokenise("10 END\n20 PRINT 12345").unwrap();
    assert_eq!(list(&file[..10]), Err(DamagedProgram::AfterLine(10)));
    assert_eq!(
        list(&file[..file.len() - 1]),
        Err(DamagedProgram::AfterLine(20))
    );
    let scrambled: Vec<u8> = file.iter().map(|byte| byte ^ 0x5A).collect();
    for unreadable in [&scrambled[..], b"", b"10 END\r\n", &[4, 0, 0, 0, 0, 0]] {
        assert_eq!(list(unreadable), Err(DamagedProgram::Unreadable));
    }
}

proptest! {
    #![proptest_config(Config {
        rng_seed: RngSeed::Fixed(1984),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn any_line_is_listed_as_one_row_of_text(tokens in vec(1..=u8::MAX, 0..60)) {
        let listing = list(&file_of(&tokens)).unwrap();
        prop_assert!(!listing.strip_suffix('\n').unwrap().contains(char::is_control));
    }

    #[test]
    fn a_damaged_file_is_refused_or_listed_as_text(at in 0..SAMPLE_FILE.len(), byte: u8) {
        let mut file = SAMPLE_FILE.to_vec();
        file[at] = byte;
        let listing = list(&file).unwrap_or_default();
        prop_assert!(!listing.contains(|c: char| c.is_control() && c != '\n'));
        prop_assert!(list(&SAMPLE_FILE[..at]).is_err());
    }

    #[test]
    fn any_string_survives_being_listed(text in vec(1..=u8::MAX, 0..60)) {
        let text: Vec<u8> = text.into_iter().filter(|&code| code != QUOTE).collect();
        let file = file_of(&[b"\xA2\"", &text[..]].concat());
        prop_assert_eq!(tokenise(&list(&file).unwrap()).unwrap(), file);
    }
}
