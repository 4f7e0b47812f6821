//! Why a run has stopped, and the status with which it ends.

use crate::clock::TStates;
use crate::debug::{Pause, Scope};

#[derive(Clone, Debug)]
pub enum Stop {
    /// By the debugger.
    Paused(Pause),
    /// The time that was allowed for reaching a goal is up.
    TimedOut,
    /// Time has stopped for good, unless the machine goes back.
    End(End),
    /// A file that was being written has failed, as this says.
    Error(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// This limit on emulated time was reached.
    Limit(TStates),
    /// The guest exited through the host port.
    Exit(u8),
}

impl Stop {
    pub fn is_arrival(&self) -> bool {
        matches!(self, Self::Paused(Pause::Arrived))
    }

    /// What there is to tell the user, other than where the machine is.
    pub fn reason(&self, scope: Scope<'_>) -> Option<String> {
        let text = match self {
            Self::Paused(pause) => return pause.reason(scope),
            Self::TimedOut => "The time is up.",
            Self::End(End::Limit(_)) => "The run has reached its limit of time.",
            Self::End(End::Exit(_)) => "The guest has exited through the host port.",
            Self::Error(text) => text,
        };
        Some(text.to_owned())
    }
}

/// How a run went. Of two, the later in this list is the one to report.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Success,
    /// The guest's own, from the host port.
    Guest(u8),
    /// An expectation failed, or a program crashed.
    Failed,
    /// An argument, a command or a file is at fault.
    BadInput,
    /// The signal of this number ended the run.
    Signal(u8),
}

impl Status {
    /// As the process's exit status.
    pub fn code(self) -> u8 {
        /// Shells report death by a signal as this plus its number.
        const SIGNALLED: u8 = 128;
        match self {
            Self::Success => 0,
            Self::Guest(status) => status,
            Self::Failed => 1,
            Self::BadInput => 2,
            Self::Signal(number) => SIGNALLED + number,
        }
    }
}
