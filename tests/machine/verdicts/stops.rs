//! A breakpoint guards a whole test.

use tatung_einstein::{Einstein, ErrorKind};

use super::*;

const NOPS: [u8; 4] = [0, 0, 0, RET];

#[test]
fn a_stop_that_cuts_a_command_short_fails_the_test() {
    let bench = Bench::new(&NOPS);
    fs::write(bench.0.path().join("keys"), "A").unwrap();
    for cut in [
        "wait 8s",
        "at 8s",
        "at 3s / press A B C D",
        "at 3s / type \"ABCD\"",
        "type-file keys",
    ] {
        for after in [
            "",
            " / expect \"0:\"",
            " / wait 1s",
            " / screen / quit",
            " / delete / expect reach 0",
        ] {
            bench.fails(
                &format!("break 0x102 / {cut}{after}"),
                "no debugger command examined it: Breakpoint 1",
            );
        }
    }
    bench.fails("break disk / wait 8s", "Breakpoint 1");
}

#[test]
fn a_stop_in_the_frame_in_which_an_expectation_comes_to_hold_fails_it_too() {
    let bench = Bench::new(&[&out(0xB1, b'K')[..], &NOPS].concat());
    bench.fails("break 0x105 / expect log K", "Breakpoint 1");
}

#[test]
fn a_script_may_go_on_to_examine_the_stop() {
    let bench = Bench::new(&NOPS);
    for look in [
        "assert pc == 0x102",
        "registers",
        "screen / step",
        "expect reach 0x102",
        "continue",
    ] {
        bench.passes(&format!(
            "break 0x102 / wait 8s / {look} / wait 1s / expect \"0:\""
        ));
    }
    bench.passes("break 0x102 log / wait 8s / expect \"0:\"");
}

#[test]
fn a_headless_script_has_the_same_guard() {
    let bench = Bench::new(&NOPS);
    let script = ["--headless", "P.COM", "-e", "break 0x102", "-e", "wait 8s"];
    run(bench.0.path(), &script).exits_with(1);
    run(bench.0.path(), &[&script[..], &["-e", "print pc"]].concat()).exits_with(0);
}

#[test]
fn the_library_may_examine_a_stop_from_rust_and_must_not_pass_it() {
    let bench = Bench::new(&NOPS);
    let stopped = || {
        let mut einstein = Einstein::boot(bench.0.path().join("P.COM")).unwrap();
        einstein.run_script("break 0x102\nwait 8s").unwrap();
        einstein
    };
    assert_eq!(
        stopped().wait_for_text("0:").unwrap_err().kind(),
        ErrorKind::Unmet
    );
    assert!(stopped().run_script("expect \"0:\"").is_err());
    let mut examined = stopped();
    assert_eq!(examined.registers().pc, 0x102);
    examined.press("A").unwrap();
}

#[test]
fn a_call_from_the_library_heeds_breakpoints_exits_and_crashes() {
    let bench = Bench::new(&printing("Ready", &LOOP));
    let error_of = |commands: &str, routine: &[u8]| {
        let builder = Einstein::builder().file(bench.0.path().join("P.COM"));
        let mut einstein = builder.host_port().boot().unwrap();
        einstein
            .run_script(&format!("expect Ready\n{commands}"))
            .unwrap();
        einstein.poke(0x8000, routine);
        einstein.call(0x8000, &[]).unwrap_err().to_string()
    };
    assert!(error_of("break 0x8000", &NOPS).contains("Breakpoint 1"));
    assert!(error_of("break 0x8002", &NOPS).contains("Breakpoint 1"));
    assert!(error_of("", &[&out(0xB0, 3)[..], &[RET]].concat()).contains("exited with status 3"));
    assert!(error_of("", &[RST_38]).contains("RST 38"));
}

#[test]
fn continue_stops_when_the_program_falls_into_the_monitor() {
    let bench = Bench::new(&[0, 0xCF, 0x9A]);
    for words in ["new a.dsk", "put a.dsk P.COM", "autorun a.dsk P"] {
        let words: Vec<_> = ["disk"].into_iter().chain(words.split(' ')).collect();
        run(bench.0.path(), &words).exits_with(0);
    }
    for file in ["P.COM", "a.dsk"] {
        let ran = run(bench.0.path(), &["--headless", file, "-e", "continue"]).exits_with(0);
        assert!(
            ran.stdout
                .starts_with("The program fell into the monitor at 0x0101."),
            "{ran:?}"
        );
    }
}
