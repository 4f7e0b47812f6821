//! Reading text from the name table, where a program has loaded its patterns in ASCII order.

use std::array;

use super::ROWS;
use crate::chips::tms9129::{Mode, Registers, Vram, background};

/// In nearly any font, the first letter of each pair takes less ink than the second.
const LIGHTER_AND_HEAVIER: [&[u8; 2]; 8] = [b"LE", b"FE", b"PR", b"CG", b"JU", b"TB", b"VW", b"IM"];

type Pattern = [u8; 8];

pub fn read(registers: &Registers, vram: &Vram) -> Vec<Vec<u8>> {
    let read_row = |row: usize| {
        let y = row * 8;
        let pattern =
            |name| -> Pattern { array::from_fn(|n| vram[registers.pattern_address(name, y) + n]) };
        // Text mode is of little use for anything but text, whatever its font looks like.
        let assumed = (registers.mode() == Mode::Text).then_some(0);
        let Some(first_code) = first_code(pattern).or(assumed) else {
            return Vec::new();
        };
        let code_at = |column| {
            let slices = (y..y + 8).map(|y| background::slice(column, y, registers, vram));
            let mut inked = slices.filter(|slice| slice.bits != 0);
            if inked.any(|slice| slice.ink.max(1) != slice.paper.max(1)) {
                background::name(column, y, registers, vram).wrapping_add(first_code)
            } else {
                b' '
            }
        };
        (0..registers.mode().columns()).map(code_at).collect()
    };
    (0..ROWS).map(read_row).collect()
}

/// The ASCII code of pattern 0, if the patterns look like a font.
fn first_code(pattern: impl Fn(u8) -> Pattern) -> Option<u8> {
    let ink = |pattern: Pattern| u64::from_ne_bytes(pattern).count_ones();
    [0, b' '].into_iter().find(|&first| {
        let glyph = |code: u8| pattern(code - first);
        let letters: Vec<_> = (b'A'..=b'Z')
            .map(glyph)
            .filter(|&letter| ink(letter) > 0)
            .collect();
        let weighs_right = |[light, heavy]: &&[u8; 2]| ink(glyph(*light)) < ink(glyph(*heavy));
        let right_weights = LIGHTER_AND_HEAVIER.into_iter().filter(weighs_right).count();
        // A program may define only the letters that it shows, leaving too few to weigh.
        let plausible = first == 0
            && letters.iter().filter(|letter| has_margin(letter)).count() * 4 >= letters.len() * 3;
        ink(glyph(b' ')) == 0 && (plausible || right_weights + 1 >= LIGHTER_AND_HEAVIER.len())
    })
}

/// A letter leaves a gap beside it; a piece of scenery seldom does.
fn has_margin(pattern: &Pattern) -> bool {
    const EDGES: u8 = 0x81;
    pattern.iter().fold(0, |columns, row| columns | row) & EDGES != EDGES
}
