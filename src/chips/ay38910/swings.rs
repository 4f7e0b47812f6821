//! Telling a wave that software plays by writing amplitudes from a mere click.

use serde::{Deserialize, Serialize};

use crate::clock::TStates;

/// Half a cycle at 10 Hz, which is below hearing.
const SLOWEST_SWING: TStates = TStates::from_millis(50);
/// Two cycles. A level that is set and cleared again makes only one.
const SWINGS_IN_A_WAVE: u8 = 4;

/// The changes of direction that writes have lately given the output.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Swings {
    count: u8,
    rising: bool,
    began: TStates,
}

impl Swings {
    /// Notes a step of the output, and tells whether it is part of a wave.
    pub fn note(&mut self, at: TStates, rising: bool) -> bool {
        if at - self.began > SLOWEST_SWING {
            self.count = 0;
        }
        if self.count == 0 || rising != self.rising {
            *self = Self {
                count: self.count.saturating_add(1),
                rising,
                began: at,
            };
        }
        self.count >= SWINGS_IN_A_WAVE
    }
}
