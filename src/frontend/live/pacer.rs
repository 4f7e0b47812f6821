//! Keeps frames in step with the wall clock.

use std::time::{Duration, Instant};

/// Lost time up to this is made up. More, as after a suspend or a stop at a prompt, is written off.
const MOST_ARREARS: Duration = Duration::from_millis(200);

/// Each frame is due a fixed time after the last was due, so oversleeping never adds up.
#[derive(Debug)]
pub struct Pacer {
    due: Instant,
}

impl Pacer {
    pub fn new(now: Instant) -> Self {
        Self { due: now }
    }

    /// How long to sleep, `now` that a frame which should last `length` is done.
    pub fn rest(&mut self, now: Instant, length: Duration) -> Duration {
        self.due += length;
        if now > self.due + MOST_ARREARS {
            self.due = now;
        }
        self.due.saturating_duration_since(now)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FRAME: Duration = Duration::from_micros(19_937);

    #[test]
    fn oversleeping_does_not_add_up() {
        let start = Instant::now();
        let (mut pacer, mut now) = (Pacer::new(start), start);
        let oversleep = Duration::from_millis(3);
        for _ in 0..30_000 {
            now += pacer.rest(now, FRAME) + oversleep;
        }
        assert_eq!(now - start, FRAME * 30_000 + oversleep);
    }

    #[test]
    fn a_short_stall_is_made_up_and_a_long_one_is_not() {
        let start = Instant::now();
        for (stall, next_rest) in [(FRAME * 5, Duration::ZERO), (FRAME * 50, FRAME)] {
            let mut pacer = Pacer::new(start);
            assert_eq!(pacer.rest(start + stall, FRAME), Duration::ZERO);
            assert_eq!(pacer.rest(start + stall, FRAME), next_rest);
        }
    }
}
