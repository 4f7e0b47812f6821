//! The picture on either display.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Machine;
use crate::chips::tms9129::{self, Canvas, PALETTE, timing};

const BLACK: u8 = 1;
const WHITE: u8 = 15;

/// The two video outputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Display {
    Vdp,
    /// The 80-column card's.
    Tk02,
}

/// One frame, as colour numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    pub width: usize,
    pub height: usize,
    /// Row by row, indices into [`Picture::PALETTE`].
    pub pixels: Vec<u8>,
    /// The columns and rows that are not border.
    pub active: (Range<usize>, Range<usize>),
}

impl Picture {
    /// As 0xRRGGBB.
    pub const PALETTE: [u32; 16] = PALETTE;

    pub fn without_border(&self) -> Self {
        let (columns, rows) = self.active.clone();
        let kept = self
            .pixels
            .chunks(self.width)
            .skip(rows.start)
            .take(rows.len());
        let pixels = kept
            .flat_map(|row| &row[columns.clone()])
            .copied()
            .collect();
        Self::borderless(columns.len(), rows.len(), pixels)
    }

    pub fn borderless(width: usize, height: usize, pixels: Vec<u8>) -> Self {
        Self {
            width,
            height,
            pixels,
            active: (0..width, 0..height),
        }
    }

    fn from_canvas(canvas: &Canvas) -> Self {
        let (left, top) = (Canvas::LEFT_BORDER, Canvas::TOP_BORDER);
        Self {
            width: Canvas::WIDTH,
            height: Canvas::HEIGHT,
            pixels: canvas
                .frame()
                .iter()
                .map(|&colour| colour.max(BLACK))
                .collect(),
            active: (left..left + tms9129::WIDTH, top..top + tms9129::HEIGHT),
        }
    }
}

impl Machine {
    /// Starts or stops drawing every frame, for a live view.
    pub fn draw_frames(&mut self, drawing: bool) {
        if drawing != self.board.vdp.canvas().is_some() {
            self.board
                .vdp
                .swap_canvas(self.cpu.now(), drawing.then(Canvas::new));
        }
    }

    /// The last whole frame if frames are being drawn, and otherwise the next. The VDP runs late,
    /// so take the output first.
    pub fn last_frame(&self, display: Display) -> Picture {
        match (display, &self.board.tk02, self.board.vdp.canvas()) {
            (Display::Tk02, Some(card), _) => {
                let (width, height, dots) = card.picture(self.now());
                let pixels = dots.iter().map(|&dot| if dot == 0 { BLACK } else { WHITE });
                Picture::borderless(width, height, pixels.collect())
            }
            (_, _, Some(canvas)) => Picture::from_canvas(canvas),
            (_, _, None) => self.next_frame(Display::Vdp),
        }
    }

    /// The next whole frame, drawn by a copy so that this machine's time does not move.
    pub fn next_frame(&self, display: Display) -> Picture {
        if display == Display::Tk02 && self.board.tk02.is_some() {
            return self.last_frame(display);
        }
        let mut copy = self.clone();
        copy.run_through(timing::next_frame(copy.now()));
        copy.draw_frames(true);
        copy.run_through(timing::next_frame(copy.now()));
        copy.board.vdp.catch_up(copy.cpu.now());
        copy.last_frame(Display::Vdp)
    }
}
