//! A [`Player`] on a real computer: in a window or the terminal, with the wall clock and the files.
//!
//! The [`Shell`] does not run the machine. Whoever does, be it the command line, a script or the
//! debugger, hands it each finished frame, and it returns when the next is due.

mod gif;
mod messages;
mod options;
mod paths;
mod recording;
mod services;

use std::ops::ControlFlow;
use std::time::Instant;

use anyhow::{Context, bail};

use self::messages::Messages;
pub use self::options::ShellOptions;
use self::paths::CapturePaths;
use self::recording::Recording;
use self::services::Services;
use super::screen::Screen;
use super::signals;
use super::sound::Sound;
use super::terminal::Terminal;
use super::window::Window;
use crate::host::UserDevice;
use crate::machine::JoystickPort;
use crate::player::{self, Event, Host, Next, Player, Speed, Tick};
use crate::run::Runner;
use crate::script::words::quote_path;
use crate::script::{Driver, Interpreter};
use crate::session::Session;

pub struct Shell {
    player: Player,
    host: Services,
    /// The player's time counts from here.
    opened: Instant,
    recording: Option<Recording>,
}

impl Shell {
    /// Opens a window, or takes the terminal if asked to or if there is no display.
    pub fn open(options: &ShellOptions, interpreter: &mut Interpreter) -> anyhow::Result<Self> {
        let title = CapturePaths::new(options, &interpreter.options).title();
        Self::on(open_screen(options, &title)?, options, interpreter)
    }

    /// Opens a window if there is a display, and leaves the terminal alone.
    pub fn open_window(
        options: &ShellOptions,
        interpreter: &mut Interpreter,
    ) -> anyhow::Result<Option<Self>> {
        let title = CapturePaths::new(options, &interpreter.options).title();
        let window = Window::open(&title, options.scale.into()).ok();
        window
            .map(|window| Self::on(Box::new(window), options, interpreter))
            .transpose()
    }

    /// Gives up the rewind key, which would forget the future that the debugger can replay.
    pub fn leave_history_to_debugger(&mut self) {
        self.player.options.can_rewind = false;
    }

    fn on(
        screen: Box<dyn Screen>,
        options: &ShellOptions,
        interpreter: &mut Interpreter,
    ) -> anyhow::Result<Self> {
        let (machine, runner) = (&interpreter.options, &mut interpreter.runner);
        let in_terminal = screen.is_terminal();
        let player_options = player::Options {
            speed: options.speed.unwrap_or(Speed::Times(1.0)),
            fast_load: !options.no_fast_load,
            keys: options.keys,
            joystick_keys: options.joystick,
            first_joystick: match machine.user {
                Some(UserDevice::Joystick) => JoystickPort::User,
                _ => JoystickPort::Analogue1,
            },
            has_mouse: machine.user == Some(UserDevice::Mouse),
            wants_text: in_terminal,
            can_rewind: true,
        };
        let mut player = Player::new(player_options, runner);
        let recording = options
            .record
            .as_ref()
            .map(|path| Recording::start(path, machine, &mut runner.session))
            .transpose()?;
        let mut host = Services {
            screen,
            messages: Messages::new(in_terminal),
            sound: None,
            paths: CapturePaths::new(options, machine),
            gif: None,
        };
        match (!options.no_sound).then(Sound::open).transpose() {
            Ok(sound) => host.sound = sound,
            Err(silence) => player.notice(&silence.to_string(), &mut host),
        }
        if !in_terminal {
            player.flash("F12 shows the menu");
        }
        Ok(Self {
            player,
            host,
            opened: Instant::now(),
            recording,
        })
    }

    /// One turn, a frame long, while the machine stands still. It breaks if the user quits or a signal comes.
    pub fn idle(&mut self, runner: &mut Runner) -> ControlFlow<()> {
        let (events, now) = (self.events(), self.opened.elapsed());
        let tick = self.player.idle(now, events, runner, &mut self.host);
        self.obey(tick).map_continue(drop)
    }

    /// Completes the recordings. Close the session first, so that its disks are as they will stay.
    pub fn close(mut self, session: &Session) -> anyhow::Result<()> {
        if let Some(Err(error)) = self.host.finish_gif() {
            self.host.log(&error.to_string());
        }
        Ok(self
            .recording
            .take()
            .map_or(Ok(()), |recording| recording.finish(session))?)
    }

    fn events(&mut self) -> Vec<Event> {
        self.host.screen.events(self.player.key_mode())
    }

    /// Shows what there is to show, and waits for as long as the player asks.
    fn obey(&mut self, Tick { view, next }: Tick) -> ControlFlow<(), Next> {
        if let Some(view) = view {
            self.host.screen.show(view);
        }
        if let Next::WaitUntil(due) = next {
            std::thread::sleep(due.saturating_sub(self.opened.elapsed()));
        }
        match next == Next::Quit || self.is_interrupted() {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(next),
        }
    }
}

impl Driver for Shell {
    fn frame(&mut self, runner: &mut Runner) -> ControlFlow<()> {
        if let Some(recording) = &mut self.recording {
            recording.follow(&runner.session);
        }
        let mut events = Vec::new();
        loop {
            let tick = self
                .player
                .tick(self.opened.elapsed(), events, runner, &mut self.host);
            if self.obey(tick)? == Next::Run {
                return ControlFlow::Continue(());
            }
            events = self.events();
        }
    }

    fn is_interrupted(&mut self) -> bool {
        signals::received().is_some()
    }

    fn is_attended(&self) -> bool {
        true
    }

    fn print(&mut self, text: &str) {
        self.host.messages.print(text);
    }

    fn notice(&mut self, text: &str) {
        self.player.notice(text, &mut self.host);
    }
}

fn open_screen(options: &ShellOptions, title: &str) -> anyhow::Result<Box<dyn Screen>> {
    if !options.terminal
        && let Ok(window) = Window::open(title, options.scale.into())
    {
        return Ok(Box::new(window));
    }
    if !Terminal::is_present() {
        let missing = if options.terminal {
            "there is no terminal"
        } else {
            "there is neither a display nor a terminal"
        };
        let given = std::env::args_os()
            .skip(1)
            .map(|word| quote_path(&word.to_string_lossy()));
        let given: String = given
            .filter(|word| word != "--terminal")
            .map(|word| word + " ")
            .collect();
        bail!("{missing}; try: einstein --headless {given}-e 'wait 8s' -e screen");
    }
    Ok(Box::new(
        Terminal::open().context("cannot take over the terminal")?,
    ))
}
