//! Typing standard input into a program.

use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use super::lines::Lines;
use crate::clock::TStates;
use crate::guest::typing::idle::{self, Activity, Sample};
use crate::guest::typing::{KeyError, Pace, Stroke};
use crate::machine::Key;
use crate::session::Session;

/// With the input at its end, a program that waits this long for a key gets CTRL-Z...
const WAIT_BEFORE_END_OF_FILE: TStates = TStates::from_secs(1);
/// ...and one that then waits this long will wait for ever.
const WAIT_BEFORE_GIVING_UP: TStates = TStates::from_secs(60);
/// Far longer than a line takes to come from a file, or from a pipe that holds it.
const PROMPT_INPUT: Duration = Duration::from_millis(250);
const END_OF_FILE: &str = "\x1A";
/// A program that polls the keyboard as it works is tried with keys after this long, and then ever
/// less often.
const FIRST_TRIAL: TStates = TStates::from_millis(20);
const LONGEST_TRIAL_GAP: TStates = TStates::from_secs(30);
/// Trying every key is costly, so that waits until the program has been quiet for this long.
const EVERY_KEY_AFTER: TStates = TStates::from_millis(500);

#[derive(Debug, thiserror::Error)]
pub enum InputError {
    #[error("standard input: {0}")]
    NoKey(#[from] KeyError),
    #[error("the program wants a key, but the input has ended")]
    Ended,
}

pub struct StandardInput {
    lines: Lines,
    sample: Option<Sample>,
    /// When the program last printed or was typed at.
    quiet_since: TStates,
    next_trial: TStates,
    end_typed: bool,
    /// The last line gets an ENTER even if it has none.
    ends_lines: bool,
}

impl StandardInput {
    pub fn open(ends_lines: bool) -> Self {
        Self {
            ends_lines,
            lines: Lines::open(),
            next_trial: TStates::ZERO,
            sample: None,
            quiet_since: TStates::ZERO,
            end_typed: false,
        }
    }

    /// To be called once an [`idle::WINDOW`], saying whether the program printed in it.
    pub fn feed(&mut self, session: &mut Session, printed: bool) -> Result<(), InputError> {
        let (machine, reads, now) = (session.machine(), session.keyboard_reads(), session.now());
        if printed || session.typist().due(now).is_some() {
            (self.quiet_since, self.next_trial, self.sample) = (now, now + FIRST_TRIAL, None);
            return Ok(());
        }
        let last = self.sample.replace(Sample::of(machine, reads));
        let timeout = match last.map_or(Activity::Busy, |last| last.activity_since(machine, reads))
        {
            Activity::Busy => return Ok(()),
            Activity::Unclear if !self.lines.is_asked() && !self.wants_a_key(session) => {
                return Ok(());
            }
            Activity::Unclear => None,
            // While the input is only slow, the guest's time passes about as fast as the host's.
            Activity::Idle => Some(Duration::from(idle::WINDOW)),
        };
        // Input that is there already must come at the same emulated moment in every run.
        let wait = if self.lines.is_asked() {
            Duration::ZERO
        } else {
            PROMPT_INPUT
        };
        match self.lines.next(timeout.unwrap_or_default().max(wait)) {
            Ok(mut line) => {
                if self.ends_lines && !line.ends_with('\n') {
                    line.push('\n');
                }
                session.type_strokes(Stroke::for_text(&line)?, Pace::Patient);
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                self.after_the_end(session, timeout.is_some())?
            }
        }
        Ok(())
    }

    /// Whether any key would make a visible difference to a program that is doing other things too.
    fn wants_a_key(&mut self, session: &Session) -> bool {
        let (machine, quiet) = (session.machine(), session.now() - self.quiet_since);
        if session.now() < self.next_trial {
            return false;
        }
        self.next_trial = session.now() + quiet.min(LONGEST_TRIAL_GAP);
        let is_tried = |key: &Key| {
            quiet >= EVERY_KEY_AFTER
                && !key.is_modifier()
                && ![Key::ALPHA, Key::BREAK].contains(key)
        };
        let mut keys = [Key::ENTER].into_iter().chain(Key::all().filter(is_tried));
        keys.any(|key| idle::would_respond(machine, &[key]))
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
