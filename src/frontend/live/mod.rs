//! The machine, live: shown, heard and played at its true speed.
//!
//! [`Live`] does not run the machine. Whoever does, be it the command line, a script or the
//! debugger, hands it each finished frame, and it returns when the next is due.

mod actions;
mod activity;
mod gif;
mod mouse;
mod options;
mod pacer;
mod places;
mod recording;
mod voice;

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::{Context, bail};

use self::activity::Activity;
use self::gif::Gif;
use self::mouse::Mouse;
pub use self::options::LiveOptions;
use self::options::Speed;
use self::pacer::Pacer;
use self::places::Places;
use self::recording::Recording;
use self::voice::Voice;
use super::keys::{Keyboard, hot_keys};
use super::screen::{Screen, Status, View};
use super::signals;
use super::sound::Sound;
use super::terminal::Terminal;
use super::window::Window;
use crate::clock::TStates;
use crate::host::UserDevice;
use crate::machine::{Input, Joystick, Picture, Raster};
use crate::run::Runner;
use crate::script::words::quote_path;
use crate::script::{Driver, Interpreter};
use crate::session::Session;

/// A turn shows a picture and takes the user's input. Above true speed they come this far apart.
const FAST_TURN: Duration = Duration::from_millis(30);
/// Frames undone in each turn of a rewind.
const REWIND_SPEED: u64 = 3;
/// A stopped machine changes only if a debugger edits it, so it is seldom drawn.
const STILL_REFRESH: Duration = Duration::from_millis(250);

/// A window or the terminal, with the sound, the keys and the clock.
pub struct Live {
    // Dropped in this order, so that the terminal is itself again before the voice prints.
    screen: Box<dyn Screen>,
    voice: Voice,
    sound: Option<Sound>,
    keyboard: Keyboard,
    /// What the machine has been told.
    joysticks: [Joystick; 2],
    mouse: Mouse,
    user_device: Option<UserDevice>,
    activity: Activity,
    pacer: Pacer,
    last_turn: Instant,
    speed: Speed,
    fast_load: bool,
    full_speed: bool,
    muted: bool,
    /// The picture of the machine as it stands, with its emulated time and when it was drawn.
    still: Option<(Picture, TStates, Instant)>,
    /// Not while a debugger is in charge of the past.
    can_rewind: bool,
    raster: Raster,
    places: Places,
    gif: Option<Gif>,
    recording: Option<Recording>,
}

impl Live {
    /// Opens a window, or takes the terminal if asked to or if there is no display.
    pub fn open(options: &LiveOptions, interpreter: &mut Interpreter) -> anyhow::Result<Self> {
        let title = Places::new(options, &interpreter.options).title();
        Self::on(open_screen(options, &title)?, options, interpreter)
    }

    /// Opens a window if there is a display, and leaves the terminal alone.
    pub fn open_window(
        options: &LiveOptions,
        interpreter: &mut Interpreter,
    ) -> anyhow::Result<Option<Self>> {
        let title = Places::new(options, &interpreter.options).title();
        let window = Window::open(&title, options.scale.into()).ok();
        window
            .map(|window| Self::on(Box::new(window), options, interpreter))
            .transpose()
    }

    /// Gives up the rewind key, which would forget the future that the debugger can replay.
    pub fn leave_history_to_debugger(&mut self) {
        self.can_rewind = false;
    }

    fn on(
        screen: Box<dyn Screen>,
        options: &LiveOptions,
        interpreter: &mut Interpreter,
    ) -> anyhow::Result<Self> {
        let (machine, session) = (&interpreter.options, &mut interpreter.runner.session);
        session.keep_history();
        let places = Places::new(options, machine);
        let mut voice = Voice::new(screen.is_terminal());
        let recording = options
            .record
            .as_ref()
            .map(|path| Recording::start(path, machine, session))
            .transpose()?;
        let sound = (!options.no_sound).then(Sound::open).transpose();
        let sound = sound
            .inspect_err(|silence| voice.notice(&silence.to_string()))
            .unwrap_or(None);
        if !screen.is_terminal() {
            voice.flash("F12 shows the menu");
        }
        Ok(Self {
            screen,
            voice,
            sound,
            keyboard: Keyboard::new(options.keys, options.joystick),
            joysticks: Default::default(),
            mouse: Mouse::default(),
            user_device: machine.user,
            activity: Activity::default(),
            pacer: Pacer::new(Instant::now()),
            last_turn: Instant::now(),
            speed: options.speed,
            fast_load: !options.no_fast_load,
            full_speed: false,
            muted: false,
            still: None,
            can_rewind: true,
            raster: session.machine().raster(),
            places,
            gif: None,
            recording,
        })
    }

    /// One turn, a frame long, while the machine stands still. It breaks if the user quits or a signal comes.
    pub fn idle(&mut self, runner: &mut Runner) -> ControlFlow<()> {
        let session = &mut runner.session;
        let current = |(_, time, drawn): &(_, TStates, Instant)| {
            *time == session.now() && drawn.elapsed() < STILL_REFRESH
        };
        let still = self.still.take().filter(current);
        let still = still.unwrap_or_else(|| (session.screenshot(), session.now(), Instant::now()));
        let picture = self.still.insert(still).0.clone();
        self.show(session, picture);
        self.rest(1.0);
        self.end_turn(runner)
    }

    /// Completes the recordings. Close the session first, so that its disks are as they will stay.
    pub fn close(mut self, session: &Session) -> anyhow::Result<()> {
        self.finish_gif();
        Ok(self
            .recording
            .take()
            .map_or(Ok(()), |recording| recording.finish(session))?)
    }

