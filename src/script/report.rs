//! Showing what happened when a command fails.

use std::fmt::Write;

use super::{Failure, Line};
use crate::host::Session;

/// The line and the reason; for an unmet expectation, the machine as well.
pub fn failure(line: &Line, failure: &Failure, session: &mut Session) -> String {
    let mut report = format!("{}: {failure}", line.place);
    if matches!(failure, Failure::Unmet(_)) {
        let _ = write!(report, "\n    {}\n{}", line.text, machine(session));
    }
    report
}

/// The time, the program counter and the screen's text.
pub fn machine(session: &mut Session) -> String {
    let machine = session.machine();
    let pc = machine.cpu().pc();
    let place = if machine.memory().is_rom(pc) {
        " in ROM"
    } else {
        ""
    };
    let state = if machine.is_stuck() {
        ", halted with interrupts off"
    } else {
        ""
    };
    let mut report = format!(
        "  at {}, PC = 0x{pc:04X}{place}{state}, the screen ",
        machine.now()
    );
    let text = session.screen().to_string();
    report += if text.trim().is_empty() {
        "shows no text"
    } else {
        "shows:"
    };
    for row in text.trim_end().lines() {
        report += format!("\n  | {row}").trim_end();
    }
    report
}
