//! What the user sees, whatever draws it.

use crate::machine::{DRIVES, Picture};

/// What the emulator itself has to show.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Status {
    pub drive_lamps: [bool; DRIVES],
    pub alpha_lamp: bool,
    /// Words for lasting states, such as "Paused".
    pub badges: Vec<&'static str>,
    pub message: Option<String>,
    /// The lines of the menu while it is open.
    pub menu: Vec<String>,
}

/// All that there is to see at one moment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    pub picture: Picture,
    /// The picture's characters, a row at a time, for a screen that wants them.
    pub text: Option<Vec<String>>,
    pub status: Status,
}
