//! The window's icon: the machine's screen, with an E and a cursor on it.

use super::font;

pub const SIZE: usize = 64;
/// The icon is drawn in squares of this many pixels.
const DOT: usize = 4;
const CLEAR: u32 = 0;
const CASE: u32 = 0xFF_E4DFCF;
const SCREEN: u32 = 0xFF_3F46D0;
const INK: u32 = 0xFF_FFFFFF;
const CURSOR: u32 = 0xFF_FFD45E;

/// Row by row, as 0xAARRGGBB.
pub fn pixels() -> impl Iterator<Item = u32> {
    (0..SIZE * SIZE).map(|n| match (n % SIZE / DOT, n / SIZE / DOT) {
        (_, 0 | 15) | (0 | 15, 1 | 14) => CLEAR,
        (0 | 15, _) | (_, 1 | 14) => CASE,
        (11..=13, 10) => CURSOR,
        (x @ 3..=10, y @ 3..=12) if font::glyph('E')[y - 3] << (x - 3) & 0x80 != 0 => INK,
        _ => SCREEN,
    })
}
