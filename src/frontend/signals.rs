//! Turning Ctrl-C and its like into a request to stop, so that the disks are saved first.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::signal;

use crate::run::Status;

static RECEIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

#[cfg(unix)]
const ENDING: [i32; 3] = [signal::SIGINT, signal::SIGTERM, signal::SIGHUP];
#[cfg(not(unix))]
const ENDING: [i32; 2] = [signal::SIGINT, signal::SIGTERM];

/// From now on these signals only make [`received`] say so.
pub fn catch() {
    for signal in ENDING {
        // It fails only for signals that cannot be caught.
        let _ = signal_hook::flag::register_usize(signal, RECEIVED.clone(), signal as usize);
    }
}

/// Whether the last signal was Ctrl-C. If so it is forgotten, as the caller has dealt with it.
pub fn take_interrupt() -> bool {
    let interrupt = signal::SIGINT as usize;
    RECEIVED
        .compare_exchange(interrupt, 0, Ordering::Relaxed, Ordering::Relaxed)
        .is_ok()
}

/// The number of the last signal.
pub fn received() -> Option<u8> {
    Some(RECEIVED.load(Ordering::Relaxed) as u8).filter(|&number| number != 0)
}

/// The status of a run that a signal has ended, if one has.
pub fn status() -> Option<Status> {
    received().map(Status::Signal)
}
