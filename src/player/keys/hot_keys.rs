//! The emulator's own keys. The menu and the dispatch both come from one table.
//!
//! The Einstein needs nearly every key of a laptop, and desktops take many chords. So one key opens
//! a menu, from which a letter reaches everything; what is wanted in a hurry has a key besides.

use crate::player::{HostKey, Modifiers};

pub const MENU: HostKey = HostKey::Function(12);
/// These two act for as long as they are held.
pub const REWIND: HostKey = HostKey::PageUp;
pub const FAST_FORWARD: HostKey = HostKey::PageDown;

/// What the user can ask of the emulator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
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
    Boot,
    StopProgram,
    Reset,
    Quit,
}

#[derive(Clone, Copy, PartialEq)]
enum Shortcut {
    None,
    Plain(HostKey),
    Shifted(HostKey),
}

#[rustfmt::skip]
const HOT_KEYS: [(char, Action, &str, Shortcut, &str); 17] = [
    ('P', Action::Pause,        "Pause or go on",              Shortcut::Plain(HostKey::Function(9)),    "F9"),
    ('F', Action::FullSpeed,    "Fast forward on or off",      Shortcut::None,                           "hold Page Down"),
    ('Z', Action::StepBack,     "Rewind five seconds",         Shortcut::None,                           "hold Page Up"),
    ('S', Action::SaveState,    "Save the state",              Shortcut::Plain(HostKey::Function(10)),   "F10"),
    ('L', Action::LoadState,    "Load the state",              Shortcut::Shifted(HostKey::Function(10)), "Shift+F10"),
    ('I', Action::Screenshot,   "Screenshot",                  Shortcut::Plain(HostKey::Function(11)),   "F11"),
    ('G', Action::Gif,          "Start or stop a GIF",         Shortcut::Shifted(HostKey::Function(11)), "Shift+F11"),
    ('V', Action::Paste,        "Paste",                       Shortcut::Shifted(HostKey::Insert),       "Shift+Insert"),
    ('C', Action::Copy,         "Copy the screen's text",      Shortcut::None,                           ""),
    ('D', Action::NextDisk,     "Next disk of the set",        Shortcut::None,                           ""),
    ('M', Action::Mute,         "Mute or unmute",              Shortcut::None,                           ""),
    ('K', Action::KeyMode,      "Keys by character or position", Shortcut::None,                         ""),
    ('J', Action::JoystickKeys, "Choose the joystick keys",    Shortcut::None,                           ""),
    ('B', Action::Boot,         "CTRL+BREAK: boot drive 0",    Shortcut::None,                           "Ctrl+End"),
    ('X', Action::StopProgram,  "SHIFT+BREAK: stop a program", Shortcut::None,                           "Shift+End"),
    ('R', Action::Reset,        "Reset",                       Shortcut::None,                           ""),
    ('Q', Action::Quit,         "Quit",                        Shortcut::None,                           ""),
];

/// What a letter does while the menu is open.
pub fn in_menu(letter: char) -> Option<Action> {
    let found = HOT_KEYS
        .iter()
        .find(|(own, ..)| own.eq_ignore_ascii_case(&letter));
    found.map(|&(_, action, ..)| action)
}

/// What a key does by itself.
pub fn shortcut(key: HostKey, modifiers: Modifiers) -> Option<Action> {
    let find = |wanted| {
        HOT_KEYS
            .iter()
            .find(|(.., shortcut, _)| *shortcut == wanted)
    };
    // A game may have Shift held for its own reasons.
    let shifted = find(Shortcut::Shifted(key)).filter(|_| modifiers.shift);
    shifted
        .or(find(Shortcut::Plain(key)))
        .map(|&(_, action, ..)| action)
}

/// The menu, a line at a time.
pub fn menu() -> Vec<String> {
    let heading = ["Press a letter, or Esc to go back.", ""];
    let footing = ["", "BREAK is End, GRAPH is Alt, F0 is F8."];
    let entries =
        HOT_KEYS.map(|(letter, _, meaning, _, keys)| format!("{letter}  {meaning:30}{keys}"));
    heading
        .map(String::from)
        .into_iter()
        .chain(entries)
        .chain(footing.map(String::from))
        .collect()
}
