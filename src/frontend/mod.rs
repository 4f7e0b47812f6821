//! The ways in which a person meets the machine.

pub mod console;
mod frame;
mod keys;
pub mod live;
mod screen;
pub mod signals;
mod sound;
mod terminal;
mod window;
