//! Results on standard output, and messages on standard error.

use std::io::{self, ErrorKind, Write};
use std::ops::ControlFlow;

use super::signals;
use crate::host::pipes::Interruptible;
use crate::run::Runner;
use crate::script::Driver;
use crate::text::Printable;

/// A script outlives the reader of a few results, but a run that prints for ever has to end.
const MOST_UNHEARD: usize = 100;

/// One message from the program. Nobody is left to tell if that fails.
pub fn say(message: impl std::fmt::Display) {
    let message = Printable::lines(&message.to_string());
    let _ = Interruptible::new(io::stderr()).write_all(format!("einstein: {message}\n").as_bytes());
}

/// The driver of a headless run. It goes at full speed until a signal comes.
#[derive(Default)]
pub struct Console {
    failure: Option<io::Error>,
    /// How many results have been dropped since the failure.
    unheard: usize,
}

impl Console {
    /// Whether printing has stopped working, as when the reader has gone.
    pub fn is_closed(&self) -> bool {
        self.failure.is_some()
    }

    /// Whether it has ended the run because nobody reads the results.
    pub fn has_given_up(&self) -> bool {
        self.unheard > MOST_UNHEARD
    }

    /// A reader that has had enough is no error, but a full disk is.
    pub fn finish(self) -> io::Result<()> {
        match self
            .failure
            .filter(|error| error.kind() != ErrorKind::BrokenPipe)
        {
            Some(error) => Err(io::Error::new(
                error.kind(),
                format!("standard output: {error}"),
            )),
            None => Ok(()),
        }
    }
}

impl Driver for Console {
    fn frame(&mut self, _: &mut Runner) -> ControlFlow<()> {
        if self.is_interrupted() || self.has_given_up() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    fn is_interrupted(&mut self) -> bool {
        signals::received().is_some()
    }

    fn print(&mut self, text: &str) {
        if self.failure.is_none() {
            let mut stdout = Interruptible::new(io::stdout());
            self.failure = stdout
                .write_all(text.as_bytes())
                .and_then(|()| stdout.flush())
                .err();
        } else {
            self.unheard += 1;
        }
    }

    fn notice(&mut self, text: &str) {
        say(text);
    }
}
