//! A machine on a real computer.

pub mod audio;
pub mod media;
