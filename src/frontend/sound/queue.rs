//! The samples between the emulation and the device, and the control that keeps them few.
//!
//! The two run from different crystals. So the queue watches how much is left as each frame arrives,
//! and asks for slightly more or fewer samples. Times are passed in, so that a test can be the device.

use std::collections::VecDeque;
use std::time::Duration;

/// Samples a second.
pub const RATE: u32 = 48_000;

/// Seconds of sound that should be left when a frame arrives: enough for it to be a little late.
const USUAL_RESERVE: f64 = 0.030;
/// A device that takes its sound in large gulps earns a larger reserve, a step each time it runs dry.
const RESERVE_STEP: f64 = 0.005;
const LARGEST_RESERVE: f64 = 0.100;
/// The extra is given back at this many seconds a second.
const RESERVE_DECAY: f64 = 0.0002;
/// More than this over the reserve is thrown away, not played off.
const MOST_SURPLUS: f64 = 0.015;
/// A frame later than this is the emulation's fault, not the device's.
const PUNCTUAL: Duration = Duration::from_millis(30);

/// Stretch for each second of error, and for each second of it that lasts a second. Together they
/// absorb a clock that is 0.5% off in a few seconds, using 6 ms of the reserve.
const PROPORTIONAL_GAIN: f64 = 0.6;
const INTEGRAL_GAIN: f64 = 0.1;
/// Seconds over which the error is averaged, so that a late frame does not bend the pitch.
const SMOOTHING: f64 = 0.4;
const MOST_STRETCH: f64 = 0.01;
/// With nothing to play, each sample is this share of the last: a fade of 2 ms in place of a click.
const FADE: f32 = 0.99;

/// The queue and its controller.
#[derive(Debug, Default)]
pub struct Queue {
    samples: VecDeque<f32>,
    last_sample: f32,
    last_push: Duration,
    last_pull: Duration,
    pushed_since_pull: usize,
    ran_dry: bool,
    extra_reserve: f64,
    /// By how many seconds the reserve has lately fallen short.
    error: f64,
    /// How much faster the device's clock seems to be than ours.
    drift: f64,
}

impl Queue {
    /// By what to multiply the sample rate for the next frame.
    pub fn stretch(&self) -> f64 {
        1.0 + (self.drift + PROPORTIONAL_GAIN * self.error).clamp(-MOST_STRETCH, MOST_STRETCH)
    }

    /// How much sound has been pushed since the device last came for any.
    pub fn untouched(&self) -> Duration {
        Duration::from_secs_f64(seconds(self.pushed_since_pull))
    }

    /// The emulation adds a frame's samples.
    pub fn push(&mut self, now: Duration, frame: &[f32]) {
        let length = seconds(frame.len());
        if self.ran_dry
            && now.saturating_sub(self.last_push) < PUNCTUAL
            && self.pushed_since_pull == 0
        {
            self.extra_reserve += RESERVE_STEP;
        }
        self.extra_reserve = (self.extra_reserve - RESERVE_DECAY * length)
            .clamp(0.0, LARGEST_RESERVE - USUAL_RESERVE);
        let reserve = USUAL_RESERVE + self.extra_reserve;

        // The device is part of the way through what it last took.
        let played = now
            .saturating_sub(self.last_pull)
            .as_secs_f64()
            .min(reserve);
        let left = seconds(self.samples.len()) - played;
        if std::mem::take(&mut self.ran_dry) {
            self.samples.resize(count(reserve), self.last_sample);
        } else if left > reserve + MOST_SURPLUS {
            // Frames came in a rush after a stall. One skip is better than lasting delay.
            self.samples.truncate(count(reserve + played));
        } else {
            self.error += (reserve - left - self.error) * (length / SMOOTHING).min(1.0);
            self.drift = (self.drift + INTEGRAL_GAIN * self.error * length)
                .clamp(-MOST_STRETCH, MOST_STRETCH);
        }
        self.samples.extend(frame);
        self.pushed_since_pull += frame.len();
        self.last_push = now;
    }

    /// The device takes samples.
    pub fn pull(&mut self, now: Duration, out: &mut [f32]) {
        self.ran_dry |= self.samples.len() < out.len();
        for sample in out {
            let faded = Some(self.last_sample * FADE).filter(|faded| faded.abs() > f32::EPSILON);
            self.last_sample = self.samples.pop_front().or(faded).unwrap_or(0.0);
            *sample = self.last_sample;
        }
        self.pushed_since_pull = 0;
        self.last_pull = now;
    }
}

fn seconds(samples: usize) -> f64 {
    samples as f64 / f64::from(RATE)
}

fn count(seconds: f64) -> usize {
    (seconds * f64::from(RATE)) as usize
}
