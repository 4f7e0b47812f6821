//! The 8 by 8 key matrix, and the three modifier keys outside it.

use std::fmt;

use serde::{Deserialize, Serialize};

const ROWS: usize = 8;
const MODIFIER_ROW: usize = ROWS;

/// The keys' names by row and column. Row 8 is not in the matrix: its columns are bits of port 20.
#[rustfmt::skip]
const NAMES: [[&str; 8]; ROWS + 1] = [
    ["BREAK", "", "F0", "F7", "ALPHA", "ENTER", "SPACE", "ESC"],
    ["I", "O", "P", "[", "_", "DOWN", "|", "0"],
    ["K", "L", ";", ":", "]", "RIGHT", "9", "F5"],
    [",", ".", "/", "8", "DEL", "=", "^", "F4"],
    ["7", "6", "5", "4", "3", "2", "1", "F3"],
    ["U", "Y", "T", "R", "E", "W", "Q", "F2"],
    ["J", "H", "G", "F", "D", "S", "A", "F1"],
    ["M", "N", "B", "V", "C", "X", "Z", "F6"],
    ["", "", "", "", "", "GRAPH", "CTRL", "SHIFT"],
];

/// One of the Einstein's keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Key {
    row: u8,
    column: u8,
}

impl Key {
    pub const BREAK: Self = Self::at(0, 0);
    pub const ALPHA: Self = Self::at(0, 4);
    pub const ENTER: Self = Self::at(0, 5);
    pub const GRAPH: Self = Self::at(MODIFIER_ROW, 5);
    pub const CTRL: Self = Self::at(MODIFIER_ROW, 6);
    pub const SHIFT: Self = Self::at(MODIFIER_ROW, 7);

    const fn at(row: usize, column: usize) -> Self {
        Self {
            row: row as u8,
            column: column as u8,
        }
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..NAMES.len() * 8)
            .map(|n| Self::at(n / 8, n % 8))
            .filter(|key| !key.name().is_empty())
    }

    /// The key of that name, in either case. A character key is named by its unshifted character.
    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|key| key.name().eq_ignore_ascii_case(name))
    }

    pub fn name(self) -> &'static str {
        NAMES[usize::from(self.row)][usize::from(self.column)]
    }

    pub fn is_modifier(self) -> bool {
        usize::from(self.row) == MODIFIER_ROW
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Which keys are down: a 1 bit each.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Keyboard {
    rows: [u8; ROWS],
    modifiers: u8,
}

impl Keyboard {
    pub(super) fn set(&mut self, key: Key, down: bool) {
        let row = self
            .rows
            .get_mut(usize::from(key.row))
            .unwrap_or(&mut self.modifiers);
        *row = *row & !(1 << key.column) | u8::from(down) << key.column;
    }

    pub fn is_down(&self, key: Key) -> bool {
        self.rows
            .get(usize::from(key.row))
            .unwrap_or(&self.modifiers)
            >> key.column
            & 1
            != 0
    }

    /// The column lines while `row_lines` drives the rows; both are active low.
    #[inline]
    pub(super) fn columns(&self, row_lines: u8) -> u8 {
        if self.rows == [0; ROWS] {
            return !0;
        }
        let selected = (0..ROWS).filter(|row| row_lines >> row & 1 == 0);
        !selected.fold(0, |down, row| down | self.rows[row])
    }

    /// SHIFT, CTRL and GRAPH in bits 7 to 5, active low, and ones below.
    pub(super) fn modifier_lines(&self) -> u8 {
        !self.modifiers
    }
}
