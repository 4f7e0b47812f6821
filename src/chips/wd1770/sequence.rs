//! What all commands share: starting, the motor, the passing of time, and ending.

use super::phase::Phase;
use super::status::Flags;
use super::{Cable, Command, Operation, Wd1770, timing};
use crate::clock::TStates;

impl Wd1770 {
    /// Takes a byte written to the command register.
    pub(super) fn accept(&mut self, now: TStates, command: Command, cable: &mut Cable) {
        if command.operation() == Operation::ForceInterrupt {
            return self.force_interrupt(cable);
        }
        // The data sheet forbids a command while busy, and leaves the outcome open. The Einstein's
        // ROM sends a new Restore to get out of a verify on an empty drive, which works in MAME.
        let replaces_verify =
            self.phase == Phase::Searching && self.command.is_type_1() && command.is_type_1();
        if self.is_busy() && !replaces_verify {
            return;
        }
        self.command = command;
        self.flags = Flags::default();
        self.shows_drive_status = false;
        // A motor that is already on is taken to be up to speed.
        self.spun_up = self.motor_on() || command.skips_spin_up();
        self.index_edge = timing::next_index_edge(now);
        let delay = if command.is_type_1() {
            timing::DECODE_TYPE_1
        } else {
            timing::DECODE
        };
        self.wait_until(now + delay, Phase::Decoding);
    }

    fn force_interrupt(&mut self, cable: &mut Cable) {
        match std::mem::take(&mut self.phase) {
            Phase::Idle => {
                self.flags = Flags::default();
                self.shows_drive_status = true;
            }
            Phase::WritingSector(outgoing) => self.record_sector(&outgoing, cable),
            Phase::WritingTrack(formatting) => formatting.record(cable),
            _ => {}
        }
        self.finish();
    }

    pub(super) fn run_until(&mut self, now: TStates, cable: &mut Cable) {
        while self.motor_on() && self.next_event() <= now {
            if self.due < self.index_edge {
                self.end_phase(self.due, cable);
            } else if self.due == TStates::NEVER && !cable.inputs().turning {
                // Without a disk no pulse comes, however long the chip waits.
                self.index_edge = timing::next_index_edge(now);
            } else {
                let edge = self.index_edge;
                self.index_edge = timing::next_index_edge(edge);
                if timing::angle(edge) == TStates::ZERO && cable.inputs().turning {
                    self.index_pulse(edge, cable);
                }
            }
        }
    }

    fn end_phase(&mut self, now: TStates, cable: &mut Cable) {
        match std::mem::take(&mut self.phase) {
            Phase::Decoding if self.spun_up => self.execute(now, cable),
            Phase::Decoding => self.wait_for_pulses(timing::SPIN_UP_PULSES, Phase::SpinningUp),
            Phase::Stepping => self.end_step(now, cable),
            Phase::Settling => self.use_head(now, cable),
            Phase::Searching => self.examine_id(now, cable),
            Phase::Reading(incoming) => self.deliver_byte(now, incoming),
            Phase::PassingGap(target) => self.request_sector_byte(now, target),
            Phase::AwaitingSectorByte(target) => self.open_sector(now, target, cable),
            Phase::WritingSector(outgoing) => self.write_sector_byte(now, outgoing, cable),
            Phase::AwaitingTrackByte => self.await_index_to_write(),
            Phase::WritingTrack(formatting) => self.write_track_byte(now, formatting, cable),
            Phase::Ending { crc_ok } => self.end_field(now, crc_ok, cable),
            Phase::Idle | Phase::SpinningUp | Phase::AwaitingIndex => self.finish(),
        }
    }

    fn index_pulse(&mut self, now: TStates, cable: &mut Cable) {
        self.pulses_left = self.pulses_left.saturating_sub(1);
        let last = self.pulses_left == 0;
        match self.phase {
            Phase::Idle if last => {
                self.index_edge = TStates::NEVER;
                self.spun_up = false;
            }
            Phase::SpinningUp if last => {
                self.spun_up = true;
                self.execute(now, cable);
            }
            Phase::Searching if last => {
                self.flags.not_found = true;
                self.finish();
            }
            Phase::Searching if self.due == TStates::NEVER => self.await_id(now, cable),
            Phase::AwaitingIndex if self.command.writes() => self.open_track(now, cable),
            Phase::AwaitingIndex => self.read_track(now, cable),
            _ => {}
        }
    }

    /// The motor is up to speed.
    fn execute(&mut self, now: TStates, cable: &mut Cable) {
        if self.command.is_type_1() {
            self.move_head(now, cable);
        } else if self.command.settles() {
            self.wait_until(now + timing::SETTLE, Phase::Settling);
        } else {
            self.use_head(now, cable);
        }
    }

    /// The head is at rest.
    fn use_head(&mut self, now: TStates, cable: &mut Cable) {
        if self.command.writes() && cable.inputs().write_protected {
            self.flags.write_refused = true;
            return self.finish();
        }
        match self.command.operation() {
            Operation::ReadTrack => self.wait_for_pulses(1, Phase::AwaitingIndex),
            Operation::WriteTrack => self.request_track_byte(now),
            _ => self.search(now, cable),
        }
    }

    fn end_field(&mut self, now: TStates, crc_ok: bool, cable: &mut Cable) {
        self.flags.crc_error = !crc_ok;
        if crc_ok && self.command.is_multiple() {
            self.sector = self.sector.wrapping_add(1);
            self.use_head(now, cable);
        } else {
            self.finish();
        }
    }

    pub(super) fn finish(&mut self) {
        self.wait_for_pulses(timing::MOTOR_OFF_PULSES, Phase::Idle);
    }

    pub(super) fn wait_until(&mut self, due: TStates, phase: Phase) {
        self.due = due;
        self.phase = phase;
    }

    pub(super) fn wait_for_pulses(&mut self, pulses: u8, phase: Phase) {
        self.pulses_left = pulses;
        self.wait_until(TStates::NEVER, phase);
    }
}
