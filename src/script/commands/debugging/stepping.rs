//! Moving forwards under the debugger.

use super::arguments::whole;
use crate::debug::{Goal, Place, Stride};
use crate::script::Failure;
use crate::script::commands::{Action, Command, action};
use crate::script::words::{SyntaxError, Words};

pub const COMMANDS: &[Command] = &[
    Command {
        name: "continue",
        arguments: "[within TIME]",
        help: "Run until a breakpoint stops the machine, or the program ends.",
        parse: |words| {
            let patience = words.within()?;
            action(move |context| context.go(Goal::Continue, patience))
        },
    },
    Command {
        name: "step",
        arguments: "[N] [within TIME]",
        help: "Execute one instruction, or N. Taking an interrupt is a step of its own, \
               and so is each turn of `LDIR` and its like.",
        parse: |words| steps(words, Stride::Instruction),
    },
    Command {
        name: "next",
        arguments: "[N] [within TIME]",
        help: "Step over calls. It also passes interrupts, the whole of an `LDIR`, a `HALT`, \
               and any data that follows a call, such as an MCAL's function byte and text.",
        parse: |words| steps(words, Stride::OverCalls),
    },
    Command {
        name: "step-line",
        arguments: "[N] [within TIME]",
        help: "Run to the start of another source line, going into calls that have source.",
        parse: |words| steps(words, Stride::Line),
    },
    Command {
        name: "next-line",
        arguments: "[N] [within TIME]",
        help: "Run to the start of another source line, stepping over calls.",
        parse: |words| steps(words, Stride::LineOverCalls),
    },
    Command {
        name: "finish",
        arguments: "[within TIME]",
        help: "Step out: run until the routine or interrupt handler returns.",
        parse: |words| {
            let patience = words.within()?;
            action(move |context| {
                let interpreter = &mut *context.interpreter;
                let frames = interpreter.debugger.frames(&interpreter.session);
                let frame = frames
                    .first()
                    .ok_or_else(|| Failure::error("no call is under way"))?;
                context.go(Goal::out_of(*frame), patience)
            })
        },
    },
    Command {
        name: "until",
        arguments: "PLACE [within TIME]",
        help: "Run to a place: an address, a symbol or `FILE:LINE`.",
        parse: |words| {
            let (patience, place) = (words.within()?, whole::<Place>(words)?);
            action(move |context| {
                context.go(Goal::Reach(place.trigger(context.scope())?), patience)
            })
        },
    },
];

/// `[N]`
pub fn count(words: &mut Words<'_>) -> Result<u64, SyntaxError> {
    if words.is_empty() {
        Ok(1)
    } else {
        words.number("the count")
    }
}

fn steps(words: &mut Words<'_>, stride: Stride) -> Result<Action, SyntaxError> {
    let (patience, count) = (words.within()?, count(words)?);
    action(move |context| {
        let by_lines = matches!(stride, Stride::Line | Stride::LineOverCalls);
        if by_lines && context.scope().symbols.lines().next().is_none() {
            return Err(super::inspecting::no_source_lines());
        }
        if count == 0 {
            return Ok(());
        }
        context.go(Goal::steps(stride, count, context.scope()), patience)
    })
}
