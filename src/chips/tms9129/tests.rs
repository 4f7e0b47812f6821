use super::timing::{frames, line_start};
use super::*;

const NAMES: u16 = 0x3800;
const COLOURS: u16 = 0x2000;
const ATTRIBUTES: u16 = 0x3B00;
const SPRITE_PATTERNS: u16 = 0x1800;
const BACKDROP: u8 = 4;
const WHITE: u8 = 15;
const START: TStates = TStates::ZERO;

fn set(vdp: &mut Tms9129, now: TStates, register: u8, value: u8) {
    vdp.write_control(now, value);
    vdp.write_control(now, 0x80 | register);
}

fn store(vdp: &mut Tms9129, address: u16, bytes: &[u8]) {
    for byte in (address | 0x4000).to_le_bytes() {
        vdp.write_control(START, byte);
    }
    for &byte in bytes {
        vdp.write_data(START, byte);
    }
}

/// A chip with patterns at 0, white on blue, no sprites, and a solid sprite pattern 0.
fn chip(r0: u8, r1: u8) -> Tms9129 {
    let mut vdp = Tms9129::default();
    let (r3, r4) = if r0 & 2 != 0 { (0xFF, 3) } else { (0x80, 0) };
    for (register, value) in (0..).zip([r0, r1, 0x0E, r3, r4, 0x76, 3, 0xF4]) {
        set(&mut vdp, START, register, value);
    }
    store(&mut vdp, ATTRIBUTES, &[0xD0]);
    store(&mut vdp, SPRITE_PATTERNS, &[0xFF; 32]);
    vdp.swap_canvas(START, Some(Canvas::new()));
    vdp
}

fn with_sprites(r1: u8, sprites: &[[u8; 4]]) -> Tms9129 {
    let mut vdp = chip(0, r1);
    store(
        &mut vdp,
        ATTRIBUTES,
        &[sprites.as_flattened(), &[0xD0]].concat(),
    );
    vdp
}

/// `count` pixels of the first frame, from (x, y) of the active area.
fn pixels(vdp: &mut Tms9129, x: isize, y: isize, count: usize) -> Vec<u8> {
    vdp.catch_up(frames(1));
    let row = Canvas::TOP_BORDER.wrapping_add_signed(y);
    let at = row * Canvas::WIDTH + Canvas::LEFT_BORDER.wrapping_add_signed(x);
    vdp.canvas().unwrap().frame()[at..][..count].to_vec()
}

fn active_line(y: u64) -> TStates {
    line_start(ACTIVE_LINES.start as u64 + y)
}

#[test]
fn a_frame_is_313_lines_at_50_159_hertz() {
    assert_eq!(
        format!("{:.3}", 1000.0 / frames(1000).as_secs_f64()),
        "50.159"
    );
    assert_eq!(timing::next_frame(frames(3) - TStates(1)), frames(3));
    assert_eq!(timing::next_frame(frames(3)), frames(4));
}

#[test]
fn the_frame_flag_rises_after_line_191_even_when_blanked_and_a_read_clears_it() {
    let mut vdp = Tms9129::default();
    assert_eq!(vdp.read_status(active_line(192) - TStates(1)), 0);
    assert_eq!(vdp.steady_until(), active_line(192));
    assert_eq!(vdp.read_status(active_line(192)), FRAME);
    assert_eq!(vdp.read_status(active_line(193)), 0);
}

#[test]
fn reads_come_from_the_read_ahead_buffer_which_writes_also_load() {
    let mut vdp = Tms9129::default();
    store(&mut vdp, 0x3FFF, &[1, 2, 3]);
    assert_eq!(vdp.read_data(), 3);
    vdp.write_control(START, 0xFF);
    vdp.write_control(START, 0x3F);
    assert_eq!([(); 3].map(|()| vdp.read_data()), [1, 2, 3]);
}

#[test]
fn the_first_control_byte_acts_at_once_and_other_accesses_reset_the_latch() {
    let mut vdp = Tms9129::default();
    store(&mut vdp, 0x1200, &[]);
    vdp.write_control(START, 0x34);
    vdp.write_data(START, 0xAA);
    assert_eq!(vdp.vram()[0x1234], 0xAA);
    vdp.write_control(START, 0x00);
    vdp.read_status(START);
    set(&mut vdp, START, 0x0F, 0x55);
    assert_eq!((vdp.registers().values()[7], vdp.address()), (0x55, 0x0F55));
}

