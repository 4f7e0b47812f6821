//! Reading text that has been drawn into a Graphics II bitmap with the font in VRAM, as MOS does.

use super::ROWS;
use crate::chips::tms9129::background::{self, Slice};
use crate::chips::tms9129::{HEIGHT, Vram, WIDTH};
use crate::guest::mos::{CHARACTER_MAP, FONT, ScratchPad};
use crate::machine::Machine;

/// A character survives this many stray pixels, which is a line drawn through it.
const MOST_STRAY_PIXELS: u32 = 8;

/// The eight rows of a cell or glyph, a byte each, with the leftmost pixel in bit 7.
type Cell = u64;

pub struct Reading {
    pub rows: Vec<Vec<u8>>,
    /// Every cell shows just what the character map says.
    pub matches_map: bool,
}

pub fn read(machine: &Machine) -> Reading {
    let vdp = &machine.board().vdp;
    let visible_bits = |at: usize| {
        let Slice { bits, ink, paper } = background::slice(
            at % (WIDTH / 8),
            at / (WIDTH / 8),
            vdp.registers(),
            vdp.vram(),
        );
        if ink.max(1) == paper.max(1) { 0 } else { bits }
    };
    let bitmap: Vec<u8> = (0..WIDTH / 8 * HEIGHT).map(visible_bits).collect();
    let pad = ScratchPad::of(machine.memory());
    let read_as = |columns| Layout::new(columns, vdp.vram()).read(&bitmap, pad);

    // The width may have changed since the text was printed, or the variable been overwritten.
    let (likely, other) = if pad.is_some_and(|pad| pad.columns() == 32) {
        (32, 40)
    } else {
        (40, 32)
    };
    let first = read_as(likely);
    if first.matches_map {
        return first;
    }
    let letters = |reading: &Reading| {
        reading
            .rows
            .iter()
            .flatten()
            .filter(|code| code.is_ascii_alphanumeric())
            .count()
    };
    let second = read_as(other);
    if letters(&second) > letters(&first) {
        Reading {
            matches_map: false,
            ..second
        }
    } else {
        first
    }
}

/// The screen cut into 32 or 40 columns.
struct Layout<'a> {
    columns: usize,
    cell_width: usize,
    /// The pixels of a glyph that a cell shows.
    mask: Cell,
    vram: &'a Vram,
}

impl<'a> Layout<'a> {
    fn new(columns: usize, vram: &'a Vram) -> Self {
        let cell_width = WIDTH / columns;
        let mask = Cell::from_be_bytes([u8::MAX << (8 - cell_width); 8]);
        Self {
            columns,
            cell_width,
            mask,
            vram,
        }
    }

    fn read(&self, bitmap: &[u8], pad: Option<ScratchPad<'_>>) -> Reading {
        let mut matches_map = true;
        let mut code_at = |column: usize, row: usize| {
            let cell = self.cell(bitmap, column, row);
            let mapped = self.vram[CHARACTER_MAP + row * self.columns + column];
            let cursor = pad.filter(|pad| pad.cursor() == (column, row));
            if let Some((glyph, under)) = cursor.map(ScratchPad::cursor_glyphs)
                && cell == self.glyph(glyph)
            {
                return if mapped == glyph { under } else { mapped };
            }
            if self.shows(cell, mapped) {
                // A character that has been redefined as a blank is not visible.
                return if self.glyph(mapped) == 0 {
                    b' '
                } else {
                    mapped
                };
            }
            matches_map = false;
            self.recognise(cell, mapped)
        };
        let rows = (0..ROWS).map(|row| (0..self.columns).map(|x| code_at(x, row)).collect());
        Reading {
            rows: rows.collect(),
            matches_map,
        }
    }

    /// The character in a cell that is not exactly the one in the map.
    fn recognise(&self, cell: Cell, mapped: u8) -> u8 {
        if cell == 0 || cell == self.mask {
            return b' ';
        }
        let glyph = self.glyph(mapped);
        let stray = (cell & !glyph).count_ones();
        let drawn_through = cell & glyph == glyph && stray <= MOST_STRAY_PIXELS;
        let exact = (b'!'..=b'~').find(|&code| self.shows(cell, code));
        exact
            .or((drawn_through && glyph != 0).then_some(mapped))
            .unwrap_or(b' ')
    }

    fn shows(&self, cell: Cell, code: u8) -> bool {
        let difference = cell ^ self.glyph(code);
        difference == 0 || difference == self.mask
    }

    fn glyph(&self, code: u8) -> Cell {
        let (glyphs, _) = self.vram[FONT..].as_chunks();
        Cell::from_be_bytes(glyphs[usize::from(code)]) & self.mask
    }

    fn cell(&self, bitmap: &[u8], column: usize, row: usize) -> Cell {
        let x = column * self.cell_width;
        let line = |y: usize| {
            let at = (row * 8 + y) * (WIDTH / 8) + x / 8;
            let pair = [bitmap[at], bitmap.get(at + 1).copied().unwrap_or(0)];
            (u16::from_be_bytes(pair) << (x % 8)).to_be_bytes()[0]
        };
        Cell::from_be_bytes(std::array::from_fn(line)) & self.mask
    }
}
