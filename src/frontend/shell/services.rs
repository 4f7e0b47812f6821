//! The computer's screen, sound and files, as a player's host.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::files::UserFiles;
use super::gif::Gif;
use super::messages::Messages;
use crate::chips::ay38910::Step;
use crate::clock::TStates;
use crate::frontend::screen::Screen;
use crate::frontend::sound::Sound;
use crate::host::screenshot;
use crate::machine::Picture;
use crate::player::{Dialog, Files, Host};
use crate::session::HostError;

pub struct Services {
    // Dropped in this order, so that the terminal is itself again before the messages are printed.
    pub screen: Box<dyn Screen>,
    pub messages: Messages,
    pub sound: Option<Sound>,
    pub files: UserFiles,
    pub gif: Option<Gif>,
}

impl Host for Services {
    fn files(&mut self) -> &mut dyn Files {
        &mut self.files
    }

    fn log(&mut self, text: &str) {
        self.messages.notice(text);
    }

    fn has_sound(&self) -> bool {
        self.sound.is_some()
    }

    fn play(&mut self, span: Range<TStates>, steps: &[Step], speed: f64) -> Result<(), HostError> {
        let played = self
            .sound
            .as_mut()
            .map_or(Ok(()), |sound| sound.play(span, steps, speed));
        Ok(played.inspect_err(|_| self.sound = None)?)
    }

    fn copy(&mut self, text: &str) -> Result<(), HostError> {
        self.screen.copy(text).map_err(with_causes)
    }

    fn paste(&mut self) -> Result<String, HostError> {
        self.screen.paste().map_err(with_causes)
    }

    fn toggle_full_screen(&mut self) -> Result<bool, HostError> {
        self.screen.toggle_full_screen().map_err(with_causes)
    }

    fn choose_file(&mut self, title: &str, folder: &Path) -> Dialog {
        self.screen.choose_file(title, folder)
    }

    fn save_screenshot(&mut self, picture: &Picture) -> Result<PathBuf, HostError> {
        let path = self.files.captures().new_capture("png")?;
        screenshot::save(picture, &path)?;
        Ok(path)
    }

    fn start_gif(&mut self, first: &Picture) -> Result<(), HostError> {
        let gif = Gif::start(&self.files.captures().new_capture("gif")?, first);
        self.gif = Some(gif.map_err(with_causes)?);
        Ok(())
    }

    fn is_recording_gif(&self) -> bool {
        self.gif.is_some()
    }

    fn add_to_gif(&mut self, picture: &Picture, after: Duration) -> Result<(), HostError> {
        let added = self
            .gif
            .as_mut()
            .map_or(Ok(()), |gif| gif.add(picture, after));
        added
            .inspect_err(|_| drop(self.finish_gif()))
            .map_err(with_causes)
    }

    fn finish_gif(&mut self) -> Option<Result<PathBuf, HostError>> {
        Some(self.gif.take()?.finish().map_err(with_causes))
    }
}

/// Boxed as it is, the error would show only its outermost message.
fn with_causes(error: anyhow::Error) -> HostError {
    format!("{error:#}").into()
}
