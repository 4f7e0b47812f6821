//! The host's keyboard: some keys are the emulator's, some joysticks, and the rest the Einstein's.

pub mod hot_keys;
mod joystick;
mod layout;
mod sequencer;

pub use self::hot_keys::Action;
pub use self::joystick::JoystickKeys;
pub use self::sequencer::Guest;
use self::sequencer::Sequencer;
use super::{HostKey, KeyMode, Modifiers};
use crate::machine::{Joystick, Key};

/// For how many turns a key that is not the Einstein's counts as held, at least.
const SHORTEST_HOLD: u32 = 3;
/// The same for a tap, which must last until the terminal repeats it.
const TAP_HOLD: u32 = 8;

/// The state of the user's hands.
#[derive(Debug, Default)]
pub struct Keyboard {
    pub mode: KeyMode,
    pub joystick_keys: JoystickKeys,
    /// While the machine is paused, the Einstein's keys do nothing.
    pub paused: bool,
    menu_open: bool,
    down: Vec<HostKey>,
    /// Keys that count as held for some more turns.
    lingering: Vec<(HostKey, u32)>,
    sequencer: Sequencer,
}

impl Keyboard {
    pub fn new(mode: KeyMode, joystick_keys: JoystickKeys) -> Self {
        Self {
            mode,
            joystick_keys,
            ..Self::default()
        }
    }

    /// A key went down, or repeated.
    pub fn down(&mut self, key: HostKey, typed: Option<char>) -> Option<Action> {
        if self.down.contains(&key) {
            return None;
        }
        let held = self.modifiers();
        self.down.push(key);
        self.lingering.push((key, SHORTEST_HOLD));
        if !self.is_for_guest(key, held) {
            return self.hot_key(key, typed, held);
        }
        if let Some(mut stroke) = layout::stroke(self.mode, key, typed, held) {
            // Windows reports AltGr as Ctrl too.
            if typed.is_some() && self.down.contains(&HostKey::AltGr) {
                stroke.ctrl = Some(false);
            }
            self.sequencer.press(key, stroke);
        }
        None
    }

    pub fn up(&mut self, key: HostKey) {
        self.down.retain(|&down| down != key);
        self.sequencer.release(key);
    }

    /// A key was pressed in a terminal, which knows keys only by their characters.
    pub fn tap(&mut self, key: HostKey, typed: Option<char>, held: Modifiers) -> Option<Action> {
        self.lingering.push((key, TAP_HOLD));
        if !self.is_for_guest(key, held) {
            return self.hot_key(key, typed, held);
        }
        if let Some(stroke) = layout::stroke(KeyMode::Character, key, typed, held) {
            self.sequencer.tap(key, stroke.fixed(held));
        }
        None
    }

    /// Lets go of everything, once the guest has seen it.
    pub fn release_all(&mut self) {
        for key in std::mem::take(&mut self.down).into_iter().rev() {
            self.sequencer.release(key);
        }
    }

    /// Starts afresh with a machine in which no key is down.
    pub fn forget_machine(&mut self) {
        self.sequencer = Sequencer::default();
    }

    /// Call it once for each batch of events, before them.
    pub fn next_turn(&mut self) {
        self.lingering.retain_mut(|(_, turns)| {
            *turns -= 1;
            *turns > 0
        });
    }

    /// Moves on by an emulated frame. Returns the Einstein's keys that go down (`true`) or up.
    pub fn next_frame(&mut self, guest: Guest) -> Vec<(Key, bool)> {
        self.sequencer.step(guest)
    }

    pub fn is_behind(&self) -> bool {
        self.sequencer.is_behind()
    }

    pub fn is_menu_open(&self) -> bool {
        self.menu_open
    }

    pub fn is_held(&self, key: HostKey) -> bool {
        self.held().any(|held| held == key)
    }

    pub fn joysticks(&self) -> [Joystick; 2] {
        self.joystick_keys.sticks(&self.held().collect::<Vec<_>>())
    }

    fn held(&self) -> impl Iterator<Item = HostKey> {
        self.down
            .iter()
            .copied()
            .chain(self.lingering.iter().map(|&(key, _)| key))
    }

    fn modifiers(&self) -> Modifiers {
        let is_down = |key| self.down.contains(&key);
        Modifiers {
            shift: is_down(HostKey::LeftShift) || is_down(HostKey::RightShift),
            ctrl: is_down(HostKey::LeftCtrl) || is_down(HostKey::RightCtrl),
            graph: is_down(HostKey::Alt),
        }
    }

    fn is_for_guest(&self, key: HostKey, held: Modifiers) -> bool {
        let is_hot = key == hot_keys::MENU || hot_keys::shortcut(key, held).is_some();
        let for_desktop = self.down.contains(&HostKey::Super);
        !(self.menu_open || self.paused || is_hot || for_desktop || self.joystick_keys.takes(key))
    }

    fn hot_key(&mut self, key: HostKey, typed: Option<char>, held: Modifiers) -> Option<Action> {
        if key == hot_keys::MENU || (self.menu_open && key == HostKey::Escape) {
            self.menu_open = !self.menu_open;
            return None;
        }
        let chosen = typed.filter(|_| self.menu_open).and_then(hot_keys::in_menu);
        let action = chosen.or(hot_keys::shortcut(key, held))?;
        self.menu_open = false;
        Some(action)
    }
}

#[cfg(test)]
mod tests;
