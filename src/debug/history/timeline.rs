//! A session's history, kept up as it runs, and the moving of the session through it.

use std::collections::VecDeque;
use std::sync::mpsc::Receiver;

use super::History;
use crate::clock::TStates;
use crate::host::{Event, Session, TimedInput};

pub struct Timeline {
    history: History,
    events: Receiver<Event>,
    /// After going back, the inputs that the session has yet to come to again.
    future: VecDeque<TimedInput>,
}

impl Timeline {
    /// A timeline that begins now.
    pub fn new(session: &mut Session) -> Self {
        Self {
            history: History::new(session.machine()),
            events: session.subscribe(),
            future: VecDeque::new(),
        }
    }

    /// As of the last [`Timeline::record`].
    pub fn history(&self) -> &History {
        &self.history
    }

    /// Makes a search of the recent past quick to start.
    pub fn approach(&mut self, session: &Session) {
        self.history.approach(session.now());
    }

    /// Catches up with the session. Call it at least once a frame.
    pub fn record(&mut self, session: &Session) {
        let mut is_lost = false;
        for event in self.events.try_iter() {
            match event {
                Event::Input(TimedInput { at, input }) => {
                    self.future.clear();
                    self.history.note(at, input);
                }
                Event::Replayed(TimedInput { at, input }) => {
                    self.future.pop_front();
                    self.history.note(at, input);
                }
                // Someone else has moved the session.
                Event::Rewound(time) if time >= self.history.start() => {
                    self.future.clear();
                    self.history.forget_after(time);
                }
                Event::Rewound(_) | Event::Loaded => is_lost = true,
            }
        }
        // The session passes over its future without a word when it is given keys to type.
        if is_lost
            || self
                .future
                .front()
                .is_some_and(|next| next.at < session.now())
        {
            self.future.clear();
        }
        if is_lost {
            self.history = History::new(session.machine());
        }
        self.history.record(session.machine());
    }

    /// Goes back to the first instruction boundary at or after `time`, or as far as it can. The
    /// inputs since then come again as time passes.
    pub fn go_to(&mut self, session: &mut Session, time: TStates) {
        // A key that is being typed must still come up in the future that is replayed.
        session.cancel_typing();
        self.record(session);
        let machine = self.history.machine_at(time.min(session.now()));
        for (at, input) in self.history.inputs_from(machine.now() + TStates(1)).rev() {
            self.future.push_front(TimedInput {
                at: *at,
                input: input.clone(),
            });
        }
        self.history.forget_after(machine.now());
        session.rewind(&machine.snapshot(), self.future.iter().cloned().collect());
        // That move is no news here.
        self.events.try_iter().for_each(drop);
    }

    /// Goes back by that much for good: what came after is forgotten.
    pub fn rewind(&mut self, session: &mut Session, by: TStates) {
        self.go_to(session, session.now() - by);
        self.future.clear();
        session.forget_future();
    }
}
