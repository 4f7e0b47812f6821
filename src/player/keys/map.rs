//! The user's own meanings for keys and gamepad buttons, and how the settings file spells them.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use super::joystick::Push;
use crate::guest::typing::Chord;
use crate::player::HostKey;
use crate::player::gamepad::{Button, PADS};
use crate::text::suggestion;

pub type KeyMap = BTreeMap<HostKey, Target>;

/// What a host key can stand for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    /// One key, perhaps after some modifiers.
    Keys(Chord),
    Joystick(Push),
}

const NAMED_KEYS: [HostKey; 22] = {
    use HostKey::*;
    [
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
        Typing(' '),
    ]
};

impl HostKey {
    /// Every key that is not named by a character.
    pub fn named() -> impl Iterator<Item = Self> {
        let buttons = Button::DIRECTIONS.into_iter().chain(Button::OTHERS);
        let pads = (0..PADS)
            .flat_map(move |pad| buttons.clone().map(move |button| Self::Pad(pad, button)));
        NAMED_KEYS
            .into_iter()
            .chain((1..=12).map(Self::Function))
            .chain((0..=9).map(Self::Keypad))
            .chain(pads)
    }

    /// The key as a map knows it, given what it typed.
    pub fn known_by(self, typed: Option<char>) -> Self {
        match (self, typed) {
            (Self::Unnamed, Some(character)) => Self::Typing(character.to_ascii_lowercase()),
            _ => self,
        }
    }
}

impl fmt::Display for HostKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Typing(' ') => f.write_str("Space"),
            Self::Typing(character) => write!(f, "{}", character.to_ascii_uppercase()),
            Self::Function(number) => write!(f, "F{number}"),
            Self::Keypad(digit) => write!(f, "Keypad{digit}"),
            Self::Pad(pad, button) => write!(f, "Pad{}{button:?}", pad + 1),
            key => write!(f, "{key:?}"),
        }
    }
}

impl FromStr for HostKey {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let named = Self::named().find(|key| key.to_string().eq_ignore_ascii_case(name));
        let typing = name
            .parse()
            .ok()
            .map(|character| Self::Unnamed.known_by(Some(character)));
        named.or(typing).ok_or_else(|| {
            let names: Vec<_> = Self::named().map(|key| key.to_string()).collect();
            let hint = suggestion(name, names.iter().map(String::as_str));
            format!("your keyboard has no key called {name:?}{hint}")
        })
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Keys(chord) => chord.fmt(f),
            Self::Joystick(push) => write!(f, "joystick {} {}", push.stick + 1, push.name()),
        }
    }
}

impl FromStr for Target {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.to_ascii_lowercase().starts_with("joystick") {
            let mut pushes = (0..PADS).flat_map(Push::all).map(Self::Joystick);
            let push = pushes.find(|push| push.to_string().eq_ignore_ascii_case(text));
            return push.ok_or(
                "expected `joystick 1` or `joystick 2`, and left, right, up, down or fire".into(),
            );
        }
        let mut chord = Chord::from_str(text).map_err(|error| error.to_string())?;
        chord.0.sort_by_key(|key| !key.is_modifier());
        match chord.0.iter().filter(|key| !key.is_modifier()).count() {
            ..=1 => Ok(Self::Keys(chord)),
            _ => Err(format!(
                "{text:?} is more than one key with SHIFT, CTRL or GRAPH"
            )),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::Key;

    #[test]
    fn every_name_reads_back() {
        for key in HostKey::named().chain("a1;é+".chars().map(HostKey::Typing)) {
            assert_eq!(key.to_string().parse(), Ok(key));
        }
        let keys = Key::all().map(|key| Target::Keys(Chord(vec![key])));
        for target in keys.chain(Push::all(1).map(Target::Joystick)) {
            assert_eq!(target.to_string().parse(), Ok(target));
        }
    }
}