#[test]
fn graphics_1_takes_a_colour_for_each_eight_names() {
    let mut vdp = chip(0, 0x40);
    store(&mut vdp, NAMES + 33, &[9]);
    store(&mut vdp, 9 * 8 + 2, &[0xA0]);
    store(&mut vdp, COLOURS + 1, &[0x60]);
    assert_eq!(pixels(&mut vdp, 8, 10, 4), [6, BACKDROP, 6, BACKDROP]);
}

#[test]
fn graphics_2_masks_its_tables_separately() {
    for (r3, r4, expected) in [(0xFF, 3, [7, 2]), (0x9F, 3, [9, 3]), (0xFF, 0, [2, 7])] {
        let mut vdp = chip(2, 0x40);
        set(&mut vdp, START, 3, r3);
        set(&mut vdp, START, 4, r4);
        for (third, pattern, colours) in [(0, 0x40, 0x93), (0x1000, 0x80, 0x72)] {
            store(&mut vdp, third, &[pattern]);
            store(&mut vdp, COLOURS + third, &[colours]);
        }
        assert_eq!(
            pixels(&mut vdp, 0, 128, 2),
            expected,
            "R3 {r3:02X}, R4 {r4}"
        );
    }
}

#[test]
fn text_mode_has_six_pixel_cells_a_margin_and_no_sprites() {
    let mut vdp = with_sprites(0x50, &[[0xFF, 0, 0, 2]]);
    store(&mut vdp, NAMES, &[1]);
    store(&mut vdp, 8, &[0x87]);
    let mut expected = [BACKDROP; 14];
    (expected[6], expected[11]) = (WHITE, WHITE);
    assert_eq!(pixels(&mut vdp, 0, 0, 14), expected);
}

#[test]
fn multicolour_shows_blocks_of_four_by_four() {
    let mut vdp = chip(0, 0x48);
    store(&mut vdp, 3, &[0x2D]);
    assert_eq!(pixels(&mut vdp, 3, 12, 2), [2, 13]);
    assert_eq!(pixels(&mut vdp, 3, 11, 2), [BACKDROP; 2]);
}

#[test]
fn the_undocumented_modes_use_thirds_or_show_bars() {
    for (r1, x, colour) in [(0x50, 6, WHITE), (0x48, 0, 8)] {
        let mut vdp = chip(2, r1);
        store(&mut vdp, 0x800, &[0x80]);
        assert_eq!(pixels(&mut vdp, x, 64, 1), [colour]);
        assert_eq!(pixels(&mut vdp, x, 0, 1), [BACKDROP]);
    }
    let bars = pixels(&mut chip(0, 0x58), 6, 50, 7);
    assert_eq!(
        bars,
        [WHITE, WHITE, WHITE, WHITE, BACKDROP, BACKDROP, WHITE]
    );
}

#[test]
fn a_change_in_mid_frame_shows_from_the_next_line_in_the_border_too() {
    let mut vdp = chip(0, 0x40);
    set(&mut vdp, active_line(100) - TStates(1), 7, 0x09);
    assert_eq!(pixels(&mut vdp, -1, 99, 2), [BACKDROP; 2]);
    assert_eq!(pixels(&mut vdp, -1, 100, 2), [9; 2]);
}

#[test]
fn sprites_clip_at_the_top_and_left() {
    let mut vdp = with_sprites(0x40, &[[0xFC, 27, 0, 0x82]]);
    assert_eq!(pixels(&mut vdp, -1, 0, 5), [BACKDROP, 2, 2, 2, BACKDROP]);
    let column = [-1, 4, 5].map(|y| pixels(&mut vdp, 0, y, 1)[0]);
    assert_eq!(column, [BACKDROP, 2, BACKDROP]);
}

