//! The raster, which runs from the chip's own 10.738635 MHz crystal.

use std::ops::Range;

use crate::clock::TStates;

const CRYSTAL_HZ: u64 = 10_738_635;
/// A line is 342 pixels of two crystal cycles each.
const CYCLES_PER_LINE: u64 = 684;
/// Exactly `CRYSTAL_HZ` lines take this many T-states.
const PERIOD: u64 = CYCLES_PER_LINE * TStates::PER_SECOND;

pub const LINES_PER_FRAME: u64 = 313;
/// The lines of a frame that show anything: 51 of border, the active area, and 51 of border.
pub const VISIBLE_LINES: Range<usize> = 13..307;
pub const ACTIVE_LINES: Range<usize> = 64..256;

/// How many lines have begun by `now`; line 0 begins at power-on.
pub fn lines_begun(now: TStates) -> u64 {
    now.0 / PERIOD * CRYSTAL_HZ + now.0 % PERIOD * CRYSTAL_HZ / PERIOD + 1
}

/// The first T-state of a line, counted from power-on.
pub fn line_start(line: u64) -> TStates {
    TStates(PERIOD) * (line / CRYSTAL_HZ)
        + TStates((line % CRYSTAL_HZ * PERIOD).div_ceil(CRYSTAL_HZ))
}

/// Which line of its frame the beam is on.
pub fn line_at(now: TStates) -> usize {
    ((lines_begun(now) - 1) % LINES_PER_FRAME) as usize
}

/// The last active one of the first `lines` lines, which must reach beyond the first frame.
pub fn last_active_line(lines: u64) -> u64 {
    let since_top = (lines - 1 - ACTIVE_LINES.start as u64) % LINES_PER_FRAME;
    lines - 1 - since_top.saturating_sub(ACTIVE_LINES.len() as u64 - 1)
}

/// How long that many frames take, at 50.159 a second.
pub fn frames(count: u64) -> TStates {
    line_start(count.saturating_mul(LINES_PER_FRAME))
}

/// The start of the first frame after `now`.
pub fn next_frame(now: TStates) -> TStates {
    frames(lines_begun(now).div_ceil(LINES_PER_FRAME))
}
