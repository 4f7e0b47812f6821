//! Results on standard output, and messages on standard error.

use std::io::{self, ErrorKind, Write};
use std::ops::ControlFlow;

use super::signals;
use crate::host::Session;
use crate::script::Driver;

/// One message from the program. Nobody is left to tell if that fails.
pub fn say(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "einstein: {message}");
}

/// The driver of a headless run. It goes at full speed until a signal comes.
#[derive(Default)]
pub struct Console {
    failure: Option<io::Error>,
}

impl Console {
    /// Whether printing has stopped working, as when the reader has gone.
    pub fn is_closed(&self) -> bool {
        self.failure.is_some()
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
    fn frame(&mut self, _: &mut Session) -> ControlFlow<()> {
        signals::received().map_or(ControlFlow::Continue(()), |_| ControlFlow::Break(()))
    }

    fn is_interrupted(&mut self) -> bool {
        signals::received().is_some()
    }

    fn print(&mut self, text: &str) {
        if self.failure.is_none() {
            let mut stdout = io::stdout().lock();
            self.failure = stdout
                .write_all(text.as_bytes())
                .and_then(|()| stdout.flush())
                .err();
        }
    }

    fn notice(&mut self, text: &str) {
        say(text);
    }
}
