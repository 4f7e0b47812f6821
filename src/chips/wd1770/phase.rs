//! Where the chip has got to in a command's flow chart.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::disk::{Crc, Recording};

/// The sector whose ID Write Sector has found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Target {
    pub position: u16,
    pub length: u16,
}

/// Bytes on their way from the disk to the data register.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Incoming {
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
    pub delivered: u16,
    pub deleted: bool,
    pub crc_ok: bool,
}

/// A sector's data on its way to the disk.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Outgoing {
    pub target: Target,
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

/// A track on its way to the disk.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Formatting {
    pub recording: Recording,
    pub crc: Crc,
    /// The second byte of a CRC, which goes out before the data register is looked at again.
    pub crc_low: Option<u8>,
}

/// What the chip is waiting for. Most phases end at a set time; the rest count index pulses.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Phase {
    #[default]
    Idle,
    Decoding,
    SpinningUp,
    Stepping,
    Settling,
    /// Until the next ID has passed, or for ever on a track that has none.
    Searching,
    Reading(Incoming),
    /// Between the ID and the request for a sector's first byte.
    PassingGap(Target),
    AwaitingSectorByte(Target),
    WritingSector(Outgoing),
    AwaitingTrackByte,
    AwaitingIndex,
    WritingTrack(Formatting),
    /// The last byte has been transferred and the CRC is passing.
    Ending {
        crc_ok: bool,
    },
}

impl Phase {
    /// Whether only index pulses can end it.
    pub fn counts_pulses(&self) -> bool {
        matches!(self, Self::Idle | Self::SpinningUp | Self::AwaitingIndex)
    }
}

impl fmt::Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Idle => "finished",
            Self::Decoding => "starting",
            Self::SpinningUp => "spinning up",
            Self::Stepping => "stepping",
            Self::Settling => "letting the head settle",
            Self::Searching => "looking for an ID",
            Self::Reading(Incoming {
                bytes, delivered, ..
            }) => {
                return write!(f, "{delivered} of {} bytes read", bytes.len());
            }
            Self::PassingGap(_) => "sector found",
            Self::AwaitingSectorByte(_) | Self::AwaitingTrackByte => "waiting for the first byte",
            Self::WritingSector(Outgoing { target, bytes }) => {
                return write!(f, "{} of {} bytes written", bytes.len(), target.length);
            }
            Self::AwaitingIndex => "waiting for the index",
            Self::WritingTrack(_) => "formatting",
            Self::Ending { .. } => "finishing",
        })
    }
}
