//! The tone, noise and envelope generators. Each can jump any number of ticks at once.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

/// Counts up, and starts again on reaching or passing its period. So a new period never disturbs
/// the count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
struct Counter(u32);

impl Counter {
    fn ticks_to_carry(self, period: u32) -> u64 {
        period.saturating_sub(self.0).max(1).into()
    }

    /// Returns how many times it started again.
    fn advance(&mut self, ticks: u64, period: u32) -> u64 {
        let Some(rest) = ticks.checked_sub(self.ticks_to_carry(period)) else {
            self.0 += ticks as u32;
            return 0;
        };
        let period = u64::from(period);
        self.0 = (rest % period) as u32;
        1 + rest / period
    }
}

/// A square wave.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tone {
    count: Counter,
    high: bool,
}

impl Tone {
    pub fn is_high(self) -> bool {
        self.high
    }

    pub fn ticks_to_edge(self, period: u32) -> u64 {
        self.count.ticks_to_carry(period)
    }

    pub fn advance(&mut self, ticks: u64, period: u32) {
        self.high ^= self.count.advance(ticks, period) % 2 == 1;
    }
}

const NOISE_BITS: u32 = 17;
const NOISE_LENGTH: u32 = (1 << NOISE_BITS) - 1;

/// All that the shift register puts out, 64 shifts a word. It is fed from bit 0 XOR bit 3.
static NOISE_SEQUENCE: LazyLock<Vec<u64>> = LazyLock::new(|| {
    let mut register = 1_u64;
    let mut shift = || {
        let output = register & 1;
        register = (register >> 1) | ((output ^ ((register >> 3) & 1)) << (NOISE_BITS - 1));
        output
    };
    (0..NOISE_LENGTH.div_ceil(u64::BITS))
        .map(|_| (0..u64::BITS).fold(0, |word, bit| word | (shift() << bit)))
        .collect()
});

/// The noise shift register, kept as a place in its sequence so that it can jump.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Noise {
    count: Counter,
    /// Shifts since the register last held 1.
    shifts: u32,
}

impl Noise {
    pub fn is_high(self) -> bool {
        (NOISE_SEQUENCE[(self.shifts / u64::BITS) as usize] >> (self.shifts % u64::BITS)) & 1 != 0
    }

    pub fn ticks_to_edge(self, period: u32) -> u64 {
        self.count.ticks_to_carry(period)
    }

    pub fn advance(&mut self, ticks: u64, period: u32) {
        let shifts = u64::from(self.shifts) + self.count.advance(ticks, period);
        self.shifts = (shifts % u64::from(NOISE_LENGTH)) as u32;
    }

    pub fn is_valid(self) -> bool {
        self.shifts < NOISE_LENGTH
    }
}

/// Register 13.
#[derive(Clone, Copy)]
pub struct Shape(pub u8);

impl Shape {
    const HOLD: u8 = 0x01;
    const ALTERNATE: u8 = 0x02;
    const ATTACK: u8 = 0x04;
    const CONTINUE: u8 = 0x08;

    fn has(self, bit: u8) -> bool {
        self.0 & bit != 0
    }

    fn repeats(self) -> bool {
        self.has(Self::CONTINUE) && !self.has(Self::HOLD)
    }
}

const RAMP_STEPS: u8 = 16;
const FULL_AMPLITUDE: u8 = RAMP_STEPS - 1;

/// The envelope. A repeating shape goes round two ramps; any other rests after the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Envelope {
    count: Counter,
    step: u8,
}

impl Envelope {
    pub fn amplitude(self, shape: Shape) -> u8 {
        let turned = self.step >= RAMP_STEPS && shape.has(Shape::ALTERNATE);
        let rising = shape.has(Shape::ATTACK) != turned;
        let along = self.step % RAMP_STEPS;
        match (self.is_at_rest(shape), rising) {
            (true, true) if shape.has(Shape::CONTINUE) => FULL_AMPLITUDE,
            (true, _) => 0,
            (false, true) => along,
            (false, false) => FULL_AMPLITUDE - along,
        }
    }

    pub fn is_at_rest(self, shape: Shape) -> bool {
        self.step >= RAMP_STEPS && !shape.repeats()
    }

    pub fn ticks_to_edge(self, period: u32) -> u64 {
        self.count.ticks_to_carry(period)
    }

    /// How long until the first ramp is over.
    pub fn ticks_to_rest(self, period: u32) -> u64 {
        let later_steps = FULL_AMPLITUDE.saturating_sub(self.step);
        self.ticks_to_edge(period) + u64::from(later_steps) * u64::from(period)
    }

    pub fn advance(&mut self, ticks: u64, period: u32, shape: Shape) {
        let step = u64::from(self.step) + self.count.advance(ticks, period);
        let ramp = u64::from(RAMP_STEPS);
        self.step = if shape.repeats() {
            step % (2 * ramp)
        } else {
            step.min(ramp)
        } as u8;
    }

    pub fn is_valid(self, shape: Shape) -> bool {
        self.step <= RAMP_STEPS || (shape.repeats() && self.step < 2 * RAMP_STEPS)
    }
}
