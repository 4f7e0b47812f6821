//! Stands in for the X11 helpers on Windows and macOS, where minifb is all that there is.

use super::Report;
use super::surface::Surface;
use crate::player::Event;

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

/// Nor one of these.
pub enum RowPainter {}

impl RowPainter {
    pub fn attach(_: &minifb::Window) -> Option<Self> {
        None
    }

    pub fn take_exposure(&mut self) -> bool {
        match *self {}
    }

    pub fn paint(&mut self, _: &Surface) {
        match *self {}
    }
}

/// Nor one of these.
pub enum Desktop {}

impl Desktop {
    pub fn screen_size() -> Option<(usize, usize)> {
        None
    }

    pub fn attach(_: &minifb::Window) -> Option<Self> {
        None
    }

    pub fn toggle_full_screen(&mut self) -> anyhow::Result<bool> {
        match *self {}
    }

    pub fn reports(&mut self) -> Vec<Report> {
        match *self {}
    }
}
