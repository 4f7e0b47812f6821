//! Typing standard input into a program.

use std::io::{self, BufRead, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use crate::clock::TStates;
use crate::host::typing::idle::{self, Activity, Sample};
use crate::host::typing::{KeyError, Pace, Stroke};
use crate::host::{Session, files};
use crate::machine::Key;

/// With the input at its end, a program that waits this long for a key gets CTRL-Z...
const WAIT_BEFORE_END_OF_FILE: TStates = TStates::from_secs(1);
/// ...and one that then waits this long will wait for ever.
const WAIT_BEFORE_GIVING_UP: TStates = TStates::from_secs(60);
const END_OF_FILE: &str = "\x1A";
const LONGEST_LINE: u64 = 1 << 16;

#[derive(Debug, thiserror::Error)]
pub enum InputError {
    #[error("standard input: {0}")]
    NoKey(#[from] KeyError),
    #[error("the program wants a key, but the input has ended")]
    Ended,
}

pub struct StandardInput {
    lines: Receiver<Vec<u8>>,
    sample: Option<Sample>,
    /// When the program last printed or was typed at.
    quiet_since: TStates,
    end_typed: bool,
}

impl StandardInput {
    pub fn open() -> Self {
        let (sender, lines) = mpsc::sync_channel(1);
        thread::spawn(move || {
            let mut line = Vec::new();
            let next_line = || io::stdin().lock().take(LONGEST_LINE);
            while next_line()
                .read_until(b'\n', &mut line)
                .is_ok_and(|length| length > 0)
                && sender.send(std::mem::take(&mut line)).is_ok()
            {}
        });
        Self {
            lines,
            sample: None,
            quiet_since: TStates::ZERO,
            end_typed: false,
        }
    }

    /// To be called once an [`idle::WINDOW`], saying whether the program printed in it.
    pub fn feed(&mut self, session: &mut Session, printed: bool) -> Result<(), InputError> {
        let (machine, reads, now) = (session.machine(), session.keyboard_reads(), session.now());
        if printed || session.typist().due(now).is_some() {
            (self.quiet_since, self.sample) = (now, None);
            return Ok(());
        }
        let last = self.sample.replace(Sample::of(machine, reads));
        let patience = match last.map_or(Activity::Busy, |last| last.activity_since(machine, reads))
        {
            Activity::Busy => return Ok(()),
            Activity::Unclear => None,
            // While the input is only slow, the guest's time passes about as fast as the host's.
            Activity::Idle => Some(Duration::from(idle::WINDOW)),
        };
        match self.lines.recv_timeout(patience.unwrap_or_default()) {
            Ok(line) => {
                session.type_strokes(Stroke::for_text(&files::decode_text(&line))?, Pace::Patient);
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                self.after_the_end(session, patience.is_some())?
            }
        }
        Ok(())
    }

    fn after_the_end(&mut self, session: &mut Session, is_idle: bool) -> Result<(), InputError> {
        let wait = if self.end_typed {
            WAIT_BEFORE_GIVING_UP
        } else {
            WAIT_BEFORE_END_OF_FILE
        };
        if session.now() - self.quiet_since < wait {
            return Ok(());
        }
        self.quiet_since = session.now();
        if is_idle || idle::would_respond(session.machine(), &[Key::ENTER]) {
            if std::mem::replace(&mut self.end_typed, true) {
                return Err(InputError::Ended);
            }
            session.type_strokes(Stroke::for_text(END_OF_FILE)?, Pace::Steady);
        }
        Ok(())
    }
}
