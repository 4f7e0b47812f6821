//! The debugger: symbols, breakpoints and the machine's past.

mod history;

pub use history::History;
