//! What the user's keys and mouse do.

use std::ops::ControlFlow;
use std::path::Path;

use anyhow::Context;

use super::Live;
use super::gif::Gif;
use crate::clock::TStates;
use crate::frontend::keys::Action;
use crate::frontend::screen::{Event, HostKey, KeyMode};
use crate::guest::charset;
use crate::guest::typing::{Chord, Pace, Stroke};
use crate::host::{UserDevice, screenshot, state};
use crate::machine::{Input, JoystickPort, Key};
use crate::run::Runner;
use crate::session::Session;

const STEP_BACK: TStates = TStates::from_secs(5);

impl Live {
    /// Acts on all that the user has done since the last turn.
    pub(super) fn take_events(&mut self, runner: &mut Runner) -> ControlFlow<()> {
        self.keyboard.next_turn();
        for event in self.screen.events(self.keyboard.mode) {
            let session = &mut runner.session;
            let has_mouse = self.user_device == Some(UserDevice::Mouse);
            let mut action = None;
            match event {
                Event::Down(HostKey::Escape, _) | Event::Tap(HostKey::Escape, ..)
                    if session.typist().waiting() > 0 =>
                {
                    session.cancel_typing();
                    self.voice.flash("Typing stopped");
                }
                Event::Down(key, typed) => action = self.keyboard.down(key, typed),
                Event::Tap(key, typed, held) => action = self.keyboard.tap(key, typed, held),
                Event::Up(key) => self.keyboard.up(key),
                Event::FocusLost => self.keyboard.release_all(),
                Event::Paste(text) => self.report(paste(session, &text)),
                Event::MouseMoved { right, down } if has_mouse => {
                    self.mouse.move_by(session, right, down)
                }
                Event::MouseButtons(buttons) if has_mouse => {
                    session.apply(Input::MouseButtons(buttons))
                }
                Event::MouseMoved { .. } | Event::MouseButtons(_) => {}
                Event::Close => return ControlFlow::Break(()),
            }
            if let Some(action) = action {
                self.perform(action, runner)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Tells the machine of any joystick that has moved.
    pub(super) fn pass_on_joysticks(&mut self, session: &mut Session) {
        let first = match self.user_device {
            Some(UserDevice::Joystick) => JoystickPort::User,
            _ => JoystickPort::Analogue1,
        };
        let (ports, sticks) = ([first, JoystickPort::Analogue2], self.keyboard.joysticks());
        for ((port, stick), told) in ports.into_iter().zip(sticks).zip(&mut self.joysticks) {
            if std::mem::replace(told, stick) != stick {
                session.apply(Input::Joystick(port, stick));
            }
        }
    }

    /// After a jump in time the machine holds whatever was held then, and nobody would let go.
    pub(super) fn release_all_inputs(&mut self, session: &mut Session) {
        self.keyboard.forget_machine();
        for input in session.machine().releases() {
            session.apply(input);
        }
        self.joysticks = Default::default();
    }

    pub(super) fn finish_gif(&mut self) {
        if let Some(gif) = self.gif.take() {
            self.report(gif.finish().map(|path| saved(&path)));
        }
    }

    fn perform(&mut self, action: Action, runner: &mut Runner) -> ControlFlow<()> {
        let session = &mut runner.session;
        let toggle = |flag: &mut bool| *flag = !*flag;
        let press = |session: &mut Session, keys: [Key; 2]| {
            session.type_strokes([Chord(keys.into()).into()], Pace::Steady)
        };
        match action {
            Action::Pause => toggle(&mut self.keyboard.paused),
            Action::FullSpeed => toggle(&mut self.full_speed),
            Action::Mute => toggle(&mut self.muted),
            Action::StepBack => {
                self.rewind(runner, STEP_BACK);
                self.release_all_inputs(&mut runner.session);
            }
            Action::KeyMode => {
                self.keyboard.release_all();
                let (mode, message) = match self.keyboard.mode {
                    KeyMode::Character => (KeyMode::Position, "Keys by position"),
                    KeyMode::Position => (KeyMode::Character, "Keys by character"),
                };
                self.keyboard.mode = mode;
                self.voice.flash(message);
            }
            Action::JoystickKeys => {
                self.keyboard.joystick_keys = self.keyboard.joystick_keys.next();
                self.voice.flash(self.keyboard.joystick_keys.describe());
            }
            Action::Boot => press(session, [Key::CTRL, Key::BREAK]),
            Action::StopProgram => press(session, [Key::SHIFT, Key::BREAK]),
            Action::Reset => {
                session.cancel_typing();
                session.apply(Input::Reset);
            }
            Action::Gif if self.gif.is_some() => self.finish_gif(),
            Action::Gif => self.attempt(Self::start_gif, runner),
            Action::SaveState => self.attempt(Self::save_state, runner),
            Action::LoadState => self.attempt(Self::load_state, runner),
            Action::Screenshot => self.attempt(Self::screenshot, runner),
            Action::NextDisk => self.attempt(Self::next_disk, runner),
            Action::Paste => self.attempt(
                |live, runner| paste(&mut runner.session, &live.screen.paste()?),
                runner,
            ),
            Action::Copy => self.attempt(Self::copy, runner),
            Action::Quit => return ControlFlow::Break(()),
        }
        ControlFlow::Continue(())
    }

    fn attempt(
        &mut self,
        work: fn(&mut Self, &mut Runner) -> anyhow::Result<String>,
        runner: &mut Runner,
    ) {
        let outcome = work(self, runner);
        self.report(outcome);
    }

    fn report(&mut self, outcome: anyhow::Result<String>) {
        match outcome {
            Ok(message) => self.voice.flash(message),
            Err(error) => self.voice.notice(&format!("{error:#}")),
        }
    }

    fn start_gif(&mut self, runner: &mut Runner) -> anyhow::Result<String> {
        self.gif = Some(Gif::start(
            &self.places.new_capture("gif")?,
            &runner.session.screenshot(),
        )?);
        Ok("Recording; the same key stops".into())
    }

    fn save_state(&mut self, runner: &mut Runner) -> anyhow::Result<String> {
        self.places.make_folder()?;
        state::save(&runner.save_state(), &self.places.state())?;
        Ok(saved(&self.places.state()))
    }

    fn load_state(&mut self, runner: &mut Runner) -> anyhow::Result<String> {
        runner.load_state(state::load(&self.places.state())?, &self.places.state());
        self.release_all_inputs(&mut runner.session);
        Ok(format!("Loaded {}", name(&self.places.state())))
    }

    fn screenshot(&mut self, runner: &mut Runner) -> anyhow::Result<String> {
        let path = self.places.new_capture("png")?;
        screenshot::save(&runner.session.screenshot().without_border(), &path)?;
        Ok(saved(&path))
    }

    fn next_disk(&mut self, runner: &mut Runner) -> anyhow::Result<String> {
        let path = self.places.next_disk()?;
        runner
            .session
            .insert(0, &path)
            .map_err(anyhow::Error::from_boxed)?;
        Ok(format!("Drive 0: {}", name(&path)))
    }

    fn copy(&mut self, runner: &mut Runner) -> anyhow::Result<String> {
        self.screen.copy(&format!(
            "{}\n",
            runner.session.screen().to_string().trim_end()
        ))?;
        Ok("Copied the screen's text".into())
    }
}

fn paste(session: &mut Session, text: &str) -> anyhow::Result<String> {
    let strokes = Stroke::for_text(&charset::plain(text)).context("nothing was pasted")?;
    session.type_strokes(strokes, Pace::Patient);
    Ok("Pasting; Esc stops".into())
}

fn saved(path: &Path) -> String {
    format!("Saved {}", name(path))
}

fn name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into()
}
