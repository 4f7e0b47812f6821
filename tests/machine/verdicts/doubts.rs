//! Doubtful passes get a warning, and fail under `--strict`.

use std::time::{Duration, SystemTime};

use super::*;

impl Bench {
    /// `boot` is line 1.
    #[track_caller]
    fn doubts(&self, script: &str, line: usize, reason: &str) {
        let ran = self
            .test_with(&["--junit", "out.xml"], script)
            .exits_with(0);
        let junit = fs::read_to_string(self.0.path().join("out.xml")).unwrap();
        let strict = self.test_with(&["--strict"], script).exits_with(1);
        let start = format!("a.test:{line}: warning: ");
        for text in [ran.stdout, junit, strict.stdout] {
            let is_warning = |shown: &str| shown.contains(&start) && shown.contains(reason);
            assert!(text.lines().any(is_warning), "{script}\n{text}");
        }
    }
}

#[test]
fn a_crash_or_a_hang_that_nobody_looks_at() {
    let cases: [(&[u8], &str); 5] = [
        (&[RST_38], "monitor at 0x0108"),
        (&[0xCF, 0x9A], "monitor at 0x0108"),
        (&[0xF3, 0x76], "halted with interrupts off"),
        (&[0xF3, 0x18, 0xFE], "hung in a loop"),
        (
            &[0xF3, 0, 0, 0x18, 0xFC],
            "hung in a loop with interrupts off at 0x0109",
        ),
    ];
    for (code, reason) in cases {
        let bench = Bench::new(&printing("Hello", code));
        bench.doubts("wait 8s / expect absent FAILED", 2, reason);
        bench.doubts("save-state s / wait 8s / load-state s / wait 1s", 3, reason);
        bench.passes("wait 8s / assert pc != 0x100");
    }
    let bench = Bench::new(&[RST_38]);
    bench.doubts("continue", 2, "never looked");
    bench.passes("expect reach rom:0x3A / wait 1s");
    bench.passes("expect \">\"");
    Bench::new(&printing("Hello", &LOOP)).passes("expect Hello / wait 1s");
}

#[test]
fn an_abort_by_dos_that_nobody_looks_at() {
    // Selects a drive that there cannot be: LD E,5; LD C,14; CALL 5; RET
    let bench = Bench::new(&printing("Hello", &[0x1E, 5, 0x0E, 14, 0xCD, 5, 0, RET]));
    bench.doubts("expect Hello / wait 5s", 3, "aborted by DOS");
}

#[test]
fn a_goal_that_is_not_reached() {
    let bench = Bench::new(&[0xCD, 0x03, 0x01, 0x18, 0xFE]);
    for command in ["until 0x8000", "continue", "next", "step / finish"] {
        let line = 3 + command.matches('/').count();
        bench.doubts(
            &format!("until 0x100 / {command} within 1s"),
            line,
            "did not arrive",
        );
    }
    bench.doubts("break 0x103 / until 0x8000", 3, "Breakpoint 1");
    bench.passes("break 0x103 / until 0x8000 / assert pc == 0x103");
    Bench::new(&[RET]).doubts("until 0x8000", 2, "returned to DOS");
}

#[test]
fn a_name_that_only_the_firmware_or_the_dos_has() {
    let bench = Bench::new(&printing("Hello", &LOOP));
    bench.doubts(
        "expect Hello / assert console_out != 0",
        3,
        "built-in firmware",
    );
    bench.doubts("until 0x100 / expect reach dos_entry", 3, "free DOS");
    bench.passes("until 0x100 / expect reach rom:console_out");
    fs::write(bench.0.path().join("P.sym"), "console_out EQU 108H").unwrap();
    bench.passes("expect reach console_out");
}

#[test]
fn a_place_that_is_reached_twice_without_moving() {
    let bench = Bench::new(&LOOP);
    bench.doubts(
        "expect reach 0x100 / expect reach 0x100",
        3,
        "has not moved",
    );
    bench.passes("expect reach 0x100 / step / expect reach 0x100");
}

#[test]
fn a_check_that_holds_before_the_program_starts() {
    let bench = Bench::new(&LOOP);
    for check in [
        "expect silence for 1s",
        "expect absent FAILED",
        "expect Einstein",
        "assert pc == 0",
    ] {
        bench.doubts(check, 2, "before the program had started");
    }
    bench.passes("expect silence for 5s");
}

#[test]
fn symbols_that_are_older_than_their_program() {
    let bench = Bench::new(&LOOP);
    let symbols = bench.0.path().join("P.sym");
    fs::write(&symbols, "start EQU 100H").unwrap();
    bench.passes("expect reach start");
    let file = fs::File::options().write(true).open(symbols).unwrap();
    file.set_modified(SystemTime::now() - Duration::from_secs(3600))
        .unwrap();
    bench.doubts(
        "wait 1s / expect reach start",
        3,
        "P.sym is older than P.COM",
    );
    bench.passes("wait 4s");
}
