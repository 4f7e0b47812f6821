//! Reading and writing that a signal can end, however long the other end of a pipe keeps us waiting.

use std::io::{self, Read, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

/// The number of the signal that has asked the process to end, or 0. Only the command line sets it.
pub static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

pub fn signal_received() -> Option<u8> {
    Some(SIGNAL.load(Ordering::Relaxed) as u8).filter(|&number| number != 0)
}

/// A file or a standard stream. Once a signal has come it fails as a broken pipe, rather than wait.
pub struct Interruptible<F>(F);

impl<F> Interruptible<F> {
    pub fn new(file: F) -> Self {
        Self(file)
    }
}

#[cfg(unix)]
mod unix {
    use std::os::fd::AsFd;

    use rustix::event::{PollFd, PollFlags, Timespec, poll};

    use super::*;

    /// A reader that is only slow has this long to take what a signalled run has left to say.
    const GRACE: Timespec = Timespec {
        tv_sec: 0,
        tv_nsec: 200_000_000,
    };
    /// A pipe that is ready takes this much without waiting, on every system.
    const PIPE_BUF: usize = if cfg!(target_os = "linux") { 4096 } else { 512 };

    fn wait(file: impl AsFd, event: PollFlags) -> io::Result<()> {
        loop {
            let is_signalled = signal_received().is_some();
            match poll(&mut [PollFd::new(&file, event)], Some(&GRACE)) {
                Ok(0) if is_signalled => return Err(io::ErrorKind::BrokenPipe.into()),
                Ok(0) | Err(rustix::io::Errno::INTR) => {}
                // The transfer itself will report any fault.
                _ => return Ok(()),
            }
        }
    }

    impl<F: AsFd> Read for Interruptible<F> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            wait(&self.0, PollFlags::IN)?;
            Ok(rustix::io::read(&self.0, buffer)?)
        }
    }

    impl<F: AsFd> Write for Interruptible<F> {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            wait(&self.0, PollFlags::OUT)?;
            Ok(rustix::io::write(
                &self.0,
                &bytes[..bytes.len().min(PIPE_BUF)],
            )?)
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
}

#[cfg(not(unix))]
impl<F: Read> Read for Interruptible<F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

#[cfg(not(unix))]
impl<F: Write> Write for Interruptible<F> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
