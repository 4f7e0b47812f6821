//! What the emulator has to say: on the screen for a moment, and in the console for good.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use crate::text::Printable;

/// A message stays for this long, and a little more for each letter.
const TIME_TO_NOTICE: Duration = Duration::from_millis(1500);
const TIME_PER_LETTER: Duration = Duration::from_millis(40);

/// The current message, and the output that must wait while the machine has the terminal.
#[derive(Default)]
pub struct Voice {
    in_terminal: bool,
    message: Option<(String, Instant)>,
    results: String,
    notices: String,
}

impl Voice {
    pub fn new(in_terminal: bool) -> Self {
        let mut voice = Self::default();
        voice.in_terminal = in_terminal;
        voice
    }

    /// Shows a message that needs no record.
    pub fn flash(&mut self, text: impl Into<String>) {
        let text: String = text.into();
        let until = Instant::now() + TIME_TO_NOTICE + TIME_PER_LETTER * text.len() as u32;
        self.message = Some((text, until));
    }

    /// Shows a message, and puts it on standard error.
    pub fn notice(&mut self, text: &str) {
        let text = Printable::lines(text);
        self.notices += &format!("einstein: {text}\n");
        self.flash(text.lines().next().unwrap_or_default());
        if !(self.in_terminal && io::stderr().is_terminal()) {
            write_out(&mut self.notices, io::stderr());
        }
    }

    /// Puts a command's result on standard output.
    pub fn print(&mut self, text: &str) {
        self.results += text;
        if !self.in_terminal {
            write_out(&mut self.results, io::stdout());
        }
    }

    pub fn message(&self) -> Option<String> {
        let current = self
            .message
            .as_ref()
            .filter(|(_, until)| Instant::now() < *until);
        current.map(|(text, _)| text.clone())
    }
}

impl Drop for Voice {
    fn drop(&mut self) {
        write_out(&mut self.notices, io::stderr());
        write_out(&mut self.results, io::stdout());
    }
}

/// A closed pipe is no reason to stop a game.
fn write_out(text: &mut String, mut stream: impl Write) {
    let _ = stream
        .write_all(std::mem::take(text).as_bytes())
        .and_then(|()| stream.flush());
}
