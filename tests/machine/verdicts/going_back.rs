//! Going back takes back what was seen.

use super::*;

/// Prints "OK" on the printer, one character and then the other.
fn print_ok() -> Vec<u8> {
    // LD E,character; LD C,5; CALL 5
    let list = |character| [0x1E, character, 0x0E, 5, 0xCD, 5, 0];
    [&list(b'O')[..], &list(b'K'), &LOOP].concat()
}

#[test]
fn an_exit_is_taken_back_and_the_next_one_counts() {
    let bench = Bench::new(&[&out(0xB0, 7)[..], &LOOP].concat());
    let first = "expect reach 0x100 / save-state s / expect exit 7";
    for back in ["load-state s", "back 2", "reverse-continue"] {
        let again = format!("{first} / {back} / poke 0x101 9");
        bench.fails(&format!("{again} / expect exit 7"), "exited with status 9");
        bench.fails(&format!("{again} / wait 1s"), "exited with status 9");
        bench.passes(&format!("{again} / expect exit 9"));
    }
    bench.fails(
        &format!("{first} / back 2 / wait 1s"),
        "exited with status 7",
    );
    bench.fails("wait 8s / rewind 0s", "exited with status 7");
}

#[test]
fn output_is_taken_back_to_the_byte() {
    let bench = Bench::new(&print_ok());
    let first = "expect reach 0x100 / save-state s / expect printer OK";
    for back in ["load-state s", "reverse-continue"] {
        bench.fails(
            &format!("{first} / {back} / expect printer O within 0s"),
            "ends with \"\"",
        );
        bench.fails(
            &format!("{first} / {back} / poke 0x108 'X' / expect printer OK"),
            "ends with \"OX\"",
        );
        bench.passes(&format!("{first} / {back} / expect printer OK"));
    }
    let between = format!("{first} / break 0x107 / reverse-continue");
    bench.fails(
        &format!("{between} / expect printer OK within 0s"),
        "ends with \"O\"",
    );
    bench.fails(
        &format!("{between} / wait 1s / expect printer OKK within 1s"),
        "ends with \"OK\"",
    );
}

#[test]
fn output_from_before_a_state_was_saved_still_counts() {
    Bench::new(&print_ok()).passes(
        "save-state early / expect printer OK / save-state late / load-state early / \
         load-state late / expect printer OK within 0s",
    );
}

#[test]
fn the_host_port_is_fitted_to_a_saved_state() {
    let bench = Bench::new(&[&out(0xB0, 7)[..], &LOOP].concat());
    let headless = |words: &[&str]| run(bench.0.path(), &[&["--headless"], words].concat());
    headless(&["P.COM", "-e", "expect reach 0x100", "-e", "save-state s"]).exits_with(0);
    headless(&["s", "-e", "wait 1s"]).exits_with(0);
    headless(&["s", "--host-port", "-e", "wait 1s"]).exits_with(7);
    headless(&["--host-port", "-e", "load-state s", "-e", "wait 1s"]).exits_with(7);
}

#[test]
fn a_replayed_stretch_is_counted_once() {
    let bench = Bench::new(&[0, 0, RET]);
    let lines =
        "|SLD.data.version|1\np.asm|1||0|0|256|T|\np.asm|2||0|0|257|T|\np.asm|3||0|0|258|T|\n";
    fs::write(bench.0.path().join("P.sld"), lines).unwrap();
    bench.passes(
        "coverage on / profile on / until 0x102 / back 2 / continue / \
         coverage save lcov / profile save stacks",
    );
    let read = |name| fs::read_to_string(bench.0.path().join(name)).unwrap();
    assert!(
        read("lcov").contains("DA:1,1\nDA:2,1\nDA:3,1\n"),
        "{}",
        read("lcov")
    );
    // Two NOPs and a RET.
    assert_eq!(read("stacks"), format!("(top level) {}\n", 4 + 4 + 10));
}
