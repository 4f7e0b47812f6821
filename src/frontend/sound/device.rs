//! The only place that knows the sound library.

use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use maudio::MaResult;
use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::Device;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

/// The device holds about three periods.
const PERIOD_MILLIS: u32 = 8;
const TIME_TO_OPEN: Duration = Duration::from_secs(3);

/// Without the library's null device, which would hide that there is no sound.
const BACKENDS: [Backend; 8] = [
    Backend::Wasapi,
    Backend::DSound,
    Backend::CoreAudio,
    Backend::Sndio,
    Backend::Audio4,
    Backend::Oss,
    Backend::PulseAudio,
    Backend::Alsa,
];

/// Starts the default device, which calls `fill` for mono samples until the program ends.
///
/// It lives on a thread of its own and is never closed, because the library hangs in opening or
/// closing a device whose server has stopped answering.
pub fn start(fill: impl FnMut(&mut [f32]) + Send + 'static) -> Option<()> {
    let (report, outcome) = mpsc::channel();
    let owner = move || {
        if let Ok(_device) = open(fill) {
            let _ = report.send(());
            loop {
                thread::park();
            }
        }
    };
    without_standard_error(|| {
        thread::Builder::new()
            .name("sound".into())
            .spawn(owner)
            .ok()?;
        outcome.recv_timeout(TIME_TO_OPEN).ok()
    })
}

fn open(mut fill: impl FnMut(&mut [f32]) + Send + 'static) -> MaResult<Device<f32>> {
    let context = ContextBuilder::new().preferred_backends(BACKENDS).build()?;
    let mut device = DeviceBuilder::playback()
        .f32()
        .context(&context)
        .playback_channels(1)
        .sample_rate(SampleRate::Sr48000)
        .period_size_millis(PERIOD_MILLIS)
        .with_callback(move |_, out| fill(out))?;
    device.device_start()?;
    Ok(device)
}

/// ALSA prints dozens of lines as it looks for a card that is not there.
#[cfg(unix)]
fn without_standard_error<T>(work: impl FnOnce() -> T) -> T {
    use std::os::fd::AsFd;

    let hidden = || {
        let real = std::io::stderr().as_fd().try_clone_to_owned().ok()?;
        let nowhere = std::fs::File::options()
            .write(true)
            .open("/dev/null")
            .ok()?;
        rustix::stdio::dup2_stderr(nowhere).ok().map(|()| real)
    };
    let real = hidden();
    let result = work();
    if let Some(real) = real {
        let _ = rustix::stdio::dup2_stderr(real);
    }
    result
}

#[cfg(not(unix))]
fn without_standard_error<T>(work: impl FnOnce() -> T) -> T {
    work()
}
