//! The debugger, through its commands.

mod breakpoints;
#[cfg(feature = "frontend")]
mod gdb;
mod measuring;
#[cfg(feature = "frontend")]
mod prompt;
mod stepping;
mod travel;
mod warnings;

use tatung_einstein::Einstein;

use crate::support::program;

/// Runs commands on tricks.asm from power-on, and gives what they print.
#[track_caller]
fn tricks(commands: &str) -> String {
    let mut einstein = Einstein::boot(program("debugger/TRICKS.COM")).unwrap();
    einstein
        .run_script(commands)
        .unwrap_or_else(|error| panic!("{error}"))
}

#[track_caller]
fn assert_holds(text: &str, parts: &[&str]) {
    let mut rest = text;
    for part in parts {
        rest = rest
            .split_once(part)
            .unwrap_or_else(|| panic!("no {part:?}, in order, in:\n{text}"))
            .1;
    }
}
