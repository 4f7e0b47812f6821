//! One frame of either display.

use std::ops::Range;
use std::sync::Arc;

use crate::chips::tms9129::PALETTE;

/// One frame, as colour numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    pub width: usize,
    pub height: usize,
    /// Row by row, indices into the palette.
    pub pixels: Vec<u8>,
    /// The columns and rows that are not border.
    pub active: (Range<usize>, Range<usize>),
    /// As 0xRRGGBB.
    pub palette: Arc<[u32]>,
    pub pixel_shape: PixelShape,
}

/// The proportions of a pixel on the monitor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PixelShape {
    pub width: usize,
    pub height: usize,
}

impl PixelShape {
    pub const SQUARE: Self = Self {
        width: 1,
        height: 1,
    };
}

impl Picture {
    /// A picture of square pixels in the VDP's colours.
    pub fn borderless(width: usize, height: usize, pixels: Vec<u8>) -> Self {
        Self {
            width,
            height,
            pixels,
            active: (0..width, 0..height),
            palette: PALETTE.into(),
            pixel_shape: PixelShape::SQUARE,
        }
    }

    /// Another picture, with no border, whose pixels have the colours and the shape of this one's.
    pub fn with_pixels(&self, width: usize, height: usize, pixels: Vec<u8>) -> Self {
        Self {
            palette: self.palette.clone(),
            pixel_shape: self.pixel_shape,
            ..Self::borderless(width, height, pixels)
        }
    }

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
        self.with_pixels(columns.len(), rows.len(), pixels)
    }

    /// The red, green and blue of each colour.
    pub fn rgb_palette(&self) -> Vec<[u8; 3]> {
        let rgb = |[_, red, green, blue]: [u8; 4]| [red, green, blue];
        self.palette
            .iter()
            .map(|colour| rgb(colour.to_be_bytes()))
            .collect()
    }
}
