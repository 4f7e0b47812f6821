//! The status register, whose middle bits change their meaning with the kind of command.

use serde::{Deserialize, Serialize};

use super::{Wd1770, timing};
use crate::clock::TStates;

/// What the last command has had to report.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Flags {
    pub data_request: bool,
    pub lost_data: bool,
    pub crc_error: bool,
    /// Record not found, or after a type I command, seek error.
    pub not_found: bool,
    pub deleted_mark: bool,
    pub write_refused: bool,
}

/// The selected drive's outputs, as the chip last saw them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Inputs {
    /// A disk is turning, so there are index pulses.
    pub turning: bool,
    pub track_zero: bool,
    pub write_protected: bool,
}

impl Wd1770 {
    /// Each bit and its present meaning, from bit 7 down.
    #[inline]
    fn status_bits(&self) -> [(bool, &'static str); 8] {
        let flags = &self.flags;
        let motor_on = (self.motor_on(), "motor on");
        let crc_error = (flags.crc_error, "CRC error");
        let busy = (self.is_busy(), "busy");
        if self.command.is_type_1() || self.shows_drive_status {
            let over_hole = timing::angle(self.index_edge) != TStates::ZERO;
            [
                motor_on,
                (self.inputs.write_protected, "write protect"),
                (self.spun_up, "spun up"),
                (flags.not_found, "seek error"),
                crc_error,
                (self.inputs.track_zero, "track 0"),
                (self.inputs.turning && over_hole, "index"),
                busy,
            ]
        } else {
            [
                motor_on,
                (flags.write_refused, "write protect"),
                (flags.deleted_mark, "deleted mark"),
                (flags.not_found, "not found"),
                crc_error,
                (flags.lost_data, "lost data"),
                (flags.data_request, "data request"),
                busy,
            ]
        }
    }

    #[inline]
    pub(super) fn status(&self) -> u8 {
        self.status_bits()
            .iter()
            .fold(0, |status, &(set, _)| status << 1 | u8::from(set))
    }

    /// The registers and what the chip is doing, for a debugger.
    pub fn describe(&self) -> String {
        let set: Vec<_> = self
            .status_bits()
            .into_iter()
            .filter(|bit| bit.0)
            .map(|bit| bit.1)
            .collect();
        format!(
            "command  {}: {}\nstatus   0x{:02X} {}\ntrack    {}\nsector   {}\ndata     0x{:02X}",
            self.command,
            self.phase,
            self.status(),
            set.join(", "),
            self.track,
            self.sector,
            self.data,
        )
    }
}
