//! Showing what happened when a command fails.

use std::fmt::Write;

use super::{Citation, Failure, Interpreter};
use crate::debug::Address;
use crate::guest::basic::interpreter;
use crate::run::Runner;

/// The line and the reason; for an unmet expectation, the machine as well.
pub fn failure(line: &Citation, failure: &Failure, run: &mut Interpreter) -> String {
    let mut report = format!("{line}: {failure}");
    if matches!(failure, Failure::Unmet(_)) {
        let _ = write!(report, "\n    {}\n{}", line.text, machine(run));
        if let missed @ 1.. = run.runner.session.typist().missed() {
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
    runner(&mut run.runner)
}

/// The same, for a runner that no interpreter drives.
pub fn runner(runner: &mut Runner) -> String {
    let machine = runner.machine();
    let pc = runner.scope().located(Address::of_pc(machine));
    let state = if machine.is_stuck() {
        ", halted with interrupts off"
    } else {
        ""
    };
    let basic_line = interpreter::current_line(machine.memory());
    let basic_line = basic_line
        .map(|line| format!(", in BASIC line {line}"))
        .unwrap_or_default();
    let mut report = format!(
        "  at {}, PC = {pc}{state}{basic_line}, the screen ",
        machine.now()
    );
    let text = runner.session.screen().to_string();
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
