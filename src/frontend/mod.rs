//! The ways in which a person meets the machine.

pub mod console;
pub mod debug_ui;
mod frame;
pub mod gdb;
mod keys;
pub mod live;
pub mod prompt;
mod screen;
pub mod signals;
mod sound;
mod terminal;
mod window;
