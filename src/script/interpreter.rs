//! Running commands, and the passing of emulated time on their behalf.

use std::ops::ControlFlow;
use std::path::PathBuf;

use super::{Line, Setup};
use crate::chips::tms9129::timing;
use crate::clock::TStates;
use crate::debug::{Debugger, Pause, Scope, SymbolFile};
use crate::host::{FileError, HostError, Printable, Session};
use crate::machine::{Machine, Picture, Stop};

/// Whatever is running a script: the command line, a window, the test runner, a prompt.
pub trait Driver {
    /// Called at the end of each emulated frame, to show it or pace it. A break ends the script.
    fn frame(&mut self, _session: &mut Session) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// Whether the user wants to stop work in which no emulated time passes.
    fn is_interrupted(&mut self) -> bool {
        false
    }

    /// Whether someone is there to stop a command that would otherwise run for ever.
    fn is_attended(&self) -> bool {
        false
    }

    /// A command's result, in whole lines.
    fn print(&mut self, text: &str);

    /// One line for the user that is not a result.
    fn notice(&mut self, text: &str);
}

/// An expectation that did not come to hold.
#[derive(Debug, Default)]
pub struct Unmet {
    pub message: String,
    /// Where pictures were compared.
    pub difference: Option<Picture>,
}

/// Why a script cannot go on.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("{}", .0.message)]
    Unmet(Box<Unmet>),
    /// The command could not be carried out.
    #[error("{0}")]
    Error(String),
    /// The driver or a command asked to stop.
    #[error("stopped")]
    Quit,
}

impl Failure {
    pub fn unmet(message: String) -> Self {
        Self::Unmet(Box::new(Unmet {
            message: Printable::lines(&message),
            difference: None,
        }))
    }

    pub fn error(error: impl ToString) -> Self {
        Self::Error(Printable::lines(&error.to_string()))
    }
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Self {
        Self::error(error)
    }
}

impl From<HostError> for Failure {
    fn from(error: HostError) -> Self {
        Self::error(error)
    }
}

/// Why time has stopped for good. Later commands still run, on the machine as it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// The limit on emulated time was reached.
    Limit,
    /// The guest exited through the host port.
    Exit(u8),
}

pub struct Interpreter {
    pub session: Session,
    pub debugger: Debugger,
    pub limit: TStates,
    /// `expect screenshot` rewrites a stored picture that it does not find.
    pub update_screenshots: bool,
    end: Option<End>,
    /// The script has expected the guest's exit status, so that is no failure.
    pub(super) exit_expected: bool,
    /// Why the debugger has stopped the machine, until the user has been told.
    pub pause: Option<Pause>,
    /// The files beside which symbols have yet to be looked for.
    unsearched: Vec<PathBuf>,
}

impl Interpreter {
    pub fn open(setup: &Setup) -> Result<Self, HostError> {
        let mut session = Session::open(&setup.machine)?;
        let mut debugger = Debugger::new(&mut session, setup.starts_a_program());
        for path in &setup.symbols {
            debugger.symbols.add(SymbolFile::load(path)?);
        }
        let unsearched = setup
            .machine
            .files
            .iter()
            .filter(|_| setup.symbols.is_empty());
        Ok(Self {
            session,
            debugger,
            pause: None,
            unsearched: unsearched.cloned().collect(),
            limit: setup.seconds.unwrap_or(TStates::NEVER),
            update_screenshots: false,
            end: None,
            exit_expected: false,
        })
    }

    pub fn scope(&self) -> Scope<'_> {
        self.debugger.scope(self.session.machine())
    }

    /// Reads the symbol files that lie beside the program or the disks, the first time that it is
    /// called. Gives what was wrong with any that it passed over.
    pub fn pick_up_symbols(&mut self) -> Vec<FileError> {
        let mut errors = Vec::new();
        for program in std::mem::take(&mut self.unsearched).iter().rev() {
            let loaded = SymbolFile::beside(program)
                .into_iter()
                .map(|path| SymbolFile::load(&path));
            if let Some(file) = loaded
                .filter_map(|file| file.map_err(|error| errors.push(error)).ok())
                .next()
            {
                self.debugger.symbols.add(file);
            }
        }
        errors
    }

    /// Going back lets time pass again, even if it had stopped for good.
    pub(super) fn went_back(&mut self, pause: Pause) {
        (self.pause, self.end) = (Some(pause), None);
    }

    pub fn end(&self) -> Option<End> {
        self.end
    }

    /// The status with which the guest has exited, unless the script expected just that.
    pub fn unexpected_exit(&self) -> Option<u8> {
        match self.end {
            Some(End::Exit(status)) if !self.exit_expected => Some(status),
            _ => None,
        }
    }

    pub fn execute(&mut self, line: &Line, driver: &mut dyn Driver) -> Result<(), Failure> {
        if line.keeps_history {
            self.debugger.keep_history(&mut self.session);
        }
        if line.command.debugs() {
            self.pick_up_symbols()
                .iter()
                .for_each(|error| driver.notice(&error.to_string()));
        }
        self.pause = None;
        let mut context = self.with(driver);
        context.pass_on_notices();
        let result = (line.action)(&mut context);
        context.pass_on_notices();
        context.announce_pause();
        result
    }

    /// Saves the disks and completes the output files.
    pub fn close(&mut self, driver: &mut dyn Driver) -> Result<(), HostError> {
        let result = self.session.close();
        self.with(driver).pass_on_notices();
        result
    }

    pub fn with<'a>(&'a mut self, driver: &'a mut dyn Driver) -> Context<'a> {
        Context {
            interpreter: self,
            driver,
        }
    }
}

