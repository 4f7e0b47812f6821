//! `einstein exec`: running a DOS program as if it were the host's own.

mod input;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use super::{BAD_INPUT, FAILED, SIGNALLED};
use crate::clock::TStates;
use crate::debug::Symbols;
use crate::frontend::console::{Console, say};
use crate::frontend::signals;
use crate::host::program::{Ending, ProgramWatch};
use crate::host::typing::idle;
use crate::host::{Card, Options, Program, SerialEnd, Session};
use crate::machine::Stop;
use crate::script::{Driver, report, seconds};
use input::{InputError, StandardInput};

/// Far longer than DOS takes to load the largest program.
const LONGEST_BOOT: TStates = TStates::from_secs(60);

const EXAMPLES: &str = "\
Examples:
  einstein exec HELLO.COM
  echo 42 | einstein exec GUESS.COM
  einstein exec --files data/ SORT.COM NAMES.TXT

The exit status is 0 when the program returns to DOS, and 1 if it crashes or runs past --seconds.
With --host-port it can give its own.";

/// Run a program, with its console on standard input and output
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct ExecArgs {
    /// The .COM file
    program: PathBuf,

    /// Its command tail. Put `--` before any that begin with a dash
    #[arg(value_name = "ARG")]
    arguments: Vec<String>,

    /// Put this folder's files on the program's disk. The folder is never changed
    #[arg(long, value_name = "FOLDER")]
    files: Option<PathBuf>,

    /// Throw away what it writes to its disk, rather than keep that as an image
    #[arg(long)]
    scratch: bool,

    /// Let it exit with a status (port B0h) and write to standard error (port B1h)
    #[arg(long)]
    host_port: bool,

    /// Fail at N emulated seconds
    #[arg(long, value_name = "N", value_parser = seconds)]
    seconds: Option<TStates>,

    /// Firmware in place of the built-in one
    #[arg(long, value_name = "FILE")]
    mos: Option<PathBuf>,

    /// Fit an expansion card
    #[arg(long, value_name = "CARD", ignore_case = true)]
    pipe: Vec<Card>,

    /// Write what is printed to FILE
    #[arg(long, value_name = "FILE")]
    printer: Option<PathBuf>,

    /// Connect the serial port: out:FILE, in:FILE, or tcp:PORT on 127.0.0.1
    #[arg(long, value_name = "END")]
    serial: Vec<SerialEnd>,
}

pub fn run(args: ExecArgs) -> Result<ExitCode> {
    let ExecArgs {
        program,
        arguments,
        files,
        scratch,
        host_port,
        seconds,
        mos,
        pipe,
        printer,
        serial,
    } = args;
    let program = Some(Program {
        path: program,
        arguments,
        folder: files,
    });
    let options = Options {
        program,
        scratch,
        host_port,
        mos,
        pipe,
        printer,
        serial,
        ..Options::default()
    };
    let mut session = Session::open(&options)?;
    signals::catch();
    let mut console = Console::default();
    let result = execute(
        &mut session,
        &mut console,
        seconds.unwrap_or(TStates::NEVER),
    );
    let closed = session.close();
    session.take_notices().iter().for_each(say);
    closed?;
    console.finish()?;
    Ok(ExitCode::from(result.unwrap_or_else(
        |(status, message)| {
            say(message);
            status
        },
    )))
}

/// The exit status, with a message if the program did not end well.
fn execute(
    session: &mut Session,
    console: &mut Console,
    limit: TStates,
) -> Result<u8, (u8, String)> {
    let (mut watch, mut keyboard) = (ProgramWatch::default(), StandardInput::open());
    loop {
        let stop = session.run((session.now() + idle::WINDOW).min(limit), Some(&mut watch));
        let text = watch.take_console();
        if !text.is_empty() {
            console.print(&text);
        }
        session.take_notices().iter().for_each(say);
        let halt_address = session.machine().cpu().pc().wrapping_sub(1);
        let failure = match (stop, watch.ending(), signals::received()) {
            (Stop::Exit(status), ..) => return Ok(status),
            (_, Some(Ending::ReturnedToDos), _) => return Ok(0),
            (.., Some(signal)) => return Ok(SIGNALLED + signal),
            _ if console.is_closed() => return Ok(0),
            (_, Some(Ending::FellIntoMonitor(address)), _) => {
                format!("the program fell into the monitor at 0x{address:04X}")
            }
            _ if session.machine().is_stuck() => {
                format!("the program halted with interrupts off at 0x{halt_address:04X}")
            }
            _ if session.now() >= limit => format!("the program was still running at {limit}"),
            _ if watch.has_started() => match keyboard.feed(session, !text.is_empty()) {
                Ok(()) => continue,
                Err(error @ InputError::NoKey(_)) => return Err((BAD_INPUT, error.to_string())),
                Err(error @ InputError::Ended) => error.to_string(),
            },
            _ if session.now() < LONGEST_BOOT => continue,
            _ => format!(
                "the program did not start\n{}",
                report::session(session, &Symbols::default())
            ),
        };
        return Err((FAILED, failure));
    }
}
