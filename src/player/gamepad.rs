//! Gamepads. Their buttons and directions become host keys, so that they can be mapped like any.

use std::collections::BTreeSet;

use super::{Event, HostKey};

/// One for each of the Einstein's joysticks.
pub const PADS: usize = 2;
/// A stick that is nearer to its centre than this is at rest.
const DEAD_ZONE: f32 = 0.15;
/// A stick presses a direction from this far out.
const PRESS: f32 = 0.5;

/// A, B, X and Y are the bottom, right, left and top buttons, whatever is printed on them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Button {
    Left,
    Right,
    Up,
    Down,
    A,
    B,
    X,
    Y,
    L,
    R,
    Select,
    Start,
}

impl Button {
    pub const DIRECTIONS: [Self; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];
    pub const OTHERS: [Self; 8] = [
        Self::A,
        Self::B,
        Self::X,
        Self::Y,
        Self::L,
        Self::R,
        Self::Select,
        Self::Start,
    ];
}

/// What a gamepad reports.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PadChange {
    Button(Button, bool),
    /// The stick is this far to the right, from -1 to 1.
    Right(f32),
    /// The stick is this far up, from -1 to 1.
    Up(f32),
    Unplugged,
}

#[derive(Default)]
struct Pad {
    device: Option<usize>,
    buttons: BTreeSet<Button>,
    right: f32,
    up: f32,
}

impl Pad {
    fn pressed(&self) -> BTreeSet<Button> {
        let leans = [-self.right, self.right, self.up, -self.up];
        let directions = Button::DIRECTIONS
            .into_iter()
            .zip(leans)
            .filter(|&(_, lean)| lean >= PRESS);
        directions
            .map(|(button, _)| button)
            .chain(self.buttons.iter().copied())
            .collect()
    }
}

/// The pads in use, numbered in the order in which they were first pressed.
#[derive(Default)]
pub struct Gamepads([Pad; PADS]);

impl Gamepads {
    /// The presses and releases that a device's report amounts to.
    pub fn take(&mut self, device: usize, change: PadChange) -> Vec<Event> {
        let place = |device| self.0.iter().position(|pad| pad.device == device);
        // The jitter of a pad that lies unused must not claim a joystick.
        let is_meant = match change {
            PadChange::Button(_, down) => down,
            PadChange::Right(lean) | PadChange::Up(lean) => lean.abs() >= PRESS,
            PadChange::Unplugged => false,
        };
        let Some(number) = place(Some(device)).or(place(None).filter(|_| is_meant)) else {
            return Vec::new();
        };
        let pad = &mut self.0[number];
        let before = pad.pressed();
        pad.device = Some(device);
        match change {
            PadChange::Button(button, true) => drop(pad.buttons.insert(button)),
            PadChange::Button(button, false) => drop(pad.buttons.remove(&button)),
            PadChange::Right(lean) => pad.right = lean,
            PadChange::Up(lean) => pad.up = lean,
            PadChange::Unplugged => *pad = Pad::default(),
        }
        let (after, key) = (pad.pressed(), |&button| HostKey::Pad(number, button));
        let ups = before.difference(&after).map(key).map(Event::Up);
        let downs = after
            .difference(&before)
            .map(|button| Event::Down(key(button), None));
        ups.chain(downs).collect()
    }

    /// A pad's stick as an analogue joystick's x and y, unless it is at rest.
    pub fn position(&self, number: usize) -> Option<(u8, u8)> {
        let Pad { right, up, .. } = self.0[number];
        let axis = |lean: f32| ((lean + 1.0) / 2.0 * f32::from(u8::MAX)).round() as u8;
        (right.hypot(up) > DEAD_ZONE).then(|| (axis(right), axis(up)))
    }
}
