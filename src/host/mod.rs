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
mod printable;
pub mod program;
mod screen;
pub mod screenshot;
mod serial;
mod session;
pub mod state;
pub mod typing;

pub use error::{FileError, HostError, Problem, suggestion};
pub use journal::{Event, TimedInput};
pub use options::{Card, Options, Program, UserDevice};
pub use outlets::Captured;
pub use printable::Printable;
pub use screen::Screen;
pub use serial::SerialEnd;
pub use session::Session;
