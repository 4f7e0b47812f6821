//! The data separator: from the times of flux changes to cells.
//!
//! A disk never turns at quite its nominal speed, so the length of a cell follows the flux, as in
//! a controller's phase-locked loop.

/// How far the cell may stray from its nominal length.
const CAPTURE_RANGE: f64 = 0.15;
/// The shares of each timing error that correct the cell's length, and its phase. Both are guessed.
const FREQUENCY_GAIN: f64 = 0.03;
const PHASE_GAIN: f64 = 0.5;
/// The most cells from one flux change to the next in MFM.
const LONGEST_RUN: u32 = 4;
/// A longer stretch with no flux counts as this many cells, so that cells cannot outgrow the input.
const LONGEST_SILENCE: u32 = 32;

/// Cells, and the time in the middle of each.
#[derive(Default)]
pub struct Separated {
    pub cells: Vec<bool>,
    pub times: Vec<u64>,
}

/// The cells for flux changes at ascending `times`, in whatever unit `nominal_cell` has.
pub fn separate(times: impl IntoIterator<Item = u64>, nominal_cell: f64) -> Separated {
    let [shortest, longest] = [-1.0, 1.0].map(|sign| nominal_cell * (1.0 + sign * CAPTURE_RANGE));
    let mut separated = Separated::default();
    let (mut cell, mut phase, mut last) = (nominal_cell, 0.0, 0);
    for time in times {
        let interval = time - last;
        let elapsed = phase + interval as f64;
        let run = (elapsed / cell + 0.5) as u32;
        if run == 0 {
            continue;
        }
        let error = elapsed - f64::from(run) * cell;
        if run <= LONGEST_RUN {
            cell = (cell + FREQUENCY_GAIN * error / f64::from(run)).clamp(shortest, longest);
            phase = (1.0 - PHASE_GAIN) * error;
        } else {
            (cell, phase) = (cell + FREQUENCY_GAIN * (nominal_cell - cell), 0.0);
        }
        let run = u64::from(run.min(LONGEST_SILENCE));
        for nth in 1..=run {
            separated.cells.push(nth == run);
            separated.times.push(last + interval * nth / run);
        }
        last = time;
    }
    separated
}
