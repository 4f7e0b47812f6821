//! The two displays: their timing, their memory and their pictures.

use serde::{Deserialize, Serialize};

use super::{Machine, Picture, PixelShape};
use crate::chips::tms9129::{self, Canvas, timing};
use crate::clock::TStates;

const BLACK: u8 = 1;
const WHITE: u8 = 15;
/// As a PAL television shows it.
const VDP_PIXEL: PixelShape = PixelShape {
    width: 139,
    height: 100,
};
const TK02_PIXEL: PixelShape = PixelShape {
    width: 1,
    height: 2,
};

/// The two video outputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Display {
    Vdp,
    /// The 80-column card's.
    Tk02,
}

/// What times a machine's frames.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Raster {
    #[default]
    Tms9129,
}

impl Raster {
    /// How long that many frames take.
    pub fn frames(self, count: u64) -> TStates {
        match self {
            Self::Tms9129 => timing::frames(count),
        }
    }
}

impl Machine {
    pub fn raster(&self) -> Raster {
        Raster::Tms9129
    }

    /// When the frame that is being drawn will be over.
    pub fn end_of_frame(&self) -> TStates {
        timing::next_frame(self.now())
    }

    pub fn vram(&self) -> &[u8] {
        self.board.vdp.vram()
    }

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
                Picture {
                    pixel_shape: TK02_PIXEL,
                    ..Picture::borderless(width, height, pixels.collect())
                }
            }
            (_, _, Some(canvas)) => picture_of(canvas),
            (_, _, None) => self.next_frame(Display::Vdp),
        }
    }

    /// The next whole frame, drawn by a copy so that this machine's time does not move.
    pub fn next_frame(&self, display: Display) -> Picture {
        if display == Display::Tk02 && self.board.tk02.is_some() {
            return self.last_frame(display);
        }
        let mut copy = self.clone();
        copy.run_through(copy.end_of_frame());
        copy.draw_frames(true);
        copy.run_through(copy.end_of_frame());
        copy.board.vdp.catch_up(copy.cpu.now());
        copy.last_frame(Display::Vdp)
    }
}

fn picture_of(canvas: &Canvas) -> Picture {
    let (left, top) = (Canvas::LEFT_BORDER, Canvas::TOP_BORDER);
    let pixels = canvas.frame().iter().map(|&colour| colour.max(BLACK));
    Picture {
        active: (left..left + tms9129::WIDTH, top..top + tms9129::HEIGHT),
        pixel_shape: VDP_PIXEL,
        ..Picture::borderless(Canvas::WIDTH, Canvas::HEIGHT, pixels.collect())
    }
}
