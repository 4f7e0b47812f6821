//! Type I commands: Restore, Seek and the three Steps.

use super::phase::Phase;
use super::{Cable, Operation, Wd1770, timing};
use crate::clock::TStates;
use crate::disk::Direction;

impl Wd1770 {
    pub(super) fn move_head(&mut self, now: TStates, cable: &mut Cable) {
        match self.command.operation() {
            Operation::Step(direction) => {
                self.direction = direction.unwrap_or(self.direction);
                if self.command.updates_track() {
                    self.count_step();
                }
                self.step(now, cable);
            }
            Operation::Restore => {
                // A seek to 0 from as far away as can be, which the track 0 sensor cuts short.
                (self.track, self.data) = (u8::MAX, 0);
                self.seek(now, cable);
            }
            _ => self.seek(now, cable),
        }
    }

    pub(super) fn end_step(&mut self, now: TStates, cable: &mut Cable) {
        match self.command.operation() {
            Operation::Step(_) => self.arrive(now),
            _ => self.seek(now, cable),
        }
    }

    fn seek(&mut self, now: TStates, cable: &mut Cable) {
        if self.track != self.data {
            self.direction = if self.data > self.track {
                Direction::In
            } else {
                Direction::Out
            };
            self.count_step();
            self.step(now, cable);
        } else if self.command.operation() == Operation::Restore && !cable.inputs().track_zero {
            self.flags.not_found = self.command.verifies();
            self.finish();
        } else {
            self.arrive(now);
        }
    }

    fn count_step(&mut self) {
        self.track = match self.direction {
            Direction::In => self.track.wrapping_add(1),
            Direction::Out => self.track.wrapping_sub(1),
        };
    }

    fn step(&mut self, now: TStates, cable: &mut Cable) {
        if self.direction == Direction::Out && cable.inputs().track_zero {
            self.track = 0;
            return self.arrive(now);
        }
        if let Some(drive) = &mut cable.drive {
            drive.step(self.direction);
        }
        self.wait_until(now + self.command.step_time(), Phase::Stepping);
    }

    fn arrive(&mut self, now: TStates) {
        if self.command.verifies() {
            self.wait_until(now + timing::SETTLE, Phase::Settling);
        } else {
            self.finish();
        }
    }
}
