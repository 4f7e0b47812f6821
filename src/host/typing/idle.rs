//! Telling a guest that waits for a key from one that only glances at the keyboard as it works.
//!
//! A running BASIC program reads the keyboard between statements, and throws the key away. So
//! reading it is not enough: the guest must do little else, or else change nothing.

use crate::clock::TStates;
use crate::host::mos::{SCRATCH_PAD, ScratchPad};
use crate::machine::Machine;

/// How long the guest is watched before a verdict.
pub const WINDOW: TStates = TStates::from_millis(10);
/// Reads in a window that leave no time for other work; one MOS poll takes 0.18 ms.
const READS_WHEN_ONLY_POLLING: u64 = 25;
const FEWEST_READS: u64 = 2;

/// The guest at the start of a window.
pub struct Sample {
    ram: Vec<u8>,
    vram: Vec<u8>,
    cursor: Option<(usize, usize)>,
    keyboard_reads: u64,
}

fn cursor(machine: &Machine) -> Option<(usize, usize)> {
    ScratchPad::of(machine.memory()).map(ScratchPad::cursor)
}

impl Sample {
    /// `keyboard_reads` counts from any fixed moment.
    pub fn of(machine: &Machine, keyboard_reads: u64) -> Self {
        Self {
            ram: machine.memory().ram()[..SCRATCH_PAD].to_vec(),
            vram: machine.board().vdp.vram().to_vec(),
            cursor: cursor(machine),
            keyboard_reads,
        }
    }

    /// Whether the guest has spent the window since waiting for a key.
    pub fn idle_since(&self, machine: &Machine, keyboard_reads: u64) -> bool {
        let reads = keyboard_reads - self.keyboard_reads;
        let unchanged = || {
            machine.memory().ram().starts_with(&self.ram) && self.vram == machine.board().vdp.vram()
        };
        self.cursor == cursor(machine)
            && (reads >= READS_WHEN_ONLY_POLLING || reads >= FEWEST_READS && unchanged())
    }
}
