//! Stands in for `x11.rs` on systems where minifb already names every key by its position.

use crate::frontend::screen::Event;

/// There is never one of these.
pub enum KeyCodes {}

impl KeyCodes {
    pub fn attach(_: &minifb::Window) -> Option<Self> {
        None
    }

    pub fn events(&mut self) -> Vec<Event> {
        match *self {}
    }

    pub fn last_key_is_down(&self) -> bool {
        match *self {}
    }

    pub fn last_key_is_repeating(&self) -> bool {
        match *self {}
    }

    pub fn take_lost_focus(&mut self) -> bool {
        match *self {}
    }
}
