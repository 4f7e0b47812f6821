//! Draws the lamps, messages and menu over the picture, in the 80-column card's letters.

use super::surface::{Surface, WHOLE};
use crate::machine::Tk02;
use crate::player::Status;

const CELL_WIDTH: usize = 8;
const CELL_HEIGHT: usize = 12;
const GLYPH_LINES: usize = 10;
/// The letters grow by a whole scale each time the window grows by this much.
const ROOM_FOR_THE_MENU: (usize, usize) = (52 * CELL_WIDTH, 28 * CELL_HEIGHT);

const WHITE: u32 = 0xFFFFFF;
const DRIVE_LAMP: u32 = 0x50F060;
const ALPHA_LAMP: u32 = 0xFF7060;
const BADGE: u32 = 0xFFE070;
const SHADE: u32 = WHOLE * 15 / 16;

/// Lamps and messages go along the bottom, badges at the top right, and the menu in the middle.
pub fn draw(surface: &mut Surface, status: &Status) {
    let scale = (surface.width / ROOM_FOR_THE_MENU.0)
        .min(surface.height / ROOM_FOR_THE_MENU.1)
        .max(1);
    let mut grid = Grid {
        columns: surface.width / (CELL_WIDTH * scale),
        rows: surface.height / (CELL_HEIGHT * scale),
        surface,
        scale,
    };
    let bottom = grid.rows.saturating_sub(1);

    let drives = status
        .drive_lamps
        .iter()
        .enumerate()
        .filter(|(_, lit)| **lit);
    let drives = drives.map(|(drive, _)| (format!("DRIVE {drive}"), DRIVE_LAMP));
    let alpha = status.alpha_lamp.then(|| ("ALPHA".to_owned(), ALPHA_LAMP));
    let lamps_start = grid.labels_from_right(bottom, alpha.into_iter().chain(drives));
    grid.labels_from_right(
        0,
        status.badges.iter().map(|&badge| (badge.to_owned(), BADGE)),
    );

    if let Some(message) = &status.message {
        let letters: Vec<char> = message.chars().collect();
        let lines = letters.chunks(lamps_start.saturating_sub(3).max(1));
        for (row, line) in (0..=bottom).rev().zip(lines.rev()) {
            grid.label(0, row, &String::from_iter(line), WHITE);
        }
    }

    if let Some(width) = status.menu.iter().map(|line| line.chars().count()).max() {
        let left = grid.columns.saturating_sub(width + 2) / 2;
        let top = grid.rows.saturating_sub(status.menu.len() + 2) / 2;
        let padding = std::iter::once("");
        let lines = padding
            .clone()
            .chain(status.menu.iter().map(String::as_str))
            .chain(padding);
        for (row, line) in (top..).zip(lines) {
            grid.label(left, row, &format!("{line:width$}"), WHITE);
        }
    }
}

/// The surface as rows of character cells.
struct Grid<'a> {
    surface: &'a mut Surface,
    scale: usize,
    columns: usize,
    rows: usize,
}

impl Grid<'_> {
    /// Returns the column at which the last of them starts.
    fn labels_from_right(
        &mut self,
        row: usize,
        labels: impl Iterator<Item = (String, u32)>,
    ) -> usize {
        labels.fold(self.columns, |end, (text, colour)| {
            let start = end.saturating_sub(text.len() + 2);
            self.label(start, row, &text, colour);
            start
        })
    }

    /// Text on a dark ground that reaches one cell to each side.
    fn label(&mut self, column: usize, row: usize, text: &str, colour: u32) {
        let scale = self.scale;
        let (cell_width, top) = (CELL_WIDTH * scale, row * CELL_HEIGHT * scale);
        let ground = ((text.chars().count() + 2) * cell_width, CELL_HEIGHT * scale);
        self.surface
            .tint((column * cell_width, top), ground, 0, SHADE);
        for (column, letter) in (column + 1..).zip(text.chars()) {
            for line in 0..GLYPH_LINES {
                let dots = Tk02::glyph_line(code(letter), line);
                for x in (0..CELL_WIDTH).filter(|x| dots << x & 0x80 != 0) {
                    let place = (column * cell_width + x * scale, top + (line + 1) * scale);
                    self.surface.tint(place, (scale, scale), colour, WHOLE);
                }
            }
        }
    }
}

/// The Einstein has arrows and fractions where ASCII has brackets, and nothing beyond ASCII.
fn code(letter: char) -> u8 {
    match letter {
        '[' | '{' => b'(',
        ']' | '}' => b')',
        '\\' => b'/',
        '~' => b'-',
        ' '..='z' => letter as u8,
        _ => b'?',
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::Picture;

    fn overlaid(size: (usize, usize), status: &Status) -> Surface {
        let mut surface = Surface::default();
        surface.draw(size, &Picture::borderless(4, 3, vec![4; 12]), None);
        draw(&mut surface, status);
        surface
    }

    #[test]
    fn lamps_and_a_short_message_stay_in_the_border() {
        let status = Status {
            drive_lamps: [true, false, false, false],
            alpha_lamp: true,
            badges: vec!["Paused"],
            message: Some("Saved einstein-001.png".into()),
            menu: Vec::new(),
        };
        let pixels = overlaid((960, 720), &status).pixels;
        assert!(
            [DRIVE_LAMP, ALPHA_LAMP, BADGE, WHITE]
                .iter()
                .all(|colour| pixels.contains(colour))
        );
        assert!(
            pixels[72 * 960..648 * 960]
                .iter()
                .all(|&pixel| pixel == crate::chips::tms9129::PALETTE[4])
        );
    }

    #[test]
    fn any_text_fits_any_window() {
        let long = "\u{1b}é~".repeat(500);
        let status = Status {
            alpha_lamp: true,
            message: Some(long.clone()),
            menu: vec![long; 40],
            ..Status::default()
        };
        for size in [(1, 1), (30, 500), (500, 11)] {
            assert_eq!(overlaid(size, &status).pixels.len(), size.0 * size.1);
        }
    }
}
