//! The debugger's commands, and what they share.

mod arguments;
pub mod breaking;
pub mod checking;
pub mod files;
pub mod inspecting;
pub mod measuring;
pub mod stepping;
pub mod travel;

use super::Command;
use crate::clock::TStates;
use crate::debug::{Debugger, ExpressionError, Goal, Pause, Scope, listing};
use crate::script::{Context, End, Failure};

/// The groups that name no file of the host.
const SELF_CONTAINED: [&[Command]; 6] = [
    stepping::COMMANDS,
    travel::COMMANDS,
    breaking::COMMANDS,
    inspecting::COMMANDS,
    checking::COMMANDS,
    measuring::COMMANDS,
];
/// The commands of other groups that are known to name none.
const ALSO_SELF_CONTAINED: [&str; 9] = [
    "help", "screen", "reset", "wait", "at", "type", "press", "hold", "release",
];
/// Commands that go nowhere, but learn from the past.
const ALSO_NEED_HISTORY: [&str; 3] = ["backtrace", "finish", "warn"];
/// How long `continue` and its like run when nothing else would ever stop them.
const UNATTENDED_PATIENCE: TStates = TStates::from_secs(600);

impl Command {
    /// Whether it belongs to the debugger, and so may use symbols.
    pub fn debugs(&self) -> bool {
        SELF_CONTAINED.iter().any(|group| self.is_in(group)) || self.is_in(files::COMMANDS)
    }

    /// Whether it reads and writes no file of the host.
    pub fn is_self_contained(&self) -> bool {
        SELF_CONTAINED.iter().any(|group| self.is_in(group))
            || ALSO_SELF_CONTAINED.contains(&self.name)
    }

    /// Whether the past must have been kept for it.
    pub fn needs_history(&self) -> bool {
        self.is_in(travel::COMMANDS) || ALSO_NEED_HISTORY.contains(&self.name)
    }

    fn is_in(&self, group: &[Command]) -> bool {
        group.iter().any(|command| command.name == self.name)
    }
}

impl From<ExpressionError> for Failure {
    fn from(error: ExpressionError) -> Self {
        Self::error(error)
    }
}

impl Context<'_> {
    pub fn debugger(&mut self) -> &mut Debugger {
        &mut self.interpreter.debugger
    }

    pub fn scope(&self) -> Scope<'_> {
        self.interpreter.scope()
    }

    /// Runs towards a goal for at most `patience`, and tells what stopped the machine.
    pub fn pursue(&mut self, goal: Goal, patience: TStates) -> Result<Option<Pause>, Failure> {
        self.aim(Some(goal));
        let result = self.run_until(self.now() + patience);
        self.aim(None);
        result.map(|_| self.interpreter.pause.clone())
    }

    /// The same, as a command that ends by saying where the machine is.
    fn go(&mut self, goal: Goal, patience: Option<TStates>) -> Result<(), Failure> {
        let is_bounded = self.driver.is_attended() || self.interpreter.limit != TStates::NEVER;
        let default = if is_bounded {
            TStates::NEVER
        } else {
            UNATTENDED_PATIENCE
        };
        let pause = self.pursue(goal, patience.unwrap_or(default))?;
        self.interpreter.pause = pause.or(Some(Pause::Ended(match self.interpreter.end() {
            Some(End::Exit(_)) => "The guest has exited through the host port.",
            Some(End::Limit) => "The run has reached its limit of time.",
            None => "The time is up.",
        })));
        Ok(())
    }

    /// Says why the machine has stopped, if the debugger stopped it, and where.
    pub fn announce_pause(&mut self) {
        if let Some(pause) = self.interpreter.pause.take() {
            let reason = pause
                .reason()
                .map(|reason| reason + "\n")
                .unwrap_or_default();
            self.print(reason + &listing::position(self.scope()));
        }
    }

    /// Prints a result, and ends its last line if need be.
    fn print(&mut self, mut text: String) {
        if !text.is_empty() && !text.ends_with('\n') {
            text.push('\n');
        }
        self.driver.print(&text);
    }

    fn aim(&mut self, goal: Option<Goal>) {
        let interpreter = &mut *self.interpreter;
        interpreter.debugger.aim(goal, &interpreter.session);
    }
}

/// The action that prints what `look` sees.
fn view(
    look: impl Fn(Scope<'_>) -> Result<String, Failure> + 'static,
) -> Result<super::Action, crate::script::words::SyntaxError> {
    super::action(move |context| {
        context.print(look(context.scope())?);
        Ok(())
    })
}
