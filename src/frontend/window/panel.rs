//! Draws the menu in the middle of the window.

use super::font::{self, CELL_HEIGHT, CELL_WIDTH};
use super::surface::{Surface, WHOLE};
use crate::player::frame::framed;
use crate::player::{Area, Colour, Panel, Pixels, Place};

/// Round the cells, in the panel's own pixels.
const MARGIN: usize = 4;
const SIZE: (usize, usize) = (
    Panel::COLUMNS * CELL_WIDTH + 2 * MARGIN,
    Panel::ROWS * CELL_HEIGHT + 2 * MARGIN,
);
/// A fill reaches this far to each side of its cells, into the gap beside it.
const OVERHANG: usize = 2;
/// The panel leaves this much of the window's height for messages.
const LARGEST_SHARE: f64 = 0.9;
const WORTH_A_WHOLE_SCALE: f64 = 0.8;
const DIMMING: u32 = WHOLE * 5 / 8;

/// The cell at a pixel of a window of that size.
pub fn cell_at(window: (usize, usize), (x, y): (f64, f64)) -> Option<Place> {
    let ((left, top), scale) = placing(window);
    let cell = |pixel: f64, start: usize, size: usize, count: usize| {
        let cell = ((pixel - start as f64) / scale - MARGIN as f64) / size as f64;
        (0.0..count as f64).contains(&cell).then_some(cell as usize)
    };
    cell(x, left, CELL_WIDTH, Panel::COLUMNS).zip(cell(y, top, CELL_HEIGHT, Panel::ROWS))
}

pub fn draw(surface: &mut Surface, panel: &Panel, pixels: Pixels) {
    let mut canvas = Surface::filled(SIZE, Colour::Ground.rgb());
    let corner = |(column, row): Place| (MARGIN + column * CELL_WIDTH, MARGIN + row * CELL_HEIGHT);
    let size = |area: &Area| (area.width * CELL_WIDTH, area.height * CELL_HEIGHT);
    for (area, colour) in &panel.fills {
        let ((left, top), (width, height)) = (corner((area.column, area.row)), size(area));
        // The bars at the top and the bottom reach the edges, and a key is a little taller than its text.
        let (across, down) = match *area {
            Area {
                width: Panel::COLUMNS,
                ..
            } => (MARGIN, MARGIN),
            Area { height: 2.., .. } => (OVERHANG, MARGIN),
            _ => (OVERHANG, 0),
        };
        canvas.tint(
            (left - across, top - down),
            (width + 2 * across, height + 2 * down),
            colour.rgb(),
            WHOLE,
        );
    }
    for label in &panel.labels {
        font::write(
            &mut canvas,
            corner(label.place),
            1,
            &label.text,
            label.colour.rgb(),
        );
    }

    let ((left, top), scale) = placing(surface.size());
    surface.tint((0, 0), surface.size(), 0, DIMMING);
    surface.paste((left, top), &canvas, scale);
    if let Some((area, picture)) = &panel.picture {
        let scaled =
            |(x, y): (usize, usize)| ((x as f64 * scale) as usize, (y as f64 * scale) as usize);
        let ((x, y), (width, height)) =
            (scaled(corner((area.column, area.row))), scaled(size(area)));
        let mut small = Surface::default();
        small.draw(
            (width.max(1), height.max(1)),
            &framed(picture),
            pixels,
            None,
        );
        surface.paste((left + x, top + y), &small, 1.0);
    }
}

/// The panel's corner in a window of that size, and its scale.
fn placing((width, height): (usize, usize)) -> ((usize, usize), f64) {
    let fit = (width as f64 / SIZE.0 as f64).min(height as f64 * LARGEST_SHARE / SIZE.1 as f64);
    let scale = if fit.floor() >= fit * WORTH_A_WHOLE_SCALE {
        fit.floor()
    } else {
        fit
    };
    let start = |room: usize, size: usize| room.saturating_sub((size as f64 * scale) as usize) / 2;
    ((start(width, SIZE.0), start(height, SIZE.1)), scale)
}
