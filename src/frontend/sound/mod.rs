//! Plays the machine's sound. The wall clock paces the emulation, never the sound device, so a
//! device that is missing or dies costs only the sound.

mod device;
mod queue;

use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use self::queue::{Queue, RATE};
use crate::chips::ay38910::Step;
use crate::clock::TStates;
use crate::session::Resampler;

/// A device that leaves this much sound untouched has gone. One waking from standby can take two
/// seconds to start.
const WRITE_TIMEOUT: Duration = Duration::from_secs(3);

/// Why there is no sound.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Silence {
    #[error("there is no sound device; carrying on without sound")]
    NoDevice,
    #[error("the sound device has stopped; carrying on without sound")]
    Stopped,
}

/// The way to the host's loudspeaker.
pub struct Sound {
    queue: Arc<Mutex<Queue>>,
    resampler: Resampler,
    samples: Vec<f32>,
    opened: Instant,
}

impl Sound {
    /// Starts the default device.
    pub fn open() -> Result<Self, Silence> {
        let queue = Arc::new(Mutex::new(Queue::default()));
        let (shared, opened) = (Arc::clone(&queue), Instant::now());
        device::start(move |out| lock(&shared).pull(opened.elapsed(), out))
            .ok_or(Silence::NoDevice)?;
        Ok(Self {
            queue,
            resampler: Resampler::new(RATE),
            samples: Vec::new(),
            opened,
        })
    }

    /// Plays `span`, in which the chip made `steps`, at `speed` times the true pitch and pace.
    pub fn play(
        &mut self,
        span: Range<TStates>,
        steps: &[Step],
        speed: f64,
    ) -> Result<(), Silence> {
        self.samples.clear();
        self.resampler
            .set_stretch(lock(&self.queue).stretch() / speed);
        self.resampler.render(span, steps, &mut self.samples);
        let mut queue = lock(&self.queue);
        queue.push(self.opened.elapsed(), &self.samples);
        if queue.untouched() > WRITE_TIMEOUT {
            Err(Silence::Stopped)
        } else {
            Ok(())
        }
    }
}

fn lock(queue: &Mutex<Queue>) -> MutexGuard<'_, Queue> {
    queue.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests;
