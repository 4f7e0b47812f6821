//! The whole terminal as cells, and the codes that turn one such page into the next.

use std::io;

use crossterm::cursor::MoveTo;
use crossterm::queue;
use crossterm::style::{Color, Colors, Print, SetColors};

use super::cells::{Cell, Rows};
use crate::player::Status;

const BLACK: u8 = 1;
const WHITE: u8 = 15;
const HINT: &str = "F12 menu, Ctrl-C x2 quits";
/// The levels of red, green and blue in a terminal's 6 x 6 x 6 colours, which start at 16.
const CUBE_LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
const CUBE_START: u8 = 16;

/// Every cell of the terminal.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Page {
    width: usize,
    cells: Vec<Cell>,
}

impl Page {
    /// The machine's screen at the top left, and the status under it or, failing that, beside it.
    pub fn lay_out((width, height): (usize, usize), screen: &Rows, status: &Status) -> Self {
        let mut page = Self {
            width,
            cells: vec![Cell::blank(BLACK); width * height],
        };
        // A terminal that is too short shows the last lines in use, where the cursor will be.
        let used = screen
            .iter()
            .rposition(|row| row.iter().any(|cell| cell.character != ' '));
        let hidden = used.map_or(0, |last| (last + 1).saturating_sub(height));
        for (line, row) in page.cells.chunks_mut(width).zip(&screen[hidden..]) {
            line.iter_mut()
                .zip(row)
                .for_each(|(cell, shown)| *cell = *shown);
        }

        let drives = (0..).zip(status.drive_lamps).filter(|(_, lit)| *lit);
        let mut words: Vec<String> = status.badges.iter().map(|&badge| badge.into()).collect();
        words.extend(status.alpha_lamp.then(|| "ALPHA".into()));
        words.extend(drives.map(|(drive, _): (u8, _)| format!("DRIVE {drive}")));
        let message = status.message.as_deref();
        if screen.len() < height {
            words.insert(0, message.unwrap_or(HINT).into());
            page.write(0, screen.len(), &words.join("   "));
        } else {
            let beside = screen.first().map_or(0, Vec::len) + 1;
            let lines = HINT
                .split(", ")
                .chain([""])
                .chain(words.iter().map(String::as_str));
            lines
                .enumerate()
                .for_each(|(row, line)| page.write(beside, row, line));
            message.inspect(|message| page.write(0, height - 1, message));
        }

        let menu_width = status.menu.iter().map(String::len).max().unwrap_or(0);
        for (row, line) in status.menu.iter().enumerate() {
            page.write(0, row, &format!(" {line:menu_width$} "));
        }
        page
    }

    /// Adds to `out` the codes that draw this page over `old`.
    pub fn draw_over(
        &self,
        old: &Self,
        palette: &[u32],
        true_colour: bool,
        out: &mut Vec<u8>,
    ) -> io::Result<()> {
        let same_size = (old.width, old.cells.len()) == (self.width, self.cells.len());
        let (mut cursor, mut pen) = (None, None);
        for (place, cell) in self.cells.iter().enumerate() {
            if same_size && old.cells[place] == *cell {
                continue;
            }
            let (x, y) = (place % self.width, place / self.width);
            if cursor.replace((x + 1, y)) != Some((x, y)) {
                queue!(out, MoveTo(x as u16, y as u16))?;
            }
            // A space needs no ink, so words and the gaps between them share one setting.
            if !pen.is_some_and(|(ink, paper)| {
                paper == cell.paper && (ink == cell.ink || cell.character == ' ')
            }) {
                pen = Some((cell.ink, cell.paper));
                queue!(
                    out,
                    SetColors(Colors::new(
                        colour(palette[usize::from(cell.ink)], true_colour),
                        colour(palette[usize::from(cell.paper)], true_colour)
                    ))
                )?;
            }
            queue!(out, Print(cell.character))?;
        }
        Ok(())
    }

    /// Messages name files, so anything that could be a control code or take two cells is replaced.
    fn write(&mut self, column: usize, row: usize, text: &str) {
        let line = self
            .cells
            .chunks_mut(self.width)
            .nth(row)
            .unwrap_or_default();
        for (cell, character) in line.iter_mut().skip(column).zip(text.chars()) {
            let character = if matches!(character, ' '..='~' | '¡'..='ÿ') {
                character
            } else {
                '?'
            };
            *cell = Cell {
                character,
                ink: WHITE,
                paper: BLACK,
            };
        }
    }
}

fn colour(rgb: u32, true_colour: bool) -> Color {
    let [_, r, g, b] = rgb.to_be_bytes();
    if true_colour {
        return Color::Rgb { r, g, b };
    }
    let nearest = |value: u8| {
        (0..)
            .zip(CUBE_LEVELS)
            .min_by_key(|(_, level)| level.abs_diff(value))
            .map_or(0, |(step, _)| step)
    };
    Color::AnsiValue(CUBE_START + 36 * nearest(r) + 6 * nearest(g) + nearest(b))
}