    fn current_speed(&self, session: &Session) -> Speed {
        let pasting =
            session.typist().is_patient() && self.activity.has_lately_waited_for_a_key(session);
        let keeps_user_waiting =
            self.activity.is_only_loading(session) || pasting || self.keyboard.is_behind();
        let hurried = self.fast_load && keeps_user_waiting && activity::is_silent(session);
        if hurried || self.is_fast_forwarding() {
            Speed::FlatOut
        } else {
            self.speed
        }
    }

    fn is_fast_forwarding(&self) -> bool {
        self.full_speed || self.keyboard.is_held(hot_keys::FAST_FORWARD)
    }

    /// Plays the frame that has just run, and listens to the next if that will be heard.
    fn play(&mut self, session: &mut Session, speed: Speed) {
        let (Some(sound), Speed::Times(times), false) = (&mut self.sound, speed, self.muted) else {
            return session.listen(false);
        };
        let Some((span, steps)) = session.take_sound() else {
            return session.listen(true);
        };
        if let Err(silence) = sound.play(span, &steps, times) {
            self.voice.notice(&silence.to_string());
            self.sound = None;
        }
    }

    fn show(&mut self, session: &mut Session, picture: Picture) {
        let badges = [
            ("Paused", self.keyboard.paused),
            ("Rewind", self.keyboard.is_held(hot_keys::REWIND)),
            ("Fast", self.is_fast_forwarding()),
            ("Muted", self.muted),
            ("GIF", self.gif.is_some()),
        ];
        let status = Status {
            drive_lamps: activity::drive_lamps(session),
            alpha_lamp: session.machine().board().alpha_lamp,
            badges: badges
                .iter()
                .filter(|(_, on)| *on)
                .map(|&(badge, _)| badge)
                .collect(),
            message: self.voice.message(),
            menu: if self.keyboard.is_menu_open() {
                hot_keys::menu()
            } else {
                Vec::new()
            },
        };
        let text = self
            .screen
            .is_terminal()
            .then(|| session.screen().rows().to_vec());
        self.screen.show(View {
            picture,
            text,
            status,
        });
    }

    fn add_to_gif(&mut self, picture: &Picture, speed: Speed) {
        let after = match speed {
            Speed::Times(times @ ..=1.0) => frame_length(self.raster, times),
            _ => FAST_TURN,
        };
        if let Some(Err(error)) = self.gif.as_mut().map(|gif| gif.add(picture, after)) {
            self.finish_gif();
            self.voice.notice(&format!("{error:#}"));
        }
    }

    fn rest(&mut self, speed: f64) {
        std::thread::sleep(
            self.pacer
                .rest(Instant::now(), frame_length(self.raster, speed)),
        );
    }

    fn end_turn(&mut self, runner: &mut Runner) -> ControlFlow<()> {
        self.last_turn = Instant::now();
        self.take_events(runner)?;
        for notice in runner.take_notices() {
            self.voice.notice(&notice);
        }
        signals::received().map_or(ControlFlow::Continue(()), |_| ControlFlow::Break(()))
    }

    fn rewind(&mut self, runner: &mut Runner, by: TStates) {
        match self.can_rewind {
            true => runner.rewind(by),
            false => self.voice.flash("Go back from the debugger"),
        }
    }

    /// Returns once the user lets time go forwards.
    fn stand_or_rewind(&mut self, runner: &mut Runner) -> ControlFlow<()> {
        loop {
            if self.keyboard.is_held(hot_keys::REWIND) {
                while self.keyboard.is_held(hot_keys::REWIND) {
                    self.rewind(runner, self.raster.frames(REWIND_SPEED));
                    self.idle(runner)?;
                }
                self.release_all_inputs(&mut runner.session);
            } else if self.keyboard.paused || self.keyboard.is_menu_open() {
                self.idle(runner)?;
            } else {
                return ControlFlow::Continue(());
            }
        }
    }
}

impl Driver for Live {
    fn frame(&mut self, runner: &mut Runner) -> ControlFlow<()> {
        let session = &mut runner.session;
        if let Some(recording) = &mut self.recording {
            recording.follow(session);
        }
        let guest = self.activity.observe(session);
        let speed = self.current_speed(session);
        self.play(session, speed);

        let takes_turn =
            matches!(speed, Speed::Times(..=1.0)) || self.last_turn.elapsed() >= FAST_TURN;
        if takes_turn {
            let picture = session.live_picture();
            self.add_to_gif(&picture, speed);
            self.show(session, picture);
        }
        match speed {
            Speed::Times(times) => self.rest(times),
            Speed::FlatOut => {
                session.stop_drawing();
                self.pacer = Pacer::new(Instant::now());
            }
        }
        // Input is taken after the rest, so that it is as fresh as it can be.
        if takes_turn {
            self.end_turn(runner)?;
            self.stand_or_rewind(runner)?;
        }
        let session = &mut runner.session;
        for (key, down) in self.keyboard.next_frame(guest) {
            session.apply(Input::Key { key, down });
        }
        self.pass_on_joysticks(session);
        self.mouse.settle(session);
        ControlFlow::Continue(())
    }

    fn is_interrupted(&mut self) -> bool {
        signals::received().is_some()
    }

    fn is_attended(&self) -> bool {
        true
    }

    fn print(&mut self, text: &str) {
        self.voice.print(text);
    }

    fn notice(&mut self, text: &str) {
        self.voice.notice(text);
    }
}

fn frame_length(raster: Raster, speed: f64) -> Duration {
    // A frame is not a whole number of T-states.
    const MANY: u32 = 1000;
    Duration::from(raster.frames(MANY.into())).div_f64(speed) / MANY
}

fn open_screen(options: &LiveOptions, title: &str) -> anyhow::Result<Box<dyn Screen>> {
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
