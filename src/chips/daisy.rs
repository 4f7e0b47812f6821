//! One device's place in the Z80 family's interrupt daisy chain.

use serde::{Deserialize, Serialize};

/// The two latches that every Z80 peripheral keeps for each source of interrupts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Link {
    /// The source wants an interrupt and the CPU has not yet acknowledged it.
    pub requested: bool,
    /// Its handler is running: until RETI it blocks itself and every source below it.
    pub in_service: bool,
}

impl Link {
    /// The CPU takes the interrupt.
    pub fn acknowledge(&mut self) {
        self.requested = false;
        self.in_service = true;
    }
}
