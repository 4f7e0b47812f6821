//! A Tatung Einstein TC-01 emulator.
#![allow(dead_code, unused_imports)]

mod clock;
mod transient;

mod cpu;

mod disk;

mod chips;

mod machine;

mod host;

mod debug;

pub use clock::TStates;
