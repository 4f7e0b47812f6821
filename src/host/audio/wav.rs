//! Records the sound as a WAV file: mono, 16 bits, 48 kHz.

use std::fs::File;
use std::io::{self, BufWriter};
use std::ops::Range;
use std::path::Path;

use super::Resampler;
use crate::chips::ay38910::Step;
use crate::clock::TStates;

const RATE: u32 = 48_000;
/// The format counts bytes in 32 bits, which is a little over twelve hours.
const MOST_SAMPLES: usize = 12 * 60 * 60 * RATE as usize;

/// A recording in progress. It follows emulated time, at whatever speed the machine runs.
pub struct WavWriter {
    file: hound::WavWriter<BufWriter<File>>,
    resampler: Resampler,
}

impl WavWriter {
    /// Starts a recording, replacing any file of that name.
    pub fn create(path: &Path) -> io::Result<Self> {
        let format = hound::WavSpec {
            channels: 1,
            sample_rate: RATE,
            bits_per_sample: i16::BITS as u16,
            sample_format: hound::SampleFormat::Int,
        };
        Ok(Self {
            file: hound::WavWriter::create(path, format).map_err(io_error)?,
            resampler: Resampler::new(RATE),
        })
    }

    /// Appends `span`, in which the chip made `steps`.
    pub fn append(&mut self, span: Range<TStates>, steps: &[Step]) -> io::Result<()> {
        let mut samples = Vec::new();
        self.resampler.render(span, steps, &mut samples);
        if self.file.len() as usize + samples.len() > MOST_SAMPLES {
            let reason = "a WAV file holds at most twelve hours";
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, reason));
        }
        samples
            .iter()
            .map(|sample| (sample * f32::from(i16::MAX)).round() as i16)
            .try_for_each(|sample| self.file.write_sample(sample))
            .map_err(io_error)
    }

    /// Makes the file complete and playable as it stands.
    pub fn flush(&mut self) -> io::Result<()> {
        self.file.flush().map_err(io_error)
    }
}

fn io_error(error: hound::Error) -> io::Error {
    match error {
        hound::Error::IoError(error) => error,
        other => io::Error::other(other),
    }
}
