//! A machine on a real computer: its options, files, typing and screen text.

pub mod audio;
pub mod charset;
mod drives;
mod error;
pub mod files;
mod journal;
pub mod media;
pub mod mos;
mod options;
mod outlets;
pub mod program;
mod screen;
pub mod screenshot;
mod serial;
mod session;
pub mod state;
pub mod typing;

pub use crate::machine::Card;
pub use crate::text::{Printable, suggestion};
pub use error::{FileError, HostError, Problem};
pub use journal::{Event, TimedInput};
pub use options::{Options, Program, UserDevice};
pub use outlets::Captured;
pub use screen::Screen;
pub use serial::SerialEnd;
pub use session::Session;
