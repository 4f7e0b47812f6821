//! What the window and the terminal have in common: they show a view, and report events.

use std::path::Path;

use crate::player::{Dialog, Event, KeyMode, View};

/// A place where the user sees the machine and types at it.
pub trait Screen {
    /// What the user has done since the last call.
    fn events(&mut self, mode: KeyMode) -> Vec<Event>;

    /// Shows the view. One that has not changed costs next to nothing.
    fn show(&mut self, view: View);

    /// A terminal wants views with their text, and leaves no room to print anything else.
    fn is_terminal(&self) -> bool;

    /// Puts text on the user's clipboard.
    fn copy(&mut self, text: &str) -> anyhow::Result<()>;

    /// The text on the user's clipboard.
    fn paste(&mut self) -> anyhow::Result<String>;

    /// Tells whether it now fills the screen.
    fn toggle_full_screen(&mut self) -> anyhow::Result<bool>;

    /// Asks for a file through the system's dialog, and waits for the answer.
    fn choose_file(&mut self, title: &str, folder: &Path) -> Dialog;
}
