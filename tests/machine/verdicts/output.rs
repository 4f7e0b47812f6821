//! Expectations on the screen and the sound.

use super::*;

#[test]
fn text_is_found_where_it_wraps() {
    for column in [35, 37, 39] {
        let bench = Bench::new(&printing(
            &format!("{}FAILED at 2!", ".".repeat(column)),
            &LOOP,
        ));
        bench.passes("expect FAILED / expect \"FAILED at 2!\\n\"");
        bench.fails(
            "expect 2! / expect absent FAILED within 1s",
            "to be off the screen",
        );
    }
    let bench = Bench::new(&printing(
        &format!("{}ONE TWO\r\nTHREE", ".".repeat(36)),
        &LOOP,
    ));
    bench.passes(
        "expect THREE / expect \"ONE TWO\" / expect absent \"TWO THREE\" / expect absent TWOTHREE",
    );
}

#[test]
fn expected_text_is_read_as_typed_text_is() {
    let bench = Bench::new(&printing("Can't \"go\" - now...", &LOOP));
    for text in ["Can’t", "“go”", "t\u{A0}\\\"", "– now", "now…", "-\\tnow"] {
        bench.fails(
            &format!("expect now... / expect absent \"{text}\" within 1s"),
            "to be off",
        );
    }
    bench
        .passes("expect \"Can’t\" / expect regex \"Can’t\" / expect row 4 \"Can’t “go” - now...\"");
    let ran = bench
        .test_with(&[], "expect absent \"naïve\"")
        .exits_with(2);
    assert!(ran.stdout.contains("never holds 'ï'"), "{ran:?}");
}

#[test]
fn what_must_last_fails_at_its_first_lapse() {
    // Counts HL down from 0 for 0.4 s, clears the screen through DOS, and sets B.
    let wait = [0x21, 0, 0, 0x2B, 0x7C, 0xB5, 0x20, 0xFB];
    let clear = [0x1E, 0x0C, 0x0E, 2, 0xCD, 5, 0, 0x3E, 1, 0x32, 0x00, 0x80];
    let bench = Bench::new(&printing("HELLO", &[&wait[..], &clear, &LOOP].concat()));
    bench.passes("expect HELLO / expect HELLO for 200ms / expect absent HELLO within 1s for 1s");
    bench.passes("expect HELLO for 200ms within 10s");
    bench.fails("expect HELLO / expect HELLO for 2s", "not so after 0.4");
    bench.fails("expect HELLO for 2s", "not so at the start");
    bench.fails("expect absent HELLO for 8s", "not so after 3.");
    bench.passes("expect true peek(0x8000) != 1 for 200ms");
    bench.fails(
        "expect true peek(0x8000) != 1 for 2s",
        "the byte at 0x8000 is 1",
    );
    // True for only one instruction.
    bench.fails(
        "expect HELLO / expect true hl != 0x1234 for 2s",
        "HL is 4660",
    );
}

#[test]
fn what_must_last_fails_if_time_stops_first() {
    let bench = Bench::new(&[&out(0xB0, 0)[..], &LOOP].concat());
    bench.fails("expect absent FAILED for 8s", "exited with status 0");
    bench.fails("expect true 1 for 8s", "exited with status 0");
}

#[test]
fn a_click_is_no_sound_but_a_wave_played_by_hand_is() {
    let set = |register, value| [out(2, register), out(3, value)].concat();
    let (tones_off, loud, quiet) = (set(7, 0x7F), set(8, 15), set(8, 0));
    for steps in [
        loud.clone(),
        [set(8, 15), set(9, 15), set(10, 15)].concat(),
        [&loud[..], &quiet].concat(),
    ] {
        let bench = Bench::new(&[&tones_off[..], &steps, &LOOP].concat());
        bench.fails(
            "expect reach 0x100 / expect sound within 1s",
            "expected a sound",
        );
    }
    // DJNZ $, for about a millisecond
    let pause = [0x10, 0xFE];
    let wave = [
        &tones_off[..],
        &loud,
        &pause,
        &quiet,
        &pause,
        &[0xC3, 0x00, 0x01],
    ]
    .concat();
    Bench::new(&wave).passes("expect reach 0x100 / expect sound within 100ms");
}
