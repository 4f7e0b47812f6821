//! What is known of the software in the machine: MOS, the DOS, and the programs that they run.
//!
//! It is used only to watch the guest and to type at it. The guest's work is never done for it.

pub mod basic;
pub mod calls;
pub mod charset;
mod console;
pub mod mos;
pub mod program;
mod screen;
pub mod typing;

pub use console::Console;
pub use screen::{Screen, ScreenReader};
