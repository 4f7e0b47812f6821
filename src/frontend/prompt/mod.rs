//! The debugger's prompt, at a terminal or on a pipe.

mod completion;
mod reader;

use std::path::Path;

use super::front::Front;
use super::signals;
use crate::debug::Pause;
use crate::script::{Driver, Failure, Interpreter, Script, ScriptError};
use reader::Reader;

/// The short names that other debuggers have taught fingers.
const SHORT_NAMES: [(&str, &str); 14] = [
    ("b", "break"),
    ("bt", "backtrace"),
    ("c", "continue"),
    ("d", "disassemble"),
    ("exit", "quit"),
    ("l", "list"),
    ("n", "next"),
    ("p", "print"),
    ("q", "quit"),
    ("r", "registers"),
    ("rc", "reverse-continue"),
    ("rn", "reverse-next"),
    ("s", "step"),
    ("x", "dump"),
];
/// An empty line at a terminal does these again.
const REPEATABLE: [&str; 6] = [
    "step",
    "next",
    "step-line",
    "next-line",
    "back",
    "reverse-next",
];

/// The worst that came of any command. Mistakes at a terminal do not count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    Done,
    Unmet,
    Error,
}

/// Takes commands until there are no more, or the user quits.
pub fn run(interpreter: &mut Interpreter, front: &mut Front) -> Outcome {
    let reader = Reader::start();
    let (mut worst, mut again) = (Outcome::Done, String::new());
    while !front.is_unheard() {
        reader.ask(interpreter.scope());
        let Some(mut text) = front.wait_for(reader.lines(), &mut interpreter.session) else {
            break;
        };
        if text.trim().is_empty() && reader.is_terminal() {
            text = again;
        }
        text = in_full(&text);
        let is_repeatable = text
            .split_whitespace()
            .next()
            .is_some_and(|name| REPEATABLE.contains(&name));
        again = if is_repeatable {
            text.clone()
        } else {
            String::new()
        };
        let Err(failure) = execute(&text, interpreter, front) else {
            continue;
        };
        let outcome = match failure {
            Failure::Quit if signals::take_interrupt() => {
                interpreter.pause = Some(Pause::Ended("Interrupted."));
                interpreter.with(front).announce_pause();
                continue;
            }
            Failure::Quit => break,
            Failure::Unmet(_) => Outcome::Unmet,
            Failure::Error(_) => Outcome::Error,
        };
        front.notice(&failure.to_string());
        if !reader.is_terminal() {
            worst = worst.max(outcome);
        }
    }
    worst
}

fn in_full(text: &str) -> String {
    let text = text.trim();
    let (first, rest) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
    let known = SHORT_NAMES
        .iter()
        .find(|(short, _)| short.eq_ignore_ascii_case(first));
    format!("{}{rest}", known.map_or(first, |(_, name)| name))
}

fn execute(
    text: &str,
    interpreter: &mut Interpreter,
    driver: &mut dyn Driver,
) -> Result<(), Failure> {
    let script = one_line(text).map_err(Failure::Error)?;
    script
        .lines
        .iter()
        .try_for_each(|line| interpreter.execute(line, driver))
}

/// Checks what has been typed. An error has no need to say where it is.
pub fn one_line(text: &str) -> Result<Script, String> {
    let mut script = Script::default();
    match script.add(text, "command", Path::new("")) {
        Ok(()) if script.setup.is_none() => Ok(script),
        Ok(()) => Err("the machine is running already, so `boot` has no place".to_owned()),
        Err(ScriptError::Syntax(errors)) => Err(errors.into_iter().map(|(_, why)| why.0).collect()),
        Err(error) => Err(error.to_string()),
    }
}
