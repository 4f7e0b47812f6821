//! The Z80 CTC: four counter/timer channels with vectored interrupts.
//!
//! Behaviour follows MAME's model, except that a constant written to a running channel waits for
//! the next zero count. Nothing is stepped: every input is a regular train of pulses, so each
//! channel's future is worked out from where it stands.
//!
//! Known gaps: the choice of edge is ignored, and a timer starts as its constant is written rather
//! than one clock later.

#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use super::Invalid;
use super::daisy::Link;
use crate::clock::TStates;

pub const CHANNELS: usize = 4;

// The channel control word.
const INTERRUPT: u8 = 0x80;
const COUNTER_MODE: u8 = 0x40;
const PRESCALE_256: u8 = 0x20;
const WAIT_FOR_TRIGGER: u8 = 0x08;
const CONSTANT_FOLLOWS: u8 = 0x04;
const RESET: u8 = 0x02;
const CONTROL: u8 = 0x01;
/// The chip supplies the channel's number in the vector's other bits.
const VECTOR_MASK: u8 = 0xF8;

/// What is wired to a channel's CLK/TRG pin.
#[derive(Clone, Copy, Debug)]
pub enum Trigger {
    /// A clock with this period.
    Clock(TStates),
    /// The ZC/TO pin of the channel before.
    Cascade,
}

/// The board's wiring of the four CLK/TRG pins.
pub type Triggers = [Trigger; CHANNELS];

/// Pulses at regular intervals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pulses {
    pub first: TStates,
    pub period: TStates,
}

