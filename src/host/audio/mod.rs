//! Turns the sound chip's steps into samples, and records them.

mod resampler;
mod wav;

pub use self::resampler::Resampler;
pub use self::wav::WavWriter;

#[cfg(test)]
mod tests;