/// What a command works with.
pub struct Context<'a> {
    pub interpreter: &'a mut Interpreter,
    pub driver: &'a mut dyn Driver,
}

impl Context<'_> {
    pub fn session(&mut self) -> &mut Session {
        &mut self.interpreter.session
    }

    pub fn machine(&self) -> &Machine {
        self.interpreter.session.machine()
    }

    pub fn now(&self) -> TStates {
        self.machine().now()
    }

    /// Runs until `until`, or until time stops for good. Tells whether it got there.
    pub fn run_until(&mut self, until: TStates) -> Result<bool, Failure> {
        while self.now() < until {
            if self.run_within_frame(until)?.is_break() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Runs a frame at a time until `holds`, which is asked first of all. If `patience` runs out,
    /// the failure says that `expected` did not come.
    pub fn expect(
        &mut self,
        patience: TStates,
        expected: &str,
        mut holds: impl FnMut(&mut Interpreter) -> Result<bool, Failure>,
    ) -> Result<(), Failure> {
        let deadline = self.now() + patience;
        let mut stopped = false;
        while !holds(self.interpreter)? {
            if stopped || self.now() >= deadline {
                return Err(self.gave_up(expected, patience));
            }
            stopped = self.run_within_frame(deadline)?.is_break();
        }
        Ok(())
    }

    pub fn gave_up(&self, expected: &str, patience: TStates) -> Failure {
        if let Some(reason) = self.interpreter.pause.as_ref().and_then(Pause::reason) {
            return Failure::unmet(format!(
                "expected {expected}, but the machine stopped: {reason}"
            ));
        }
        Failure::unmet(match self.interpreter.end {
            Some(End::Limit) => {
                format!(
                    "expected {expected}, but the run ended at {}",
                    self.interpreter.limit
                )
            }
            Some(End::Exit(status)) => {
                format!("expected {expected}, but the guest exited with status {status}")
            }
            None => format!("expected {expected} within {patience}"),
        })
    }

    /// All emulated time passes here. It breaks if the command that is running should give up.
    fn run_within_frame(&mut self, until: TStates) -> Result<ControlFlow<()>, Failure> {
        let run = &mut *self.interpreter;
        run.pause = None;
        if run.session.now() >= run.limit {
            run.end.get_or_insert(End::Limit);
        }
        if run.end.is_some() {
            return Ok(ControlFlow::Break(()));
        }
        let frame_end = timing::next_frame(run.session.now());
        let (stop, pause) = run
            .debugger
            .run(&mut run.session, until.min(frame_end).min(run.limit));
        if let Stop::Exit(status) = stop {
            run.end = Some(End::Exit(status));
        }
        run.pause = pause;
        self.pass_on_notices();
        self.interpreter.debugger.flush()?;
        if self.now() >= frame_end && self.driver.frame(&mut self.interpreter.session).is_break() {
            return Err(Failure::Quit);
        }
        match &self.interpreter.pause {
            None => Ok(ControlFlow::Continue(())),
            Some(Pause::FatalWarning(text)) => Err(Failure::unmet(format!("warning: {text}"))),
            Some(_) => Ok(ControlFlow::Break(())),
        }
    }

    pub fn pass_on_notices(&mut self) {
        let run = &mut *self.interpreter;
        let log = run.debugger.take_log();
        if !log.is_empty() {
            self.driver.print(&log);
        }
        for notice in [run.session.take_notices(), run.debugger.take_notices()].concat() {
            self.driver.notice(&notice);
        }
    }
}
