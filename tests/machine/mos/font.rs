//! The shapes of the graphics characters, as far as programs depend on them.

use std::array;
use std::time::Duration;

use tatung_einstein::Register::A;
use tatung_einstein::{Builder, Einstein};

use super::assert_shows;
use crate::support::project_file;

const FONT: usize = 0x1800;
const BLANKS: [u8; 9] = [0x80, 0x82, 0x83, 0x85, 0x90, 0x97, 0x9C, 0x9D, 0x9F];

/// A byte a line, with the leftmost pixel in bit 7.
type Glyph = [u8; 8];

on_both_firmwares!(
    nine_codes_are_blank,
    chequers_keep_to_their_part_of_the_cell,
    fb_is_a_chequer_of_two_pixel_squares,
    rounded_corners_reach_two_edges,
    slopes_lean_the_right_way,
    double_lines_and_grids_are_thin,
);

fn font_of(einstein: &Einstein) -> [Glyph; 256] {
    let (glyphs, _) = einstein.vram()[FONT..].as_chunks();
    array::from_fn(|code| glyphs[code])
}

fn started(machine: Builder) -> Einstein {
    let mut einstein = machine.no_disk().boot().unwrap();
    assert_shows(&mut einstein, ">");
    einstein
}

/// Each pixel that is set, as its column and line.
fn pixels(glyph: Glyph) -> Vec<(usize, usize)> {
    let all = (0..8).flat_map(|y| (0..8).map(move |x| (x, y)));
    all.filter(|&(x, y)| glyph[y] & (0x80 >> x) != 0).collect()
}

fn nine_codes_are_blank(machine: Builder) {
    let font = font_of(&started(machine));
    let blanks = (0x80..=0xFF).filter(|&code| font[usize::from(code)] == [0; 8]);
    assert_eq!(blanks.collect::<Vec<u8>>(), BLANKS);
}

fn chequers_keep_to_their_part_of_the_cell(machine: Builder) {
    type Part = fn(usize, usize) -> bool;
    let font = font_of(&started(machine));
    let parts: [(usize, Part); 6] = [
        (0xBB, |_, y| y < 4),
        (0xAB, |_, y| y >= 4),
        (0xCC, |x, _| x >= 4),
        (0xEC, |x, _| x < 4),
        (0xDD, |x, y| x > y),
        (0xFD, |x, y| x < y),
    ];
    for (code, holds) in parts {
        let pixels = pixels(font[code]);
        let colour = |&(x, y): &(usize, usize)| (x / 2 + y / 2) % 2;
        assert!(pixels.len() >= 8, "{code:X}");
        assert!(pixels.iter().all(|&(x, y)| holds(x, y)), "{code:X}");
        assert!(
            pixels.iter().all(|at| colour(at) == colour(&pixels[0])),
            "{code:X}"
        );
    }
}

fn fb_is_a_chequer_of_two_pixel_squares(machine: Builder) {
    let glyph = font_of(&started(machine))[0xFB];
    for (y, line) in glyph.into_iter().enumerate() {
        assert_eq!([line.rotate_left(2), glyph[(y + 2) % 8]], [!line; 2]);
    }
}

fn rounded_corners_reach_two_edges(machine: Builder) {
    let font = font_of(&started(machine));
    for (code, edges) in [(0xAC, "RD"), (0xBC, "UR"), (0xCD, "UL"), (0xED, "LD")] {
        let glyph = font[code];
        let columns = glyph.iter().fold(0, |all, line| all | line);
        let inked = [glyph[0], columns & 0x80, columns & 0x01, glyph[7]];
        let reached = "ULRD".chars().zip(inked).filter(|&(_, ink)| ink != 0);
        let reached: String = reached.map(|(edge, _)| edge).collect();
        assert_eq!(reached, edges, "{code:X}");
    }
}

fn slopes_lean_the_right_way(machine: Builder) {
    let font = font_of(&started(machine));
    // For each pair, whether it is steep, and whether it is a backslash.
    for (codes, kind) in [
        ([0xF6, 0xC3], (true, false)),
        ([0xD6, 0xE3], (true, true)),
        ([0xDA, 0xF8], (false, false)),
        ([0xD8, 0xFA], (false, true)),
    ] {
        for code in codes {
            let pixels = pixels(font[code]);
            let (top, bottom) = (pixels[0], pixels[pixels.len() - 1]);
            let is_steep = bottom.1 - top.1 > bottom.0.abs_diff(top.0);
            assert_eq!((is_steep, bottom.0 > top.0), kind, "{code:X}");
        }
    }
}

fn double_lines_and_grids_are_thin(machine: Builder) {
    let font = font_of(&started(machine));
    for (code, lines, columns) in [(0xF0, 2, 0), (0xD0, 0, 2), (0xDB, 2, 2)] {
        let glyph = font[code];
        let across = glyph.iter().filter(|&&line| line == 0xFF).count();
        let down = glyph.iter().fold(0xFF, |all, line| all & line).count_ones();
        assert_eq!((across, down), (lines, columns), "{code:X}");
    }
}

fn released() -> Einstein {
    Einstein::boot(project_file("tests/fixtures/format-1/conversion.state")).unwrap()
}

/// Users' stored screenshots show them.
#[test]
fn letters_digits_and_signs_are_as_released() {
    let [ours, released] = [started(Einstein::builder()), released()].map(|it| font_of(&it));
    assert_eq!(ours[..0x80], released[..0x80]);
}

/// A saved state has the font of the release that made it.
#[test]
fn text_is_read_among_graphics_characters_of_either_font() {
    const ROUTINE: u16 = 0x9000;
    let mut booted = Einstein::builder().boot().unwrap();
    booted.wait(Duration::from_secs(7)).unwrap();
    for mut einstein in [booted, released()] {
        // MCAL 9E; RET
        einstein.poke(ROUTINE, &[0xCF, 0x9E, 0xC9]);
        for (mode, columns) in [(0x0F, 32), (0x0E, 40)] {
            let between = |code| [b'a' + code % 26, code];
            let text: Vec<u8> = (0x80..=0xFF).flat_map(between).collect();
            for &code in [mode].iter().chain(&text) {
                einstein.call(ROUTINE, &[(A, code.into())]).unwrap();
            }
            let shown = |&code: &u8| if code.is_ascii() { code.into() } else { ' ' };
            let rows = text
                .chunks(columns)
                .map(|row| row.iter().map(shown).collect::<String>());
            for (read, printed) in einstein.screen().rows().iter().zip(rows) {
                assert_eq!(read, printed.trim_end());
            }
        }
    }
}
