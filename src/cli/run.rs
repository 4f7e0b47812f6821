//! `einstein [FILE]...`: running a machine, with or without commands.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;

use super::{BAD_INPUT, FAILED, SIGNALLED};
use crate::clock::TStates;
use crate::frontend::console::{Console, say};
use crate::frontend::live::{Live, LiveOptions};
use crate::frontend::signals;
use crate::script::{Driver, Failure, Interpreter, Script, Setup, report};

/// What a shell reports of a command that SIGPIPE has ended.
const BROKEN_PIPE: u8 = SIGNALLED + 13;

#[derive(Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct RunArgs {
    #[command(flatten)]
    pub setup: Setup,

    /// No window and no sound, at full speed. It ends after the last command, or with no commands
    /// at --seconds or a signal
    #[arg(long, conflicts_with_all = ["terminal", "record"])]
    pub headless: bool,

    /// Run a command; `-e help` lists them
    #[arg(short = 'e', value_name = "COMMAND")]
    pub commands: Vec<String>,

    /// Run the commands in FILE, before any given with -e
    #[arg(long, value_name = "FILE")]
    pub script: Option<PathBuf>,

    /// Wait for a GDB client, such as z88dk-gdb or DeZog, on this port of 127.0.0.1
    #[arg(long, value_name = "PORT")]
    pub gdb: Option<u16>,

    #[command(flatten)]
    pub live: LiveOptions,
}

impl RunArgs {
    /// Checks all the commands, and only then sets the machine up.
    pub fn open(&self) -> Result<(Script, Interpreter)> {
        let mut script = Script::default();
        if let Some(path) = &self.script {
            script.add_file(path)?;
        }
        script.add(&self.commands.join("\n"), "-e", Path::new(""))?;
        let setup = self
            .setup
            .clone()
            .or(script.setup.take().unwrap_or_default());
        let interpreter = Interpreter::open(&setup)?;
        let now = interpreter.session.now();
        if now > interpreter.limit {
            say(format_args!(
                "--seconds counts from power-on, and the state is already at {now}"
            ));
        }
        Ok((script, interpreter))
    }
}

pub fn run(args: RunArgs) -> Result<ExitCode> {
    let (script, mut interpreter) = args.open()?;
    signals::catch();
    if args.headless {
        let mut console = Console::default();
        // An empty script must not be taken for a wish to run for ever.
        let has_script = args.script.is_some() || !args.commands.is_empty();
        let go_on = script.lines.is_empty() && (!has_script || interpreter.limit != TStates::NEVER);
        let mut status = play_and_go_on(&script, &mut interpreter, &mut console, go_on);
        if console.has_given_up() {
            status = BROKEN_PIPE;
        }
        interpreter.close(&mut console)?;
        console.finish()?;
        return Ok(status.into());
    }
    let mut live = Live::open(&args.live, &mut interpreter.session)?;
    if script.lines.iter().any(|line| line.keeps_history) {
        live.leave_history_to_debugger();
    }
    let status = play_and_go_on(&script, &mut interpreter, &mut live, true);
    let disks_saved = interpreter.close(&mut live);
    let recorded = live.close(&interpreter.session);
    disks_saved?;
    recorded.map(|()| status.into())
}

/// Runs the script. If that ends early, it breaks with the exit status.
pub fn play(
    script: &Script,
    interpreter: &mut Interpreter,
    driver: &mut dyn Driver,
) -> ControlFlow<u8> {
    for line in &script.lines {
        let (failure, status) = match interpreter.execute(line, driver) {
            Ok(()) => continue,
            Err(Failure::Quit) => {
                return ControlFlow::Break(
                    signals::received().map_or(0, |signal| SIGNALLED + signal),
                );
            }
            Err(failure @ Failure::Unmet(_)) => (failure, FAILED),
            Err(failure) => (failure, BAD_INPUT),
        };
        driver.notice(&report::failure(line, &failure, interpreter));
        return ControlFlow::Break(status);
    }
    ControlFlow::Continue(())
}

/// Runs the script, and then the machine for as long as it may if `go_on`. Gives the exit status.
fn play_and_go_on(
    script: &Script,
    interpreter: &mut Interpreter,
    driver: &mut dyn Driver,
    go_on: bool,
) -> u8 {
    if let ControlFlow::Break(status) = play(script, interpreter, driver) {
        return status;
    }
    let mut context = interpreter.with(driver);
    while go_on && context.interpreter.end().is_none() {
        match context.run_until(TStates::NEVER) {
            // With no prompt to stop at, a breakpoint can only be announced.
            Ok(_) => context.announce_pause(),
            Err(Failure::Quit) => break,
            Err(failure) => {
                context.driver.notice(&failure.to_string());
                return if matches!(failure, Failure::Unmet(_)) {
                    FAILED
                } else {
                    BAD_INPUT
                };
            }
        }
    }
    interpreter.unexpected_exit().unwrap_or(0)
}
