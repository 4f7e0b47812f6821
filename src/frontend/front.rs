//! What shows the machine while a debugger is in charge of it: a window, or nothing.

use std::ops::ControlFlow;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use super::console::{Console, say};
use super::live::{Live, LiveOptions};
use super::signals;
use crate::host::Session;
use crate::script::{Driver, Interpreter};

/// Long enough for a client's next request to come without waiting for a turn of the window.
const GRACE: Duration = Duration::from_millis(5);
const HEADLESS_TURN: Duration = Duration::from_millis(50);

#[derive(Default)]
pub struct Front {
    live: Option<Live>,
    console: Console,
}

impl Front {
    /// With a window if one can be had.
    pub fn open(options: &LiveOptions, session: &mut Session) -> anyhow::Result<Self> {
        let mut live = Live::open_window(options, session)?;
        match &mut live {
            Some(live) => live.leave_history_to_debugger(),
            None => say("there is no display, so there is no window; `screen` shows the text"),
        }
        Ok(Self {
            live,
            console: Console::default(),
        })
    }

    /// Waits for a message while the machine stands still. Closing the window does not end the
    /// wait, but a signal does, and so does the end of the messages.
    pub fn wait_for<T>(&mut self, messages: &Receiver<T>, session: &mut Session) -> Option<T> {
        while signals::received().is_none() {
            match messages.recv_timeout(if self.live.is_some() {
                GRACE
            } else {
                HEADLESS_TURN
            }) {
                Err(RecvTimeoutError::Timeout) => {}
                message => return message.ok(),
            }
            if self
                .live
                .as_mut()
                .is_some_and(|live| live.idle(session).is_break())
            {
                self.close_window(session);
            }
        }
        None
    }

    /// Whether there is nobody left to read the results.
    pub fn is_unheard(&self) -> bool {
        self.console.is_closed()
    }

    /// Saves the disks and completes all files.
    pub fn close(mut self, interpreter: &mut Interpreter) -> anyhow::Result<()> {
        let saved = interpreter.close(&mut self);
        let recorded = self
            .live
            .map(|live| live.close(&interpreter.session))
            .transpose();
        saved?;
        recorded?;
        Ok(self.console.finish()?)
    }

    /// A break from the window with no signal behind it means that the user has closed it.
    fn close_window(&mut self, session: &Session) {
        if let Some(live) = self.live.take_if(|_| signals::received().is_none()) {
            live.close(session)
                .unwrap_or_else(|error| say(format_args!("{error:#}")));
        }
    }
}

impl Driver for Front {
    fn frame(&mut self, session: &mut Session) -> ControlFlow<()> {
        match &mut self.live {
            Some(live) => live.frame(session),
            None => self.console.frame(session),
        }
    }

    fn is_interrupted(&mut self) -> bool {
        self.console.is_interrupted()
    }

    fn is_attended(&self) -> bool {
        self.live.is_some() || std::io::IsTerminal::is_terminal(&std::io::stdin())
    }

    fn print(&mut self, text: &str) {
        self.console.print(text);
    }

    fn notice(&mut self, text: &str) {
        self.console.notice(text);
    }
}
