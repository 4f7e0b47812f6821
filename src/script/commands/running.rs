//! Starting the machine, letting time pass, and saved states.

use super::{Command, action};
use crate::machine::Input;
use crate::script::Failure;
use crate::script::words::SyntaxError;

/// The script's parser deals with this one where it is allowed.
pub const BOOT: Command = Command {
    name: "boot",
    arguments: "FILE... [OPTIONS]",
    help: "Say what machine a script runs on, in the command line's words. It must come first.",
    parse: |_| Err(SyntaxError::new("boot can only be the first command")),
};

pub const COMMANDS: &[Command] = &[
    BOOT,
    Command {
        name: "wait",
        arguments: "TIME",
        help: "Run for that long.",
        parse: |words| {
            let time = words.time()?;
            action(move |context| context.run_until(context.now() + time).map(drop))
        },
    },
    Command {
        name: "at",
        arguments: "TIME",
        help: "Run until that long after power-on. It does nothing if that has passed.",
        parse: |words| {
            let time = words.time()?;
            action(move |context| context.run_until(time).map(drop))
        },
    },
    Command {
        name: "reset",
        arguments: "",
        help: "Press the reset button.",
        parse: |_| super::input(Input::Reset),
    },
    Command {
        name: "save-state",
        arguments: "FILE",
        help: "Save the whole machine, with its ROMs and disks. \
               Naming the file on the command line resumes it.",
        parse: |words| {
            let path = words.path()?;
            action(move |context| Ok(context.session().save_state(&path)?))
        },
    },
    Command {
        name: "load-state",
        arguments: "FILE",
        help: "Become the machine in a saved state.",
        parse: |words| {
            let path = words.path()?;
            action(move |context| Ok(context.session().load_state(&path)?))
        },
    },
    Command {
        name: "quit",
        arguments: "",
        help: "End the run, successfully.",
        parse: |_| action(|_| Err(Failure::Quit)),
    },
];
