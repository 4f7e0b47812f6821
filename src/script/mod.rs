//! The command language that `-e`, script files, tests and the debugger share.

pub mod commands;
mod interpreter;
mod parse;
pub mod report;
pub mod runner;
mod setup;
mod transcript;
pub mod words;

pub use interpreter::{Context, Driver, End, Failure, Interpreter};
pub use parse::{Line, Script, ScriptError};
pub use setup::{Setup, seconds};
pub use transcript::Transcript;
