//! Emulated time: the one clock that the CPU and every chip share.

use std::fmt;
use std::ops::{Add, AddAssign, Mul, Sub};
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// A count of CPU clock cycles: a moment since power-on, or the length of a stretch of time.
///
/// Arithmetic saturates, so [`TStates::NEVER`] stays never and no saved state can overflow it.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(transparent)]
pub struct TStates(pub u64);

const NANOS_EACH: u64 = 1_000_000_000 / TStates::PER_SECOND;

impl TStates {
    /// The CPU's clock rate.
    pub const PER_SECOND: u64 = 4_000_000;
    /// Power-on, or no time at all.
    pub const ZERO: Self = Self(0);
    /// Later than anything that will happen.
    pub const NEVER: Self = Self(u64::MAX);

    /// That many microseconds.
    pub const fn from_micros(micros: u64) -> Self {
        Self(micros.saturating_mul(Self::PER_SECOND / 1_000_000))
    }

    /// That many milliseconds.
    pub const fn from_millis(millis: u64) -> Self {
        Self(millis.saturating_mul(Self::PER_SECOND / 1_000))
    }

    /// That many seconds.
    pub const fn from_secs(seconds: u64) -> Self {
        Self(seconds.saturating_mul(Self::PER_SECOND))
    }

    /// The nearest count to that many seconds; negative times are zero.
    pub fn from_secs_f64(seconds: f64) -> Self {
        Self((seconds * Self::PER_SECOND as f64).round() as u64)
    }

    /// This count in seconds.
    pub fn as_secs_f64(self) -> f64 {
        self.0 as f64 / Self::PER_SECOND as f64
    }
}

impl Add for TStates {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl AddAssign for TStates {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for TStates {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Mul<u64> for TStates {
    type Output = Self;

    #[inline]
    fn mul(self, times: u64) -> Self {
        Self(self.0.saturating_mul(times))
    }
}

impl From<Duration> for TStates {
    fn from(duration: Duration) -> Self {
        Self(u64::try_from(duration.as_nanos() / u128::from(NANOS_EACH)).unwrap_or(u64::MAX))
    }
}

impl From<TStates> for Duration {
    fn from(time: TStates) -> Self {
        Duration::from_secs(time.0 / TStates::PER_SECOND)
            + Duration::from_nanos(time.0 % TStates::PER_SECOND * NANOS_EACH)
    }
}

/// Seconds to the millisecond, as commands spell them: `24.75s`.
impl fmt::Display for TStates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}s", (self.as_secs_f64() * 1000.0).round() / 1000.0)
    }
}
