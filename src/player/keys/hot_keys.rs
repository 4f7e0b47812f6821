//! The emulator's own keys.
//!
//! The Einstein needs nearly every key of a laptop, and desktops take many chords. So one key opens
//! a menu, from which a letter reaches everything; what is wanted in a hurry has a key besides.

use crate::player::{Button, HostKey, Modifiers};

/// These two act for as long as they are held.
pub const REWIND: HostKey = HostKey::PageUp;
pub const FAST_FORWARD: HostKey = HostKey::PageDown;

/// What the user can ask of the emulator with one key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Menu,
    Pause,
    FullSpeed,
    StepBack,
    SaveState,
    LoadState,
    Screenshot,
    Gif,
    Paste,
    Copy,
    NextDisk,
    Mute,
    KeyMode,
    JoystickKeys,
    Pixels,
    FullScreen,
    Boot,
    StopProgram,
    Reset,
    Quit,
}

/// These cannot be mapped, or there might be no way back.
pub fn opens_menu(key: HostKey) -> bool {
    matches!(key, HostKey::Function(12) | HostKey::Pad(_, Button::Start))
}

/// What a key does by itself. A game may have Shift held for its own reasons.
pub fn shortcut(key: HostKey, held: Modifiers) -> Option<Action> {
    Some(match key {
        _ if opens_menu(key) => Action::Menu,
        HostKey::Function(9) => Action::Pause,
        HostKey::Function(10) if held.shift => Action::LoadState,
        HostKey::Function(10) => Action::SaveState,
        HostKey::Function(11) if held.shift => Action::Gif,
        HostKey::Function(11) => Action::Screenshot,
        HostKey::Insert if held.shift => Action::Paste,
        HostKey::Enter if held.graph => Action::FullScreen,
        _ => return None,
    })
}
