//! What the window and the terminal have in common: they show a view, and report events.

use crate::machine::{DRIVES, MouseButtons, Picture};

/// A key of the host's keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HostKey {
    /// A key that types, named by what it has on it unshifted on a US keyboard.
    Typing(char),
    /// A key known only by the character that it typed.
    Unnamed,
    Function(u8),
    Keypad(u8),
    Enter,
    Escape,
    Tab,
    Backspace,
    Delete,
    Insert,
    End,
    Pause,
    PageUp,
    PageDown,
    Up,
    Down,
    Left,
    Right,
    CapsLock,
    LeftShift,
    RightShift,
    LeftCtrl,
    RightCtrl,
    Alt,
    AltGr,
    /// The Windows or Command key.
    Super,
}

/// The keys that change the meaning of others. The host's left Alt is the Einstein's GRAPH.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modifiers {
    pub shift: bool,
    pub ctrl: bool,
    pub graph: bool,
}

/// Something that the user did.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// A key went down or repeated, and perhaps typed a character.
    Down(HostKey, Option<char>),
    Up(HostKey),
    /// A key was pressed or repeated, where there is no telling when it is let go.
    Tap(HostKey, Option<char>, Modifiers),
    /// Keys may be released from now on without our hearing of it.
    FocusLost,
    Paste(String),
    /// The pointer moved by this many of the machine's pixels.
    MouseMoved {
        right: i16,
        down: i16,
    },
    MouseButtons(MouseButtons),
    Close,
}

/// How the host's keys become the Einstein's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum KeyMode {
    /// What is printed on the host's key appears
    #[default]
    Character,
    /// Each key is the one in its place on the Einstein
    Position,
}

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
}
