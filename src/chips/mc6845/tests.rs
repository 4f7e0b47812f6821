use super::*;

/// 80 by 25 cells of 10 lines, in 312 lines of 128 clocks.
const REGISTERS: [u8; 12] = [
    0x7F, 0x50, 0x62, 0x38, 0x1E, 0x02, 0x19, 0x1B, 0x00, 0x09, 0x20, 0x09,
];
const LINE: u64 = 128;
const FIELD: u64 = 312 * LINE;

fn crtc_with(changes: &[(u8, u8)]) -> Mc6845 {
    let mut crtc = Mc6845::default();
    for (register, value) in (0..).zip(REGISTERS).chain(changes.iter().copied()) {
        crtc.select(register);
        crtc.write(value);
    }
    crtc
}

#[test]
fn display_enable_covers_80_clocks_of_250_lines() {
    let crtc = crtc_with(&[]);
    for (edge, after) in [
        (80, false),
        (LINE, true),
        (249 * LINE + 80, false),
        (FIELD, true),
    ] {
        assert_eq!(
            [edge - 1, edge].map(|clock| crtc.display_enable(clock)),
            [!after, after]
        );
    }
    assert!(!crtc.display_enable(250 * LINE));
}

#[test]
fn addresses_run_on_from_the_start_address_in_14_bits() {
    let crtc = crtc_with(&[(12, 0xFF), (13, 0xF0)]);
    assert_eq!([crtc.address(0, 0), crtc.address(1, 2)], [0x3FF0, 0x42]);
}

#[test]
fn the_cursor_is_steady_hidden_or_blinking() {
    let shows = |start, clock| crtc_with(&[(10, start)]).cursor(clock).is_some();
    assert!(shows(0x00, 8 * FIELD) && !shows(0x20, 0));
    assert!(shows(0x40, 8 * FIELD - 1) && !shows(0x40, 8 * FIELD) && shows(0x40, 16 * FIELD));
    assert!(shows(0x60, 16 * FIELD - 1) && !shows(0x60, 16 * FIELD));
}

#[test]
fn the_cursor_runs_from_its_start_line_round_to_its_end_line() {
    for (start, end, shape) in [
        (2, 4, "..###....."),
        (9, 9, ".........#"),
        (7, 1, "##.....###"),
        (5, 4, "##########"),
        (7, 10, "##########"),
        (10, 1, ".........."),
        (10, 12, ".........."),
    ] {
        let cursor = crtc_with(&[(10, start), (11, end)]).cursor(0).unwrap();
        let lines = (0..10).map(|line| if cursor.covers(line) { '#' } else { '.' });
        assert_eq!(lines.collect::<String>(), shape, "{start} to {end}");
    }
}