#[test]
fn a_large_magnified_sprite_has_its_right_half_after_its_left() {
    let mut vdp = with_sprites(0x43, &[[9, 0, 7, 2]]);
    store(&mut vdp, SPRITE_PATTERNS + 4 * 8 + 31, &[0x01]);
    assert_eq!(pixels(&mut vdp, 29, 41, 4), [BACKDROP, 2, 2, BACKDROP]);
    assert_eq!(pixels(&mut vdp, 30, 39, 1), [BACKDROP]);
}

fn five_in_a_row() -> Tms9129 {
    let row = [0, 1, 2, 3, 4].map(|n| [49, 16 * n, 0, 2]);
    with_sprites(0x40, &[&[[150, 0, 0, 2]], &row[..]].concat())
}

#[test]
fn a_fifth_sprite_is_flagged_named_and_not_drawn() {
    let mut vdp = five_in_a_row();
    assert_eq!(vdp.read_status(active_line(50) - TStates(1)), 6);
    assert_eq!(vdp.read_status(active_line(100)), FIFTH_SPRITE | 5);
    assert_eq!(
        [48, 64].map(|x| pixels(&mut vdp, x, 50, 1)[0]),
        [2, BACKDROP]
    );
}

#[test]
fn the_fifth_sprite_flag_stays_clear_while_the_frame_flag_is_set() {
    let mut vdp = five_in_a_row();
    vdp.read_status(active_line(100));
    assert_eq!(vdp.read_status(frames(1) + active_line(100)), FRAME | 6);
}

#[test]
fn colour_0_sprites_collide_but_hide_nothing() {
    let mut vdp = with_sprites(0x40, &[[9, 10, 0, 0], [9, 17, 0, 2]]);
    assert_eq!(vdp.read_status(active_line(10) - TStates(1)) & COLLISION, 0);
    assert_eq!(vdp.read_status(active_line(10)) & COLLISION, COLLISION);
    assert_eq!(pixels(&mut vdp, 16, 10, 2), [BACKDROP, 2]);
}

#[test]
fn sprites_do_not_collide_side_by_side_off_screen_or_blanked() {
    for (r1, sprites) in [
        (0x40, [[9, 10, 0, 2], [9, 18, 0, 2]]),
        (0x40, [[9, 20, 0, 0x82], [9, 26, 0, 0x82]]),
        (0x00, [[9, 10, 0, 2], [9, 10, 0, 2]]),
    ] {
        assert_eq!(
            with_sprites(r1, &sprites).read_status(frames(1)) & COLLISION,
            0
        );
    }
}

#[test]
fn the_lower_numbered_sprite_is_in_front() {
    let mut vdp = with_sprites(0x40, &[[9, 10, 0, 2], [9, 11, 0, 3]]);
    assert_eq!(pixels(&mut vdp, 17, 10, 2), [2, 3]);
}

#[test]
fn flags_are_the_same_whether_or_not_anyone_watches() {
    let mut watched = with_sprites(0x40, &[[9, 10, 0, 2], [9, 11, 0, 3]]);
    let mut unwatched = watched.clone();
    for vdp in [&mut watched, &mut unwatched] {
        // Taking a sprite away afterwards does not undo its collision.
        vdp.poke(active_line(20), ATTRIBUTES, 100);
        assert_eq!(vdp.read_status(frames(1000)), FRAME | COLLISION | 2);
    }
    assert_eq!(watched, unwatched);
}

#[test]
fn the_sprite_number_stays_exact_when_nobody_has_looked_for_frames() {
    let mut watched = five_in_a_row();
    // This leaves the frame flag to rise first, so that the number is never frozen.
    watched.read_status(active_line(100));
    let mut unwatched = watched.clone();
    for line in (400..4000).step_by(3) {
        watched.catch_up(line_start(line));
        unwatched.catch_up(line_start(line));
        assert_eq!(unwatched.status(), watched.status(), "line {line}");
    }
}

#[test]
fn a_flag_rises_again_after_a_read_that_ends_a_long_neglect() {
    // A copy has no canvas.
    let mut vdp = five_in_a_row().clone();
    vdp.catch_up(frames(5));
    vdp.read_status(frames(10) + active_line(10));
    assert_eq!(
        vdp.read_status(frames(10) + active_line(100)),
        FIFTH_SPRITE | 5
    );
}
