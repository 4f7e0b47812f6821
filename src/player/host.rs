//! What a player needs from the computer or the page that it runs on.

use std::ops::Range;
use std::path::PathBuf;
use std::time::Duration;

use crate::chips::ay38910::Step;
use crate::clock::TStates;
use crate::machine::{Picture, Snapshot};
use crate::session::HostError;

/// The loudspeaker, the clipboard and the files. Whatever writes a file gives its path.
pub trait Host {
    /// Keeps a message where the user can read it later.
    fn log(&mut self, text: &str);

    fn has_sound(&self) -> bool;
    /// Plays `span`, in which the chip made `steps`, at `speed` times the true pitch and pace.
    fn play(&mut self, span: Range<TStates>, steps: &[Step], speed: f64) -> Result<(), HostError>;

    fn copy(&mut self, text: &str) -> Result<(), HostError>;
    fn paste(&mut self) -> Result<String, HostError>;

    fn save_state(&mut self, state: &Snapshot) -> Result<PathBuf, HostError>;
    fn load_state(&mut self) -> Result<(Snapshot, PathBuf), HostError>;
    fn next_disk(&mut self) -> Result<PathBuf, HostError>;

    fn save_screenshot(&mut self, picture: &Picture) -> Result<PathBuf, HostError>;
    fn start_gif(&mut self, first: &Picture) -> Result<(), HostError>;
    fn is_recording_gif(&self) -> bool;
    /// Adds a picture that came `after` the last, if a GIF is being recorded. An error ends it.
    fn add_to_gif(&mut self, picture: &Picture, after: Duration) -> Result<(), HostError>;
    /// Completes the GIF, if one is being recorded.
    fn finish_gif(&mut self) -> Option<Result<PathBuf, HostError>>;
}
