//! Running a stretch of the past again, on a machine that nothing outside can see.

use std::collections::vec_deque;
use std::iter::Peekable;

use crate::clock::TStates;
use crate::machine::{Input, Machine, Observer, Output, Snapshot, Stop};

pub struct Replay<'a> {
    machine: Machine,
    inputs: Peekable<vec_deque::Iter<'a, (TStates, Input)>>,
}

impl<'a> Replay<'a> {
    pub(super) fn new(snapshot: &Snapshot, inputs: vec_deque::Iter<'a, (TStates, Input)>) -> Self {
        Self {
            machine: Machine::from_snapshot(snapshot),
            inputs: inputs.peekable(),
        }
    }

    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    /// What has come out since the last call.
    pub fn take_output(&mut self) -> Output {
        self.machine.take_output()
    }

    pub fn into_machine(self) -> Machine {
        self.machine
    }

    /// Runs until `until`, or until the observer stops it.
    pub fn run(&mut self, until: TStates, mut observer: Option<&mut dyn Observer>) {
        loop {
            let now = self.machine.now();
            while let Some((_, input)) = self.inputs.next_if(|(time, _)| *time <= now) {
                self.machine.apply(input);
            }
            if now >= until {
                return;
            }
            let next_input = self.inputs.peek().map_or(TStates::NEVER, |(time, _)| *time);
            let observer = observer.as_deref_mut().map(|observer| observer as _);
            if self.machine.run(until.min(next_input), observer) == Stop::Observer {
                return;
            }
        }
    }
}
