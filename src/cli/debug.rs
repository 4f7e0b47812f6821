//! `einstein debug`, and `--gdb`: a machine with a debugger in charge of it.

use std::process::ExitCode;

use anyhow::{Result, ensure};

use super::run::{RunArgs, play};
use super::{BAD_INPUT, FAILED, SIGNALLED};
use crate::clock::TStates;
use crate::debug::{Goal, Pause};
use crate::frontend::front::Front;
use crate::frontend::prompt::{self, Outcome};
use crate::frontend::{gdb, signals};
use crate::script::{Driver, Interpreter, Script};

const LONGEST_BOOT: TStates = TStates::from_secs(60);

const EXAMPLES: &str = "\
Examples:
  einstein debug GAME.COM                    stop at 0100h, with the symbols in GAME.sym
  einstein debug GAME.DSK -e 'break disk'    stop at reset, and run a command first
  einstein debug --script tests/title.test   replay a test, and stop where it fails
  einstein debug --headless GAME.COM < commands.txt

At the prompt, `help` lists the commands and Ctrl-C stops the guest.";

/// Debug at a prompt, forwards and backwards
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct DebugArgs {
    #[command(flatten)]
    pub run: RunArgs,
}

pub fn run(args: DebugArgs) -> Result<ExitCode> {
    debug(&args.run, true)
}

/// `--gdb` on an ordinary run, which waits at reset.
pub fn serve(args: RunArgs) -> Result<ExitCode> {
    debug(&args, false)
}

fn debug(args: &RunArgs, runs_to_program: bool) -> Result<ExitCode> {
    ensure!(
        !args.live.terminal,
        "--terminal cannot be used with the debugger, which needs the terminal itself"
    );
    let (script, mut interpreter) = args.open()?;
    signals::catch();
    let mut front = match args.headless {
        true => Front::default(),
        false => Front::open(&args.live, &mut interpreter.session)?,
    };
    interpreter.debugger.keep_history(&mut interpreter.session);
    for error in interpreter.pick_up_symbols() {
        front.notice(&error.to_string());
    }
    if runs_to_program {
        begin(&mut interpreter, &mut front);
    }
    let status = attend(args, &script, &mut interpreter, &mut front);
    front.close(&mut interpreter)?;
    Ok(status?.into())
}

/// Says what symbols there are, runs to the start of the program if there is one, and says where that is.
fn begin(interpreter: &mut Interpreter, front: &mut Front) {
    for file in interpreter.debugger.symbols.files() {
        front.notice(&file.to_string());
    }
    let mut context = interpreter.with(front);
    let has_arrived = !context.debugger().awaits_program()
        || matches!(
            context.pursue(Goal::program_start(), LONGEST_BOOT),
            Ok(Some(Pause::Arrived))
        );
    signals::take_interrupt();
    context.interpreter.pause = Some(if has_arrived {
        Pause::Arrived
    } else {
        Pause::Ended("The program has not started.")
    });
    context.announce_pause();
}

/// Runs the commands that were given, and then takes the user's or the client's. Gives the exit status.
fn attend(
    args: &RunArgs,
    script: &Script,
    interpreter: &mut Interpreter,
    front: &mut Front,
) -> Result<u8> {
    // A failure or a Ctrl-C leaves the machine there to be looked at, but `quit` means quit.
    let played = play(script, interpreter, front);
    let mut status = played.break_value().unwrap_or(0);
    if signals::take_interrupt() {
        status = 0;
    } else if played.is_break() && status == 0 {
        return Ok(status);
    }
    match args.gdb {
        Some(port) => gdb::serve(port, interpreter, front)?,
        None => {
            status = status.max(match prompt::run(interpreter, front) {
                Outcome::Done => 0,
                Outcome::Unmet => FAILED,
                Outcome::Error => BAD_INPUT,
            });
        }
    }
    let signalled = signals::received().map(|signal| SIGNALLED + signal);
    Ok(signalled
        .or(interpreter.unexpected_exit().filter(|_| status == 0))
        .unwrap_or(status))
}
