//! The ways in which a person meets the machine.

pub mod console;
pub mod signals;
