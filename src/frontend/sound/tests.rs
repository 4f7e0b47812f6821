use std::time::Duration;

use super::queue::{Queue, RATE};

const FRAME: f64 = 1.0 / 50.159;

/// The emulation and a device on a simulated clock. Each sample is the number of its frame.
#[derive(Default)]
struct Bench {
    queue: Queue,
    frames: u32,
    fraction: f64,
    next_pull: f64,
    last_heard: f32,
    /// When the device got something other than the same frame or the next.
    glitches: Vec<f64>,
    /// For each pull: when it was, and how long ago its last sample's frame was due.
    delays: Vec<(f64, f64)>,
}

impl Bench {
    fn run(&mut self, until: f64, device_clock: f64, period: usize, late: impl Fn(u32) -> f64) {
        let mut taken = vec![0.0; period];
        while self.next_pull < until {
            let next_push = f64::from(self.frames) * FRAME + late(self.frames);
            if next_push <= self.next_pull {
                let length = self.fraction + FRAME * f64::from(RATE) * self.queue.stretch();
                self.fraction = length.fract();
                self.frames += 1;
                let frame = vec![self.frames as f32; length as usize];
                self.queue.push(Duration::from_secs_f64(next_push), &frame);
                continue;
            }
            let now = self.next_pull;
            self.queue.pull(Duration::from_secs_f64(now), &mut taken);
            let heard = taken[period - 1];
            let frames_in_period = (period as f64 / f64::from(RATE) / FRAME).ceil() as f32;
            if heard.fract() != 0.0
                || !(0.0..=frames_in_period).contains(&(heard - self.last_heard))
            {
                self.glitches.push(now);
            }
            self.delays
                .push((now, now - f64::from(heard - 1.0) * FRAME));
            self.last_heard = heard;
            self.next_pull += period as f64 / (f64::from(RATE) * device_clock);
        }
    }

    fn longest_delay_after(&self, start: f64) -> f64 {
        let later = self.delays.iter().filter(|(at, _)| *at > start);
        later.fold(0.0, |longest, (_, delay)| delay.max(longest))
    }

    fn glitches_after(&self, start: f64) -> usize {
        self.glitches.iter().filter(|&&at| at > start).count()
    }
}

/// Up to 5 ms, in no simple order.
fn jitter(frame: u32) -> f64 {
    0.001 + f64::from(frame.wrapping_mul(2_654_435_761) >> 24) / 64_000.0
}

#[test]
fn ten_minutes_on_a_clock_half_a_percent_off_neither_run_dry_nor_drift() {
    for device_clock in [0.995, 1.005] {
        let mut bench = Bench::default();
        bench.run(600.0, device_clock, 384, jitter);
        assert_eq!(bench.glitches_after(0.1), 0);
        assert!(
            bench.longest_delay_after(0.1) < 0.065,
            "{}",
            bench.longest_delay_after(0.1)
        );
        assert!((bench.queue.stretch() - device_clock).abs() < 0.0005);
    }
}

#[test]
fn a_stall_leaves_no_lasting_delay() {
    let mut bench = Bench::default();
    let stalled = |frame| (5.1 - f64::from(frame) * FRAME).rem_euclid(1000.0);
    bench.run(20.0, 1.0, 384, |frame| {
        if stalled(frame) < 0.1 {
            stalled(frame)
        } else {
            0.001
        }
    });
    assert!(bench.glitches_after(5.0) > 0);
    assert_eq!(bench.glitches_after(5.3), 0);
    assert!(bench.longest_delay_after(10.0) < 0.060);
}

#[test]
fn a_device_that_takes_large_gulps_gets_a_larger_reserve() {
    let mut bench = Bench::default();
    bench.run(30.0, 1.0, 2048, jitter);
    assert_eq!(bench.glitches_after(10.0), 0);
}

#[test]
fn a_device_that_stops_is_noticed() {
    let mut queue = Queue::default();
    for frame in 0..100 {
        queue.push(Duration::from_millis(20 * frame), &[0.5; 960]);
    }
    assert_eq!(queue.untouched(), Duration::from_secs(2));
    queue.pull(Duration::from_secs(2), &mut [0.0; 384]);
    assert_eq!(queue.untouched(), Duration::ZERO);
}
