//! The messages on the screen, one at a time.

use std::collections::VecDeque;
use std::time::Duration;

use crate::text::Printable;

/// A message stays for this long, and a little more for each letter.
const TIME_TO_NOTICE: Duration = Duration::from_millis(1500);
const TIME_PER_LETTER: Duration = Duration::from_millis(40);
/// A guest that logs without end must not leave the screen minutes behind.
const MOST_WAITING: usize = 4;
const MOST_LETTERS: usize = 400;

#[derive(Default)]
pub struct Messages {
    /// With the time at which it goes.
    shown: Option<(String, Duration)>,
    waiting: VecDeque<String>,
}

impl Messages {
    /// Shows the first line of `text` once the earlier messages have had their time.
    pub fn queue(&mut self, text: &str) {
        if self.waiting.len() == MOST_WAITING {
            self.waiting.pop_front();
        }
        self.waiting.push_back(first_line(text));
    }

    /// Shows it at once, as the answer to something that the user did.
    pub fn flash(&mut self, text: &str) {
        self.shown = None;
        self.waiting.truncate(MOST_WAITING - 1);
        self.waiting.push_front(first_line(text));
    }

    pub fn current(&mut self, now: Duration) -> Option<String> {
        if self.shown.as_ref().is_none_or(|(_, until)| now >= *until) {
            self.shown = self.waiting.pop_front().map(|text| {
                let until = now + TIME_TO_NOTICE + TIME_PER_LETTER * text.len() as u32;
                (text, until)
            });
        }
        self.shown.clone().map(|(text, _)| text)
    }
}

fn first_line(text: &str) -> String {
    let line = Printable(text.lines().next().unwrap_or_default()).to_string();
    line.chars().take(MOST_LETTERS).collect()
}
