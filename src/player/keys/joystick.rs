//! Joysticks made of keys.

use crate::machine::Joystick;
use crate::player::{Button, HostKey};

/// Which keys are taken from the keyboard to be joysticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum JoystickKeys {
    /// Every key types
    #[default]
    None,
    /// The cursor keys, with Tab to fire
    Cursor,
    /// The keypad, with 0 or 5 to fire
    Keypad,
    /// The cursor keys for the first joystick and the keypad for the second
    Both,
}

/// What one key does to a joystick. One that pushes in no direction is its button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Push {
    pub stick: usize,
    right: i32,
    up: i32,
}

const FIRE: (i32, i32) = (0, 0);
const NAMES: [(&str, (i32, i32)); 5] = [
    ("left", (-1, 0)),
    ("right", (1, 0)),
    ("up", (0, 1)),
    ("down", (0, -1)),
    ("fire", FIRE),
];

impl Push {
    /// Left, right, up, down and fire.
    pub fn all(stick: usize) -> impl Iterator<Item = Self> {
        NAMES
            .into_iter()
            .map(move |(_, (right, up))| Self { stick, right, up })
    }

    pub fn name(self) -> &'static str {
        let named = NAMES.iter().find(|(_, way)| *way == (self.right, self.up));
        named.map_or("diagonal", |(name, _)| name)
    }
}

/// The two joysticks while they are pushed so.
pub fn sticks(pushes: &[Push]) -> [Joystick; 2] {
    let axis = |sum: i32| match sum.signum() {
        -1 => u8::MIN,
        0 => Joystick::CENTRE,
        _ => u8::MAX,
    };
    std::array::from_fn(|stick| {
        let pushes = || pushes.iter().filter(|push| push.stick == stick);
        Joystick {
            x: axis(pushes().map(|push| push.right).sum()),
            y: axis(pushes().map(|push| push.up).sum()),
            fire: pushes().any(|push| (push.right, push.up) == FIRE),
        }
    })
}

impl JoystickKeys {
    pub fn next(self) -> Self {
        match self {
            Self::None => Self::Cursor,
            Self::Cursor => Self::Keypad,
            Self::Keypad => Self::Both,
            Self::Both => Self::None,
        }
    }

    pub fn describe(self) -> &'static str {
        match self {
            Self::None => "No joystick keys",
            Self::Cursor => "Joystick: cursor keys, Tab fires",
            Self::Keypad => "Joystick: keypad, 0 fires",
            Self::Both => "Joysticks: 1 cursor keys, 2 keypad",
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Cursor => "cursor",
            Self::Keypad => "keypad",
            Self::Both => "both",
        }
    }

    /// A gamepad is a joystick whichever keys are.
    pub fn push(self, key: HostKey) -> Option<Push> {
        let cursor = matches!(self, Self::Cursor | Self::Both);
        let keypad = matches!(self, Self::Keypad | Self::Both);
        let (stick, button) = match key {
            HostKey::Pad(pad, button) => (pad, button),
            HostKey::Left if cursor => (0, Button::Left),
            HostKey::Right if cursor => (0, Button::Right),
            HostKey::Up if cursor => (0, Button::Up),
            HostKey::Down if cursor => (0, Button::Down),
            HostKey::Tab if cursor => (0, Button::A),
            HostKey::Keypad(0) if keypad => (cursor.into(), Button::A),
            HostKey::Keypad(digit) if keypad => {
                let place = i32::from(digit - 1);
                return Some(Push {
                    stick: cursor.into(),
                    right: place % 3 - 1,
                    up: place / 3 - 1,
                });
            }
            _ => return None,
        };
        let (right, up) = match button {
            Button::Left => (-1, 0),
            Button::Right => (1, 0),
            Button::Up => (0, 1),
            Button::Down => (0, -1),
            Button::A | Button::B => FIRE,
            _ => return None,
        };
        Some(Push { stick, right, up })
    }
}
