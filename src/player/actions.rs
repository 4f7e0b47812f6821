//! What the user's keys and mouse do.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::keys::Action;
use super::{Event, Host, HostKey, KeyMode, Player};
use crate::clock::TStates;
use crate::guest::charset;
use crate::guest::typing::{Chord, Pace, Stroke};
use crate::machine::{Input, JoystickPort, Key};
use crate::run::Runner;
use crate::session::{HostError, Session};

const STEP_BACK: TStates = TStates::from_secs(5);

/// What to tell the user of something that was asked for.
pub(super) type Outcome = Result<String, HostError>;

impl Player {
    /// Acts on what the user has done. It breaks if the user quits.
    pub(super) fn take_events(
        &mut self,
        events: Vec<Event>,
        runner: &mut Runner,
        host: &mut dyn Host,
    ) -> ControlFlow<()> {
        for event in events {
            let session = &mut runner.session;
            let has_mouse = self.options.has_mouse;
            let mut action = None;
            match event {
                Event::Down(HostKey::Escape, _) | Event::Tap(HostKey::Escape, ..)
                    if session.typist().waiting() > 0 =>
                {
                    session.cancel_typing();
                    self.flash("Typing stopped");
                }
                Event::Down(key, typed) => action = self.keyboard.down(key, typed),
                Event::Tap(key, typed, held) => action = self.keyboard.tap(key, typed, held),
                Event::Up(key) => self.keyboard.up(key),
                Event::FocusLost => self.keyboard.release_all(),
                Event::Paste(text) => {
                    let pasted = self.paste(session, &text);
                    self.report(pasted, host);
                }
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
                self.perform(action, runner, host)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Tells the machine of any joystick that has moved.
    pub(super) fn pass_on_joysticks(&mut self, session: &mut Session) {
        let (ports, sticks) = (
            [self.options.first_joystick, JoystickPort::Analogue2],
            self.keyboard.joysticks(),
        );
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

    fn perform(
        &mut self,
        action: Action,
        runner: &mut Runner,
        host: &mut dyn Host,
    ) -> ControlFlow<()> {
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
                self.flash(message);
            }
            Action::JoystickKeys => {
                self.keyboard.joystick_keys = self.keyboard.joystick_keys.next();
                self.flash(self.keyboard.joystick_keys.describe());
            }
            Action::Boot => press(session, [Key::CTRL, Key::BREAK]),
            Action::StopProgram => press(session, [Key::SHIFT, Key::BREAK]),
            Action::Reset => {
                session.cancel_typing();
                session.apply(Input::Reset);
            }
            Action::Gif => self.report(start_or_stop_gif(session, host), host),
            Action::SaveState => {
                self.report(host.save_state(&runner.save_state()).map(saved), host)
            }
            Action::LoadState => {
                let loaded = self.load_state(runner, host);
                self.report(loaded, host);
            }
            Action::Screenshot => {
                let picture = session.screenshot().without_border();
                self.report(host.save_screenshot(&picture).map(saved), host);
            }
            Action::NextDisk => self.report(next_disk(session, host), host),
            Action::Paste => {
                let pasted = host.paste().and_then(|text| self.paste(session, &text));
                self.report(pasted, host);
            }
            Action::Copy => self.report(copy(session, host), host),
            Action::Quit => return ControlFlow::Break(()),
        }
        ControlFlow::Continue(())
    }

    pub(super) fn report(&mut self, outcome: Outcome, host: &mut dyn Host) {
        match outcome {
            Ok(message) => self.flash(&message),
            Err(error) => self.notice(&error.to_string(), host),
        }
    }

    fn paste(&mut self, session: &mut Session, text: &str) -> Outcome {
        let strokes = Stroke::for_text(&charset::plain(text));
        let strokes = strokes.map_err(|error| format!("nothing was pasted: {error}"))?;
        // The Shift of Shift+Insert is still down, and would change what is typed.
        self.release_all_inputs(session);
        session.type_strokes(strokes, Pace::Patient);
        Ok("Pasting; Esc stops".into())
    }

    fn load_state(&mut self, runner: &mut Runner, host: &mut dyn Host) -> Outcome {
        let (snapshot, path) = host.load_state()?;
        runner.load_state(snapshot, &path);
        self.release_all_inputs(&mut runner.session);
        Ok(format!("Loaded {}", name(&path)))
    }
}

fn start_or_stop_gif(session: &Session, host: &mut dyn Host) -> Outcome {
    if let Some(finished) = host.finish_gif() {
        return finished.map(saved);
    }
    host.start_gif(&session.screenshot())?;
    Ok("Recording; the same key stops".into())
}

fn next_disk(session: &mut Session, host: &mut dyn Host) -> Outcome {
    let path = host.next_disk()?;
    session.insert(0, &path)?;
    Ok(format!("Drive 0: {}", name(&path)))
}

fn copy(session: &mut Session, host: &mut dyn Host) -> Outcome {
    host.copy(&format!("{}\n", session.screen().to_string().trim_end()))?;
    Ok("Copied the screen's text".into())
}

fn saved(path: PathBuf) -> String {
    format!("Saved {}", name(&path))
}

fn name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into()
}
