//! The eleven commands, decoded from the byte that a program writes.

use std::fmt;

use crate::clock::TStates;
use crate::disk::Direction;

// Flags, by their letters in the data sheet.
const U_UPDATE: u8 = 0x10;
const M_MULTIPLE: u8 = 0x10;
const H_SKIP_SPIN_UP: u8 = 0x08;
const V_VERIFY: u8 = 0x04;
const E_SETTLE: u8 = 0x04;
const R_STEP_RATE: u8 = 0x03;
const A_DELETED_MARK: u8 = 0x01;

/// Milliseconds a step, by the rate flags (data sheet; the WD1772 differs).
const STEP_MILLIS: [u64; 4] = [6, 12, 20, 30];

/// What a command does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Restore,
    Seek,
    /// One step; with no direction, the same way as the last.
    Step(Option<Direction>),
    ReadSector,
    WriteSector,
    ReadAddress,
    ForceInterrupt,
    ReadTrack,
    WriteTrack,
}

/// A byte written to the command register.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(transparent)]
pub struct Command(u8);

impl From<u8> for Command {
    fn from(byte: u8) -> Self {
        Self(byte)
    }
}

impl Command {
    /// What it does.
    pub fn operation(self) -> Operation {
        match self.0 >> 4 {
            0x0 => Operation::Restore,
            0x1 => Operation::Seek,
            0x2 | 0x3 => Operation::Step(None),
            0x4 | 0x5 => Operation::Step(Some(Direction::In)),
            0x6 | 0x7 => Operation::Step(Some(Direction::Out)),
            0x8 | 0x9 => Operation::ReadSector,
            0xA | 0xB => Operation::WriteSector,
            0xC => Operation::ReadAddress,
            0xD => Operation::ForceInterrupt,
            0xE => Operation::ReadTrack,
            _ => Operation::WriteTrack,
        }
    }

    /// Whether it is one of the five that move the head.
    pub(super) fn is_type_1(self) -> bool {
        matches!(
            self.operation(),
            Operation::Restore | Operation::Seek | Operation::Step(_)
        )
    }

    pub(super) fn writes(self) -> bool {
        matches!(
            self.operation(),
            Operation::WriteSector | Operation::WriteTrack
        )
    }

    pub(super) fn skips_spin_up(self) -> bool {
        self.0 & H_SKIP_SPIN_UP != 0
    }

    pub(super) fn verifies(self) -> bool {
        self.is_type_1() && self.0 & V_VERIFY != 0
    }

    pub(super) fn settles(self) -> bool {
        !self.is_type_1() && self.0 & E_SETTLE != 0
    }

    pub(super) fn updates_track(self) -> bool {
        matches!(self.operation(), Operation::Step(_)) && self.0 & U_UPDATE != 0
    }

    pub(super) fn is_multiple(self) -> bool {
        matches!(
            self.operation(),
            Operation::ReadSector | Operation::WriteSector
        ) && self.0 & M_MULTIPLE != 0
    }

    pub(super) fn writes_deleted_mark(self) -> bool {
        self.operation() == Operation::WriteSector && self.0 & A_DELETED_MARK != 0
    }

    pub(super) fn step_time(self) -> TStates {
        TStates::from_millis(self.step_millis())
    }

    fn step_millis(self) -> u64 {
        STEP_MILLIS[usize::from(self.0 & R_STEP_RATE)]
    }
}

/// The command's name and flags: `seek, 12 ms a step, verify`.
impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.operation() {
            Operation::Restore => "restore",
            Operation::Seek => "seek",
            Operation::Step(None) => "step",
            Operation::Step(Some(Direction::In)) => "step in",
            Operation::Step(Some(Direction::Out)) => "step out",
            Operation::ReadSector => "read sector",
            Operation::WriteSector => "write sector",
            Operation::ReadAddress => "read address",
            Operation::ReadTrack => "read track",
            Operation::WriteTrack => "write track",
            Operation::ForceInterrupt => return f.write_str("force interrupt"),
        })?;
        if self.is_type_1() {
            write!(f, ", {} ms a step", self.step_millis())?;
        }
        let flags = [
            (self.updates_track(), "update track"),
            (self.verifies(), "verify"),
            (self.is_multiple(), "multiple"),
            (self.writes_deleted_mark(), "deleted mark"),
            (self.settles(), "settle"),
            (self.skips_spin_up(), "no spin-up"),
        ];
        flags
            .iter()
            .filter(|(set, _)| *set)
            .try_for_each(|(_, name)| write!(f, ", {name}"))
    }
}
