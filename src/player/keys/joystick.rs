//! Joysticks made of keys.

use crate::machine::Joystick;
use crate::player::HostKey;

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

/// What one key does to a joystick.
struct Push {
    stick: usize,
    right: i32,
    up: i32,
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

    pub fn takes(self, key: HostKey) -> bool {
        self.push(key).is_some()
    }

    /// The two joysticks while these keys are down.
    pub fn sticks(self, down: &[HostKey]) -> [Joystick; 2] {
        let axis = |sum: i32| match sum.signum() {
            -1 => u8::MIN,
            0 => Joystick::CENTRE,
            _ => u8::MAX,
        };
        std::array::from_fn(|stick| {
            let pushes = || {
                down.iter()
                    .filter_map(|&key| self.push(key))
                    .filter(|push| push.stick == stick)
            };
            Joystick {
                x: axis(pushes().map(|push| push.right).sum()),
                y: axis(pushes().map(|push| push.up).sum()),
                fire: pushes().any(|push| (push.right, push.up) == FIRE),
            }
        })
    }

    fn push(self, key: HostKey) -> Option<Push> {
        let cursor = matches!(self, Self::Cursor | Self::Both);
        let keypad = matches!(self, Self::Keypad | Self::Both);
        let (right, up) = match key {
            HostKey::Left if cursor => (-1, 0),
            HostKey::Right if cursor => (1, 0),
            HostKey::Up if cursor => (0, 1),
            HostKey::Down if cursor => (0, -1),
            HostKey::Tab if cursor => FIRE,
            HostKey::Keypad(0) if keypad => FIRE,
            HostKey::Keypad(digit) if keypad => {
                (i32::from(digit - 1) % 3 - 1, i32::from(digit - 1) / 3 - 1)
            }
            _ => return None,
        };
        let stick = usize::from(cursor && matches!(key, HostKey::Keypad(_)));
        Some(Push { stick, right, up })
    }
}

/// A key that pushes in no direction is a button.
const FIRE: (i32, i32) = (0, 0);
