//! What the user sees, whatever draws it.

use crate::machine::{DRIVES, Picture};

/// All that there is to see at one moment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    pub picture: Picture,
    /// The picture's characters, a row at a time, for a screen that wants them.
    pub text: Option<Vec<String>>,
    pub status: Status,
}

/// What the emulator itself has to show.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Status {
    pub title: String,
    pub pixels: Pixels,
    pub drive_lamps: [bool; DRIVES],
    pub alpha_lamp: bool,
    /// Words for lasting states, such as "Paused".
    pub badges: Vec<&'static str>,
    /// The user has yet to find the menu.
    pub needs_hint: bool,
    pub message: Option<String>,
    pub menu: Option<Panel>,
}

/// The shape in which the window shows the machine's pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Pixels {
    /// As a PAL television showed them, about 1.39 wide to 1 tall
    #[default]
    Television,
    Square,
}

/// The menu, as a grid of character cells that a terminal and a window can both draw.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Panel {
    /// Drawn in order, over [`Colour::Ground`] and under the labels.
    pub fills: Vec<(Area, Colour)>,
    pub labels: Vec<Label>,
    pub picture: Option<(Area, Picture)>,
}

impl Panel {
    pub const COLUMNS: usize = 68;
    pub const ROWS: usize = 24;
}

/// A cell of the panel: its column and its row.
pub type Place = (usize, usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub column: usize,
    pub row: usize,
    pub width: usize,
    pub height: usize,
}

impl Area {
    /// An area one row high.
    pub const fn line((column, row): Place, width: usize) -> Self {
        Self {
            column,
            row,
            width,
            height: 1,
        }
    }

    pub fn contains(self, (column, row): Place) -> bool {
        (self.column..self.column + self.width).contains(&column)
            && (self.row..self.row + self.height).contains(&row)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    pub place: Place,
    pub text: String,
    pub colour: Colour,
}

/// The emulator's own colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    Ground,
    Bar,
    Button,
    Selection,
    Text,
    Dim,
    Heading,
    Accent,
}

impl Colour {
    /// As 0xRRGGBB, in the order above.
    pub const PALETTE: [u32; 8] = [
        0x12162A, 0x222948, 0x323B62, 0x4A54D8, 0xF2F4FA, 0xA0AACC, 0x6FD6E8, 0xFFD45E,
    ];

    pub fn rgb(self) -> u32 {
        Self::PALETTE[self as usize]
    }
}
