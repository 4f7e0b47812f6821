//! Going back in time for good: what came after is forgotten.

use std::sync::mpsc::Receiver;

use crate::clock::TStates;
use crate::debug::History;
use crate::host::{Event, Session, TimedInput};

/// The past of a session.
pub struct Rewinder {
    history: History,
    events: Receiver<Event>,
}

impl Rewinder {
    pub fn new(session: &mut Session) -> Self {
        Self {
            history: History::new(session.machine()),
            events: session.subscribe(),
        }
    }

    /// Call it after each frame.
    pub fn record(&mut self, session: &Session) {
        let mut replaced = false;
        for event in self.events.try_iter() {
            match event {
                Event::Input(TimedInput { at, input })
                | Event::Replayed(TimedInput { at, input }) => self.history.note(at, input),
                Event::Rewound(to) if to >= self.history.start() => self.history.forget_after(to),
                Event::Rewound(_) | Event::Loaded => replaced = true,
            }
        }
        if replaced {
            self.history = History::new(session.machine());
        }
        self.history.record(session.machine());
    }

    /// Goes back by that much, or as far as is known.
    pub fn rewind(&mut self, session: &mut Session, by: TStates) {
        self.record(session);
        let time = (session.now() - by).max(self.history.start());
        session.rewind(&self.history.machine_at(time).snapshot(), Vec::new());
        session.forget_future();
    }
}
