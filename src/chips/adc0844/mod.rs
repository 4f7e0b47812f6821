//! National ADC0844: an 8-bit converter with four inputs, single-ended or in pairs.
//!
//! Source: the data sheet's multiplexer table and conversion time, at second hand.
//! Known gaps: the inputs are sampled as a conversion starts, and the undefined address 0F gives 0.

use serde::{Deserialize, Serialize};

use crate::clock::TStates;

/// Data sheet: typical, within 30 to 60 µs.
const CONVERSION_TIME: TStates = TStates::from_micros(40);

const CHANNEL_BITS: u8 = 0x03;
const SINGLE_ENDED: u8 = 0x04;
const AGAINST_CHANNEL_4: u8 = 0x08;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Conversion {
    result: u8,
    done_at: TStates,
}

/// The converter.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Adc0844 {
    output_latch: u8,
    conversion: Option<Conversion>,
    interrupt: bool,
}

impl Adc0844 {
    /// The CPU writes a multiplexer address, which starts a conversion.
    pub fn start(&mut self, now: TStates, mux: u8, inputs: [u8; 4]) {
        self.catch_up(now);
        let channel = usize::from(mux & CHANNEL_BITS);
        let negative_input = match (mux & SINGLE_ENDED != 0, mux & AGAINST_CHANNEL_4 != 0) {
            (false, _) => inputs[channel ^ 1],
            (true, false) => 0,
            (true, true) => inputs[3],
        };
        self.interrupt = false;
        self.conversion = Some(Conversion {
            result: inputs[channel].saturating_sub(negative_input),
            done_at: now + CONVERSION_TIME,
        });
    }

    /// The CPU reads the last finished result.
    pub fn read(&mut self, now: TStates) -> u8 {
        self.catch_up(now);
        self.interrupt = false;
        self.output_latch
    }

    /// Finishes a conversion whose time has come.
    pub fn catch_up(&mut self, now: TStates) {
        if let Some(conversion) = self
            .conversion
            .take_if(|conversion| conversion.done_at <= now)
        {
            self.output_latch = conversion.result;
            self.interrupt = true;
        }
    }

    /// The INTR pin: a result is waiting.
    pub fn interrupt(&self) -> bool {
        self.interrupt
    }

    /// When the conversion under way will finish.
    pub fn next_event(&self) -> TStates {
        self.conversion
            .map_or(TStates::NEVER, |conversion| conversion.done_at)
    }
}

#[cfg(test)]
mod tests;
