//! National ADC0844: an 8-bit converter with four inputs, single-ended or in pairs.
//!
//! Sources: the data sheet's multiplexer table and conversion time, at second hand, and Hustler,
//! which needs a result within 39 µs, and takes full-scale differences to mean open inputs.
//! Known gaps: every conversion takes the typical time, the inputs are sampled as it starts, and
//! the undefined address 0F is taken as channel 4 minus itself.
//! What an open input reads by itself is a guess.

use serde::{Deserialize, Serialize};

use crate::clock::TStates;

/// Data sheet: typical. The tested limit is 40 µs.
const CONVERSION_TIME: TStates = TStates::from_micros(30);

const CHANNEL_BITS: u8 = 0x03;
const SINGLE_ENDED: u8 = 0x04;
const AGAINST_CHANNEL_4: u8 = 0x08;

const MID_SCALE: u8 = 0x80;
const FULL_SCALE: u8 = 0xFF;

/// What is on the four input pins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inputs {
    Levels([u8; 4]),
    /// Nothing drives them. Each reads mid-scale, and any difference full scale.
    Open,
}

impl Inputs {
    fn convert(self, mux: u8) -> u8 {
        let channel = usize::from(mux & CHANNEL_BITS);
        let negative_channel = match (mux & SINGLE_ENDED != 0, mux & AGAINST_CHANNEL_4 != 0) {
            (false, _) => Some(channel ^ 1),
            (true, false) => None,
            (true, true) => Some(3),
        };
        match (self, negative_channel) {
            (Self::Levels(levels), None) => levels[channel],
            (Self::Levels(levels), Some(negative)) => {
                levels[channel].saturating_sub(levels[negative])
            }
            (Self::Open, None) => MID_SCALE,
            (Self::Open, Some(_)) => FULL_SCALE,
        }
    }
}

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
    pub fn start(&mut self, now: TStates, mux: u8, inputs: Inputs) {
        self.catch_up(now);
        self.interrupt = false;
        self.conversion = Some(Conversion {
            result: inputs.convert(mux),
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