impl Pulses {
    fn count_by(self, now: TStates) -> u64 {
        if now < self.first {
            0
        } else {
            (now - self.first).0 / self.period.0 + 1
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Phase {
    #[default]
    Stopped,
    /// A timer that starts at the next pulse on CLK/TRG.
    AwaitingTrigger,
    /// Counting the prescaler's pulses, the next of which comes at this time.
    Timing(TStates),
    /// Counting pulses on CLK/TRG.
    Counting,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Channel {
    control: u8,
    /// In both of these, 0 means 256.
    constant: u8,
    counter: u8,
    phase: Phase,
    interrupt: Link,
}

fn span(count: u8) -> u64 {
    u64::from(count.wrapping_sub(1)) + 1
}

impl Channel {
    fn prescaler(&self) -> TStates {
        TStates(if self.control & PRESCALE_256 != 0 {
            256
        } else {
            16
        })
    }

    /// The phase of a running channel in the mode that it has been given.
    fn running(&self, now: TStates) -> Phase {
        match self.phase {
            _ if self.control & COUNTER_MODE != 0 => Phase::Counting,
            // The prescaler is one divider with two taps, so a change to 16 acts at once.
            Phase::Timing(next) => {
                let to_go = (next - now).0.saturating_sub(1) % self.prescaler().0 + 1;
                Phase::Timing(now + TStates(to_go))
            }
            Phase::AwaitingTrigger => self.phase,
            Phase::Stopped if self.control & WAIT_FOR_TRIGGER != 0 => Phase::AwaitingTrigger,
            Phase::Stopped | Phase::Counting => Phase::Timing(now + self.prescaler()),
        }
    }

    fn count_down(&mut self, pulses: u64) {
        match pulses.checked_sub(span(self.counter)) {
            None => self.counter = self.counter.wrapping_sub(pulses as u8),
            Some(since_zero) => {
                let since_reload = since_zero % span(self.constant);
                self.counter = self.constant.wrapping_sub(since_reload as u8);
                self.interrupt.requested |= self.control & INTERRUPT != 0;
            }
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ctc {
    channels: [Channel; CHANNELS],
    vector: u8,
    caught_up_to: TStates,
}

impl Ctc {
    pub fn reset(&mut self, now: TStates) {
        *self = Self {
            vector: self.vector,
            caught_up_to: now,
            ..Self::default()
        };
    }

    /// The channel's down counter.
    pub fn read(&mut self, now: TStates, number: usize, triggers: &Triggers) -> u8 {
        self.catch_up(now, triggers);
        self.channels[number].counter
    }

    pub fn write(&mut self, now: TStates, number: usize, value: u8, triggers: &Triggers) {
        self.catch_up(now, triggers);
        let channel = &mut self.channels[number];
        if channel.control & CONSTANT_FOLLOWS != 0 {
            channel.control &= !(CONSTANT_FOLLOWS | RESET);
            channel.constant = value;
            if matches!(channel.phase, Phase::Stopped | Phase::AwaitingTrigger) {
                channel.counter = value;
                channel.phase = Phase::Stopped;
                channel.phase = channel.running(now);
            }
        } else if value & CONTROL != 0 {
            channel.control = value;
            channel.interrupt.requested &= value & INTERRUPT != 0;
            channel.phase = match channel.phase {
                Phase::Stopped => Phase::Stopped,
                _ if value & RESET != 0 => Phase::Stopped,
                _ => channel.running(now),
            };
        } else if number == 0 {
            self.vector = value & VECTOR_MASK;
        }
    }

    pub fn catch_up(&mut self, now: TStates, triggers: &Triggers) {
        // Last first, since a channel's input is worked out from the one before as it stood.
        for number in (0..CHANNELS).rev() {
            let Some(ticks) = self.ticks(number, triggers) else {
                continue;
            };
            let channel = &mut self.channels[number];
            let count = ticks.count_by(now);
            let triggered = now + channel.prescaler() >= ticks.first;
            if matches!(channel.phase, Phase::Timing(_))
                || channel.phase == Phase::AwaitingTrigger && triggered
            {
                channel.phase = Phase::Timing(ticks.first + ticks.period * count);
            }
            channel.count_down(count);
        }
        self.caught_up_to = now;
    }

    /// When a channel next raises a new interrupt request.
    pub fn next_event(&self, triggers: &Triggers) -> TStates {
        let may_request = |&number: &usize| {
            let channel = &self.channels[number];
            channel.control & INTERRUPT != 0 && !channel.interrupt.requested
        };
        let zeros = (0..CHANNELS)
            .filter(may_request)
            .filter_map(|n| self.zero_counts(n, triggers));
        zeros
            .map(|zeros| zeros.first)
            .min()
            .unwrap_or(TStates::NEVER)
    }

    /// The pulses to come on a channel's ZC/TO pin.
    pub fn zero_counts(&self, number: usize, triggers: &Triggers) -> Option<Pulses> {
        let (ticks, channel) = (self.ticks(number, triggers)?, &self.channels[number]);
        Some(Pulses {
            first: ticks.first + ticks.period * (span(channel.counter) - 1),
            period: ticks.period * span(channel.constant),
        })
    }

    pub fn interrupt(&self, number: usize) -> &Link {
        &self.channels[number].interrupt
    }

    pub fn interrupt_mut(&mut self, number: usize) -> &mut Link {
        &mut self.channels[number].interrupt
    }

    pub fn vector(&self, number: usize) -> u8 {
        self.vector | (number as u8) << 1
    }

    /// A line about each channel, as of the last catching up.
    pub fn describe(&self, triggers: &Triggers) -> String {
        let line = |(number, channel): (usize, &Channel)| {
            let mode = match channel.phase {
                Phase::Stopped => "stopped".to_owned(),
                Phase::AwaitingTrigger => "timer awaiting its trigger".to_owned(),
                Phase::Timing(_) => format!("timer, prescaler {}", channel.prescaler().0),
                Phase::Counting => "counter".to_owned(),
            };
            let zeros = self.zero_counts(number, triggers);
            let hertz = zeros.map_or(0.0, |zeros| zeros.period.as_secs_f64().recip());
            format!(
                "channel {number}: {mode}, count {} of {}, {hertz:.2} Hz, interrupt {} (vector {:02X}h)\n",
                span(channel.counter),
                span(channel.constant),
                if channel.control & INTERRUPT != 0 {
                    "on"
                } else {
                    "off"
                },
                self.vector(number),
            )
        };
        self.channels.iter().enumerate().map(line).collect()
    }

    pub fn validate(&self, now: TStates) -> Result<(), Invalid> {
        Invalid::unless(self.caught_up_to <= now, "the CTC is ahead of the clock")
    }

    /// The moments to come at which a channel counts down.
    fn ticks(&self, number: usize, triggers: &Triggers) -> Option<Pulses> {
        let channel = &self.channels[number];
        let period = channel.prescaler();
        match channel.phase {
            Phase::Stopped => None,
            Phase::Timing(first) => Some(Pulses { first, period }),
            Phase::Counting => self.trigger_pulses(number, triggers),
            Phase::AwaitingTrigger => {
                let first = self.trigger_pulses(number, triggers)?.first + period;
                Some(Pulses { first, period })
            }
        }
    }

    fn trigger_pulses(&self, number: usize, triggers: &Triggers) -> Option<Pulses> {
        match triggers[number] {
            Trigger::Clock(period) => Some(Pulses {
                first: period * (self.caught_up_to.0 / period.0 + 1),
                period,
            }),
            Trigger::Cascade => self.zero_counts(number.checked_sub(1)?, triggers),
        }
    }
}
