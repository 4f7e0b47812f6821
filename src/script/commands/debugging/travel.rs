//! Going back in time.

use super::arguments::operand;
use super::stepping::count;
use crate::debug::{Abandoned, Back, Expression, Pause, Space};
use crate::script::commands::{Command, action};
use crate::script::{Context, Failure};

pub const COMMANDS: &[Command] = &[
    Command {
        name: "back",
        arguments: "[N]",
        help: "Undo one step, or N. Running on repeats what happened before, keys and all, \
               until you change anything.",
        parse: |words| {
            let count = count(words)?;
            action(move |context| {
                if count == 0 {
                    Ok(())
                } else {
                    context.go_back(Back::Steps(count)).map(drop)
                }
            })
        },
    },
    Command {
        name: "reverse-next",
        arguments: "[N]",
        help: "Step back over calls: undo an instruction together with all that it called.",
        parse: |words| {
            let count = count(words)?;
            action(move |context| {
                for _ in 0..count {
                    if !matches!(context.go_back(Back::OverCalls)?, Pause::Arrived) {
                        break;
                    }
                }
                Ok(())
            })
        },
    },
    Command {
        name: "reverse-finish",
        arguments: "",
        help: "Go back to the call of the routine that is running.",
        parse: |_| action(|context| context.go_back(Back::Out).map(drop)),
    },
    Command {
        name: "reverse-continue",
        arguments: "",
        help: "Run backwards to the previous breakpoint or watchpoint. A watchpoint stops it just \
               before the access. Conditions count; `after`, `once` and `log` do not.",
        parse: |_| action(|context| context.go_back(Back::Continue).map(drop)),
    },
    Command {
        name: "rewind",
        arguments: "[to] TIME",
        help: "Go back by that long, or with `to`, to that long after power-on.",
        parse: |words| {
            let (is_absolute, time) = (words.keyword("to"), words.time()?);
            action(move |context| {
                context
                    .go_back(Back::To(if is_absolute {
                        time
                    } else {
                        context.now() - time
                    }))
                    .map(drop)
            })
        },
    },
    Command {
        name: "last-write",
        arguments: "ADDRESS [go]",
        help: "Say who last wrote a byte of RAM or VRAM, and when. \
               With `go`, also go back to just before that.",
        parse: |words| {
            let (address, go) = (operand(words, "the address")?, words.keyword("go"));
            action(move |context| last_write(context, &address, go))
        },
    },
];

impl From<Abandoned> for Failure {
    fn from(_: Abandoned) -> Self {
        Self::Quit
    }
}

impl Context<'_> {
    pub fn go_back(&mut self, back: Back) -> Result<Pause, Failure> {
        let (run, driver) = (&mut *self.interpreter, &mut *self.driver);
        let pause = run
            .debugger
            .go_back(&mut run.session, back, &mut || driver.is_interrupted())?;
        run.went_back(pause.clone());
        Ok(pause)
    }
}

fn last_write(context: &mut Context<'_>, address: &Expression, go: bool) -> Result<(), Failure> {
    let address = context.scope().address(address)?;
    if matches!(address.space, Space::Rom | Space::Port) {
        return Err(Failure::error(
            "last-write is for RAM and VRAM; `watch` and `reverse-continue` do ports",
        ));
    }
    let (run, driver) = (&mut *context.interpreter, &mut *context.driver);
    let Some(write) = run
        .debugger
        .last_write(&mut run.session, address, &mut || driver.is_interrupted())?
    else {
        context.print(format!(
            "Nothing has written {} since history began.",
            context.scope().named(address)
        ));
        return Ok(());
    };
    context.print(format!(
        "{}, {} T-states ago",
        write.text,
        (context.now() - write.at).0
    ));
    if go {
        context.go_back(Back::To(write.at))?;
    }
    Ok(())
}
