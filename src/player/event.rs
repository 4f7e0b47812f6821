//! What the user does, whatever the keyboard and the screen.

use crate::machine::MouseButtons;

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
