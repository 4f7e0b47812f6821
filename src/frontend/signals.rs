//! Turning Ctrl-C and its like into a request to stop, so that the disks are saved first.

use std::sync::atomic::Ordering;

use signal_hook::consts::signal;

use crate::host::pipes::SIGNAL;
pub use crate::host::pipes::signal_received as received;
use crate::run::Status;

#[cfg(unix)]
const ENDING: [i32; 3] = [signal::SIGINT, signal::SIGTERM, signal::SIGHUP];
#[cfg(not(unix))]
const ENDING: [i32; 2] = [signal::SIGINT, signal::SIGTERM];

/// From now on these signals only make [`received`] say so.
pub fn catch() {
    for signal in ENDING
        .into_iter()
        .filter(|&signal| !is_ignored_hang_up(signal))
    {
        // It fails only for signals that cannot be caught.
        let _ = signal_hook::flag::register_usize(signal, SIGNAL.clone(), signal as usize);
    }
}

/// Whether the last signal was Ctrl-C. If so it is forgotten, as the caller has dealt with it.
pub fn take_interrupt() -> bool {
    let interrupt = signal::SIGINT as usize;
    SIGNAL
        .compare_exchange(interrupt, 0, Ordering::Relaxed, Ordering::Relaxed)
        .is_ok()
}

/// The status of a run that a signal has ended, if one has.
pub fn status() -> Option<Status> {
    received().map(Status::Signal)
}

/// `nohup` has SIGHUP ignored, and catching it would undo that.
#[cfg(unix)]
#[allow(unsafe_code, reason = "only sigaction can ask how a signal is handled")]
fn is_ignored_hang_up(number: i32) -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and with a null new action nothing is changed.
    number == signal::SIGHUP
        && unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(number, std::ptr::null(), &mut action) == 0
                && action.sa_sigaction == libc::SIG_IGN
        }
}

#[cfg(not(unix))]
fn is_ignored_hang_up(_: i32) -> bool {
    false
}
