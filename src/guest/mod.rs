//! What is known of the software in the machine: MOS, the DOS, and the programs that they run.
//!
//! It is used only to watch the guest and to type at it. The guest's work is never done for it.

pub mod basic;
pub mod boot;
pub mod calls;
pub mod catalogue;
pub mod charset;
mod console;
pub mod launch;
pub mod mos;
pub mod program;
mod screen;
pub mod typing;

pub use catalogue::Catalogue;
pub use console::Console;
pub use launch::Launch;
pub use screen::{Screen, ScreenReader};
