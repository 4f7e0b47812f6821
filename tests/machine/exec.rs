//! `einstein exec`.

use std::fs::{self, File};

use crate::support::{Ran, einstein, project_file};

fn exec(code: &[u8], arguments: &[&str], input: &str) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("my program.com"), code).unwrap();
    fs::write(folder.path().join("input"), input).unwrap();
    let mut command = einstein(
        folder.path(),
        ["exec", "my program.com"].iter().chain(arguments),
    );
    Ran::of(command.stdin(File::open(folder.path().join("input")).unwrap()))
}

fn guess() -> Vec<u8> {
    fs::read(project_file("examples/guess/GUESS.COM")).unwrap()
}

#[test]
fn the_console_is_standard_input_and_output_and_nothing_else_is_said() {
    let ran = exec(&guess(), &[], "37").exits_with(0);
    assert_eq!(
        ran.stdout,
        "Your guess? 3 is too low\nYour guess? 7 is right!\n"
    );
    assert_eq!(ran.stderr, "");
}

#[test]
fn every_way_back_to_dos_ends_the_run() {
    let (ret, jump_to_0, function_0) = ([0xC9], [0xC3, 0, 0], [0x0E, 0, 0xC3, 5, 0]);
    // LD HL,(1); JP (HL)
    for code in [&ret[..], &jump_to_0, &function_0, &[0x2A, 1, 0, 0xE9]] {
        assert_eq!(exec(code, &[], "").exits_with(0).stdout, "");
    }
}

#[test]
fn the_arguments_are_the_command_tail() {
    // Prints from 81h up to a dollar sign: LD DE,81h; LD C,9; JP 5
    let ran = exec(
        &[0x11, 0x81, 0, 0x0E, 9, 0xC3, 5, 0],
        &["--", "one", "-two$"],
        "",
    )
    .exits_with(0);
    assert_eq!(ran.stdout, " ONE -TWO");
}

#[test]
fn a_crash_or_a_hang_is_a_failure_with_the_address() {
    let cases: [(&[u8], &str); 5] = [
        (&[0x00, 0xFF], "monitor at 0x0101"),
        (&[0xC3, 0x00, 0x70], "monitor at 0x7000"),
        (&[0x00, 0x00, 0xCF, 0x9A], "monitor at 0x0102"),
        (&[0xF3, 0x76], "interrupts off at 0x0101"),
        (&[0x18, 0xFE], "still running at 9s"),
    ];
    for (code, message) in cases {
        let ran = exec(code, &["--seconds", "9"], "").exits_with(1);
        assert!(ran.stderr.contains(message), "{ran:?}");
    }
    assert!(
        exec(&guess(), &[], "1")
            .exits_with(1)
            .stderr
            .contains("the input has ended")
    );
}

#[test]
fn the_host_port_logs_and_exits_only_if_asked_for() {
    // Sends "H" and ESC to B1h, and 42 to B0h, then returns.
    let code = [
        0x3E, b'H', 0xD3, 0xB1, 0x3E, 0x1B, 0xD3, 0xB1, 0x3E, 42, 0xD3, 0xB0, 0xC9,
    ];
    assert_eq!(
        exec(&code, &["--host-port"], "").exits_with(42).stderr,
        "einstein: guest: H\\x1B\n"
    );
    assert_eq!(exec(&code, &[], "").exits_with(0).stderr, "");
}

#[test]
fn an_abort_by_dos_is_a_failure() {
    // Opens the file that is named: LD DE,5Ch; LD C,15; CALL 5; RET
    let open = [0x11, 0x5C, 0, 0x0E, 15, 0xCD, 5, 0, 0xC9];
    for (file, input) in [("1:A.TXT", "N"), ("5:A.TXT", "")] {
        let ran = exec(&open, &[file], input).exits_with(1);
        assert!(
            ran.stderr
                .contains("aborted by DOS, after an error in DOS call 15"),
            "{ran:?}"
        );
    }
    exec(&open, &["MISSING.TXT"], "").exits_with(0);
    // CTRL-C at a line's start is the user's own way out: LD DE,100h; LD C,10; CALL 5; RST 38h
    exec(&[0x11, 0, 1, 0x0E, 10, 0xCD, 5, 0, 0xFF], &[], "\x03").exits_with(0);
}

#[test]
fn wiping_the_dos_and_running_into_it_is_a_failure() {
    // DI; LD HL,200h; LD DE,201h; LD BC,FDFFh; LD (HL),0; LDIR
    let wipe = [
        0xF3, 0x21, 0, 2, 0x11, 1, 2, 0x01, 0xFF, 0xFD, 0x36, 0, 0xED, 0xB0,
    ];
    for end in [&[0xC3, 0, 0][..], &[0xC3, 0, 2], &[0xCD, 5, 0], &[0xC9]] {
        let ran = exec(&[&wipe, end].concat(), &[], "").exits_with(1);
        assert!(ran.stderr.contains("overwrote the DOS"), "{ran:?}");
    }
}

#[test]
fn a_warm_start_that_the_program_has_redirected_is_not_its_end() {
    let [page_zero, bios] = ["0", "B"].map(|way| {
        let code = fs::read(project_file("tests/programs/dos/redirect.com")).unwrap();
        exec(&code, &[way], "").exits_with(0).stdout
    });
    assert_eq!([page_zero, bios], ["Back again"; 2]);
}

#[test]
fn input_that_is_not_asked_for_is_left_for_the_next_command() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("input");
    // Prints its tail 40 times, polling the keyboard as DOS does:
    // LD B,40; PUSH BC; LD DE,81h; LD C,9; CALL 5; POP BC; DJNZ -12; RET
    let chatty = [
        0x06, 40, 0xC5, 0x11, 0x81, 0, 0x0E, 9, 0xCD, 5, 0, 0xC1, 0x10, 0xF4, 0xC9,
    ];
    for (code, left) in [(chatty.to_vec(), "7\nrest\n"), (guess(), "rest\n")] {
        fs::write(folder.path().join("a.com"), code).unwrap();
        fs::write(&path, "7\nrest\n").unwrap();
        let input = File::open(&path).unwrap();
        let mut command = einstein(folder.path(), ["exec", "a.com", "hello$"]);
        Ran::of(command.stdin(input.try_clone().unwrap())).exits_with(0);
        assert_eq!(std::io::read_to_string(input).unwrap(), left);
    }
}

#[test]
fn standard_input_may_be_utf_16() {
    let folder = tempfile::tempdir().unwrap();
    let (path, text) = (folder.path().join("input"), "\u{FEFF}37\r\n".encode_utf16());
    fs::write(&path, text.flat_map(u16::to_le_bytes).collect::<Vec<_>>()).unwrap();
    fs::write(folder.path().join("a.com"), guess()).unwrap();
    let mut command = einstein(folder.path(), ["exec", "a.com"]);
    let ran = Ran::of(command.stdin(File::open(path).unwrap())).exits_with(0);
    assert_eq!(ran.stdout, exec(&guess(), &[], "37").stdout);
}
