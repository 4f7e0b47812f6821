//! The Western Digital WD1770 floppy disk controller, in double density.
//!
//! Sources: the WD177X-00 data sheet, whose flow charts the submodules follow.
//!
//! The chip has two timers: the end of the present [`Phase`], and the next edge of the index pulse.
//! Its state changes only when one of them falls due or a register is touched, so it is the same
//! however often the chip is caught up.
//!
//! Known gaps:
//! - No single density, INTRQ pin or precompensation. Force Interrupt's conditions only drive INTRQ.
//! - Registers and busy change at once, where the real chip takes up to 32 µs.
//! - A field is read from the disk as it begins and written as it ends. A search notices a change
//!   of drive or side at the ID it was waiting for, or else at the index.
//! - Read Track never loses byte sync, as the real chip does at write splices.

mod command;
mod phase;
mod read;
mod search;
mod seek;
mod sequence;
mod status;
mod timing;
mod write;

use serde::{Deserialize, Serialize};

use super::Invalid;
use crate::clock::TStates;
use crate::disk::{Direction, Drive, Track};
pub use command::{Command, Operation};
use phase::Phase;
use status::{Flags, Inputs};

/// A register, in the order of the address lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Register {
    /// Status when read, command when written.
    StatusCommand,
    Track,
    Sector,
    Data,
}

/// The drive and side that the board has selected. The drive responds only while the motor is on.
#[derive(Debug)]
pub struct Cable<'a> {
    pub drive: Option<&'a mut Drive>,
    pub side: u8,
}

impl Cable<'_> {
    fn track(&self) -> Option<&Track> {
        self.drive.as_ref()?.track(self.side)
    }

    #[inline]
    fn inputs(&self) -> Inputs {
        self.drive
            .as_ref()
            .map_or_else(Inputs::default, |drive| Inputs {
                turning: drive.disk().is_some(),
                track_zero: drive.cylinder() == 0,
                write_protected: drive.is_write_protected(),
            })
    }
}

/// The controller.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wd1770 {
    /// The last command other than Force Interrupt.
    command: Command,
    track: u8,
    sector: u8,
    data: u8,
    flags: Flags,
    /// Force Interrupt has asked for type I status, whatever the last command was.
    shows_drive_status: bool,
    spun_up: bool,
    direction: Direction,
    inputs: Inputs,
    phase: Phase,
    /// When the phase ends; never, if it counts index pulses.
    due: TStates,
    /// Index pulses until the spin-up ends, the search fails or the idle motor stops.
    pulses_left: u8,
    /// When the index pulse next begins or ends; never, while the motor is off.
    index_edge: TStates,
}

impl Default for Wd1770 {
    fn default() -> Self {
        Self {
            command: Command::default(),
            track: 0,
            sector: 1,
            data: 0,
            flags: Flags::default(),
            shows_drive_status: false,
            spun_up: false,
            direction: Direction::default(),
            inputs: Inputs::default(),
            phase: Phase::Idle,
            due: TStates::NEVER,
            pulses_left: 0,
            index_edge: TStates::NEVER,
        }
    }
}

impl Wd1770 {
    /// Master reset: stops the command and the motor. The head does not move, and a field that
    /// was being written is left as it was.
    pub fn reset(&mut self) {
        *self = Self {
            track: self.track,
            data: self.data,
            ..Self::default()
        };
    }

    /// Reads a register.
    #[inline]
    pub fn read(&mut self, now: TStates, register: Register, cable: Cable) -> u8 {
        self.catch_up(now, cable);
        if register == Register::Data {
            self.flags.data_request = false;
        }
        self.peek(register)
    }

    /// What a read would give, as of the last catch-up.
    #[inline]
    pub fn peek(&self, register: Register) -> u8 {
        match register {
            Register::StatusCommand => self.status(),
            Register::Track => self.track,
            Register::Sector => self.sector,
            Register::Data => self.data,
        }
    }

    /// Writes a register.
    pub fn write(&mut self, now: TStates, register: Register, value: u8, mut cable: Cable) {
        self.run_until(now, &mut cable);
        match register {
            Register::StatusCommand => self.accept(now, Command::from(value), &mut cable),
            Register::Track => self.track = value,
            Register::Sector => self.sector = value,
            Register::Data => {
                self.data = value;
                self.flags.data_request = false;
            }
        }
        self.inputs = self.sense(&cable);
    }

    /// Does all that is due by `now`. Call it before the selection or a disk changes.
    #[inline]
    pub fn catch_up(&mut self, now: TStates, mut cable: Cable) {
        if now >= self.next_event() {
            self.run_until(now, &mut cable);
        }
        self.inputs = self.sense(&cable);
    }

    /// Until this time, reading the status gives what it gave last and changes nothing.
    pub fn steady_until(&self, cable: Cable) -> TStates {
        if self.inputs == self.sense(&cable) {
            self.next_event()
        } else {
            TStates::ZERO
        }
    }

    /// The motor output.
    #[inline]
    pub fn motor_on(&self) -> bool {
        self.index_edge != TStates::NEVER
    }

    /// Whether a command is under way.
    #[inline]
    pub fn is_busy(&self) -> bool {
        !matches!(self.phase, Phase::Idle)
    }

    /// Whether the program was too slow for a byte of the last command.
    pub fn lost_data(&self) -> bool {
        self.flags.lost_data
    }

    /// Refuses a loaded state whose timers the chip could not have set.
    pub fn validate(&self, now: TStates) -> Result<(), Invalid> {
        if !self.motor_on() {
            let at_rest = !self.is_busy() && self.due == TStates::NEVER;
            return Invalid::unless(at_rest, "the disk controller is busy with its motor off");
        }
        let on_an_edge =
            [TStates::ZERO, timing::INDEX_PULSE].contains(&timing::angle(self.index_edge));
        Invalid::unless(
            on_an_edge && self.index_edge <= now + timing::REVOLUTION,
            "the disk controller expects the index at an impossible time",
        )?;
        let possible = if self.due == TStates::NEVER {
            self.phase.counts_pulses() || self.phase == Phase::Searching
        } else {
            !self.phase.counts_pulses() && self.due <= self.index_edge + timing::REVOLUTION * 2
        };
        Invalid::unless(
            possible,
            "the disk controller's command ends at an impossible time",
        )
    }

    #[inline]
    fn next_event(&self) -> TStates {
        self.due.min(self.index_edge)
    }

    #[inline]
    fn sense(&self, cable: &Cable) -> Inputs {
        if self.motor_on() {
            cable.inputs()
        } else {
            Inputs::default()
        }
    }
}

#[cfg(test)]
mod tests;
