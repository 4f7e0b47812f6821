//! Expectations on memory, registers and code, and the warnings.

use super::arguments::{Values, operand, whole};
use super::inspecting::hex;
use crate::clock::TStates;
use crate::debug::{Expression, ExpressionError, Goal, Pause, Place, WarningKind};
use crate::script::commands::{Action, Command, action};
use crate::script::words::{SyntaxError, Words};
use crate::script::{Context, Failure};

pub const COMMANDS: &[Command] = &[
    Command {
        name: "expect reach",
        arguments: "PLACE [within TIME]",
        help: "Run until the CPU is about to execute an address, a symbol or `FILE:LINE`.",
        parse: |words| {
            let (patience, place) = (words.patience()?, whole::<Place>(words)?);
            action(move |context| {
                let goal = Goal::Reach(place.trigger(context.scope())?);
                expect_goal(context, goal, patience, &format!("to reach {place}"))
            })
        },
    },
    Command {
        name: "expect memory",
        arguments: "ADDRESS VALUE... [within TIME]",
        help: "Run until memory holds those bytes and \"strings\". It looks once a frame.",
        parse: expect_memory,
    },
    Command {
        name: "expect true",
        arguments: "CONDITION [within TIME]",
        help: "Run until a condition on registers or memory holds, such as `hl == 5`. \
               It looks after every instruction.",
        parse: |words| {
            let (patience, condition) = (words.patience()?, whole::<Expression>(words)?);
            action(move |context| {
                condition.check(context.scope())?;
                let result = expect_goal(
                    context,
                    Goal::Condition(condition.clone()),
                    patience,
                    &condition.to_string(),
                );
                result.map_err(|failure| with_terms(failure, &condition, context))
            })
        },
    },
    Command {
        name: "assert",
        arguments: "CONDITION",
        help: "Fail unless the condition holds now.",
        parse: |words| {
            let condition: Expression = whole(words)?;
            action(move |context| match condition.holds(context.scope())? {
                true => Ok(()),
                false => Err(with_terms(
                    Failure::unmet(format!("expected {condition}")),
                    &condition,
                    context,
                )),
            })
        },
    },
    Command {
        name: "warn",
        arguments: "[KIND...] [fatal]",
        help: "Warn of what would go wrong on a real machine, once for each instruction. The kinds \
               are `vram-speed`, `unwritten`, `stack`, `lost-data` and `di-halt`; the default is \
               all. With `fatal`, a warning stops the machine and fails a test.",
        parse: warn,
    },
    Command {
        name: "warn off",
        arguments: "",
        help: "Turn all warnings off.",
        parse: |_| {
            action(|context| {
                context.debugger().instruments_mut().warnings = None;
                Ok(())
            })
        },
    },
];

fn expect_goal(
    context: &mut Context<'_>,
    goal: Goal,
    patience: TStates,
    expected: &str,
) -> Result<(), Failure> {
    let is_met = context.interpreter.debugger.is_at(&goal, context.machine());
    if is_met || matches!(context.pursue(goal, patience)?, Some(Pause::Arrived)) {
        context.interpreter.pause = None;
        return Ok(());
    }
    Err(context.gave_up(expected, patience))
}

fn with_terms(mut failure: Failure, condition: &Expression, context: &Context<'_>) -> Failure {
    if let Failure::Unmet(unmet) = &mut failure {
        unmet.message.extend(
            condition
                .terms(context.scope())
                .into_iter()
                .map(|term| format!("; {term}")),
        );
    }
    failure
}

fn expect_memory(words: &mut Words<'_>) -> Result<Action, SyntaxError> {
    let patience = words.patience()?;
    let (address, values) = (operand(words, "the address")?, Values::parse(words)?);
    action(move |context| {
        let scope = crate::debug::Scope {
            foresees: true,
            ..context.scope()
        };
        let (address, wanted) = (scope.address(&address)?, values.bytes(1, scope)?);
        address
            .read(scope.machine)
            .ok_or(ExpressionError::PortRead)?;
        let expected = format!(
            "{} at {}",
            hex(wanted.iter().copied()),
            scope.named(address)
        );
        let mut found = Vec::new();
        let mut result = context.expect(patience, &expected, |run| {
            found = address
                .bytes(run.session.machine())
                .take(wanted.len())
                .collect();
            Ok(found == wanted && !run.debugger.awaits_program())
        });
        if let Err(Failure::Unmet(unmet)) = &mut result {
            unmet.message += &format!("; it holds {}", hex(found));
        }
        result
    })
}

fn warn(words: &mut Words<'_>) -> Result<Action, SyntaxError> {
    let (mut kinds, mut is_fatal) = (Vec::new(), false);
    while !words.is_empty() {
        if words.keyword("fatal") {
            is_fatal = true;
        } else if !words.keyword("all") && !words.keyword("on") {
            kinds.push(words.choice(&WarningKind::NAMES)?);
        }
    }
    if kinds.is_empty() {
        kinds.extend(WarningKind::NAMES.map(|(_, kind)| kind));
    }
    action(move |context| {
        let interpreter = &mut *context.interpreter;
        let warnings = interpreter.debugger.warnings(&interpreter.session);
        kinds
            .iter()
            .for_each(|&kind| warnings.turn_on(kind, is_fatal));
        if kinds.contains(&WarningKind::Unwritten) && !warnings.knows_memory() {
            context
                .driver
                .notice("history does not go back to power-on, so all memory counts as written");
        }
        Ok(())
    })
}
