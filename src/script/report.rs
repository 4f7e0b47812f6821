//! Showing what happened when a command fails.

use std::fmt::Write;

use super::{Failure, Interpreter, Line};
use crate::debug::{Address, Scope, Symbols};
use crate::host::Session;

/// The line and the reason; for an unmet expectation, the machine as well.
pub fn failure(line: &Line, failure: &Failure, run: &mut Interpreter) -> String {
    let mut report = format!("{}: {failure}", line.place);
    if matches!(failure, Failure::Unmet(_)) {
        let _ = write!(report, "\n    {}\n{}", line.text, machine(run));
        if let missed @ 1.. = run.session.typist().missed() {
            let _ = write!(
                report,
                "\n  the guest was not reading its keyboard for {missed} of the keys typed; \
                 `expect` its prompt before `type`"
            );
        }
    }
    report
}

/// The time, the program counter with the program's own symbols, and the screen's text.
pub fn machine(run: &mut Interpreter) -> String {
    run.pick_up_symbols();
    session(&mut run.session, &run.debugger.symbols)
}

/// The same, for a session that no interpreter runs.
pub fn session(session: &mut Session, symbols: &Symbols) -> String {
    let machine = session.machine();
    let pc = Scope::new(machine, symbols).located(Address::of_pc(machine));
    let state = if machine.is_stuck() {
        ", halted with interrupts off"
    } else {
        ""
    };
    let mut report = format!("  at {}, PC = {pc}{state}, the screen ", machine.now());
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
