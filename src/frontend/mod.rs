//! The ways in which a person meets the machine.

pub mod console;
mod frame;
pub mod front;
pub mod gdb;
mod keys;
pub mod live;
pub mod prompt;
mod screen;
pub mod signals;
mod sound;
mod terminal;
mod window;
