//! The console of a BASIC program, without the interpreter's own title and prompt.
//!
//! Every interpreter prints a title line first, and `Ready` when the program is over. For one that
//! is not ours, those lines are also all that tells how the program has ended.

use crate::clock::TStates;
use crate::debug::{Goal, Pause};
use crate::guest::basic::interpreter;
use crate::guest::program::{Crash, Ending, Return};
use crate::run::{Runner, Stop};

const PROMPT: &str = "Ready\n";
const ERROR: &str = " Error";
/// After this long with nothing more, the word was the interpreter's.
const PROMPT_STANDS: TStates = TStates::from_millis(500);

#[derive(Default)]
pub struct BasicConsole {
    /// The line that is being printed, and the one before.
    line: String,
    last_line: String,
    /// How much of the line has been passed on. What may be the prompt is held back.
    shown: usize,
    is_past_title: bool,
    printed_at: TStates,
    /// What the free BASIC is known to have done, while its message is being printed.
    error: Option<Stop>,
}

impl BasicConsole {
    /// The program's part of what has been printed, and the reason for stopping as `exec` needs it.
    pub fn filter(
        &mut self,
        printed: &str,
        stop: Option<Stop>,
        runner: &mut Runner,
    ) -> (String, Option<Stop>) {
        let mut text: String = printed
            .chars()
            .map(|character| self.take(character))
            .collect();
        if !printed.is_empty() {
            self.printed_at = runner.now();
        }
        let is_at_prompt = self.line == PROMPT && runner.now() - self.printed_at >= PROMPT_STANDS;
        let stop = match stop {
            Some(Stop::Paused(Pause::Ended(Ending::Crashed(Crash::BasicError(_))))) => {
                runner.set_goal(Goal::Continue, TStates::NEVER);
                self.error = stop;
                None
            }
            None if is_at_prompt && self.error.is_some() => return (text, self.error.take()),
            None if is_at_prompt && !interpreter::is_present(runner.machine().memory()) => {
                let ending = match self.last_line.contains(ERROR) {
                    true => Ending::Crashed(Crash::BasicError(None)),
                    false => Ending::Returned(Return::Ready),
                };
                return (text, Some(Stop::Paused(Pause::Ended(ending))));
            }
            stop => stop,
        };
        if self.is_past_title && (stop.is_some() || runner.now() - self.printed_at >= PROMPT_STANDS)
        {
            text += &self.line[std::mem::replace(&mut self.shown, self.line.len())..];
        }
        (text, stop)
    }

    /// Whether the program seems to be over, so that nothing should be typed.
    pub fn is_ending(&self) -> bool {
        self.error.is_some() || self.line == PROMPT && self.shown == 0
    }

    /// Gives what can be passed on now.
    fn take(&mut self, character: char) -> String {
        let mut text = String::new();
        if self.line.ends_with('\n') {
            text += self
                .line
                .get(self.shown..)
                .filter(|_| self.is_past_title)
                .unwrap_or_default();
            self.is_past_title |= !self.line.trim().is_empty();
            (self.last_line, self.shown) = (std::mem::take(&mut self.line), 0);
        }
        self.line.push(character);
        if self.is_past_title && !PROMPT.starts_with(&self.line) {
            text += &self.line[std::mem::replace(&mut self.shown, self.line.len())..];
        }
        text
    }
}
