//! The picture that the chip puts out, border and all.

use super::timing::{ACTIVE_LINES, VISIBLE_LINES};
use super::{Registers, Vram, WIDTH, background, sprites};

/// The colours as 0xRRGGBB, by number, as MAME has them. Transparent shows as black.
pub const PALETTE: [u32; 16] = [
    0x000000, 0x000000, 0x21C842, 0x5EDC78, 0x5455ED, 0x7D76FC, 0xD4524D, 0x42EBF5, 0xFC5554,
    0xFF7978, 0xD4C154, 0xE6CE80, 0x21B03B, 0xC95BBA, 0xCCCCCC, 0xFFFFFF,
];

/// Two frames of colour numbers: the one under the beam, and the last whole one.
pub struct Canvas {
    drawing: Vec<u8>,
    finished: Vec<u8>,
}

impl Canvas {
    pub const LEFT_BORDER: usize = 13;
    const RIGHT_BORDER: usize = 15;
    pub const TOP_BORDER: usize = ACTIVE_LINES.start - VISIBLE_LINES.start;
    pub const WIDTH: usize = Self::LEFT_BORDER + WIDTH + Self::RIGHT_BORDER;
    pub const HEIGHT: usize = VISIBLE_LINES.end - VISIBLE_LINES.start;

    pub fn new() -> Box<Self> {
        let blank = vec![0; Self::WIDTH * Self::HEIGHT];
        Box::new(Self {
            drawing: blank.clone(),
            finished: blank,
        })
    }

    /// The last whole frame, row by row.
    pub fn frame(&self) -> &[u8] {
        &self.finished
    }

    pub(super) fn draw(&mut self, line: usize, registers: &Registers, vram: &Vram) {
        if line == VISIBLE_LINES.end {
            std::mem::swap(&mut self.drawing, &mut self.finished);
        }
        if !VISIBLE_LINES.contains(&line) {
            return;
        }
        let row = &mut self.drawing[(line - VISIBLE_LINES.start) * Self::WIDTH..][..Self::WIDTH];
        row.fill(registers.backdrop());
        if ACTIVE_LINES.contains(&line) && registers.display_on() {
            let y = line - ACTIVE_LINES.start;
            let active = &mut row[Self::LEFT_BORDER..][..WIDTH];
            background::draw(y, registers, vram, active);
            if registers.shows_sprites() {
                sprites::on_line(y, registers, vram).draw(active);
            }
        }
    }
}
