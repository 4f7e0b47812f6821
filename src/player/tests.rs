//! A player with a clock and a host that the test controls.

use std::ops::Range;
use std::path::PathBuf;

use super::*;
use crate::chips::ay38910::Step;
use crate::machine::Snapshot;
use crate::session::HostError;

#[derive(Default)]
struct FakeHost {
    log: Vec<String>,
    heard: TStates,
    clipboard: String,
    state: Option<Snapshot>,
}

const NO_FILES: &str = "this host has no files";

impl Host for FakeHost {
    fn log(&mut self, text: &str) {
        self.log.push(text.into());
    }
    fn has_sound(&self) -> bool {
        true
    }
    fn play(&mut self, span: Range<TStates>, _: &[Step], _: f64) -> Result<(), HostError> {
        self.heard += span.end - span.start;
        Ok(())
    }
    fn copy(&mut self, text: &str) -> Result<(), HostError> {
        self.clipboard = text.into();
        Ok(())
    }
    fn paste(&mut self) -> Result<String, HostError> {
        Ok(self.clipboard.clone())
    }
    fn save_state(&mut self, state: &Snapshot) -> Result<PathBuf, HostError> {
        self.state = Some(state.clone());
        Ok("state".into())
    }
    fn load_state(&mut self) -> Result<(Snapshot, PathBuf), HostError> {
        Ok((self.state.clone().ok_or(NO_FILES)?, "state".into()))
    }
    fn next_disk(&mut self) -> Result<PathBuf, HostError> {
        Err(NO_FILES.into())
    }
    fn save_screenshot(&mut self, _: &Picture) -> Result<PathBuf, HostError> {
        Err(NO_FILES.into())
    }
    fn start_gif(&mut self, _: &Picture) -> Result<(), HostError> {
        Err(NO_FILES.into())
    }
    fn is_recording_gif(&self) -> bool {
        false
    }
    fn add_to_gif(&mut self, _: &Picture, _: Duration) -> Result<(), HostError> {
        Ok(())
    }
    fn finish_gif(&mut self) -> Option<Result<PathBuf, HostError>> {
        None
    }
}

struct Bench {
    player: Player,
    runner: Runner,
    host: FakeHost,
    now: Duration,
    view: Option<View>,
}

impl Bench {
    /// What running a frame costs this pretended computer.
    const WORK: Duration = Duration::from_millis(1);

    fn new(speed: Speed) -> Self {
        let mut runner = crate::host::Options::default()
            .open(&mut Default::default())
            .unwrap();
        let options = Options {
            speed,
            fast_load: false,
            keys: KeyMode::Character,
            joystick_keys: JoystickKeys::None,
            first_joystick: JoystickPort::Analogue1,
            has_mouse: false,
            wants_text: false,
            can_rewind: true,
        };
        Self {
            player: Player::new(options, &mut runner),
            runner,
            host: FakeHost::default(),
            now: Duration::ZERO,
            view: None,
        }
    }

    fn tick(&mut self, events: Vec<Event>) -> Next {
        let tick = self
            .player
            .tick(self.now, events, &mut self.runner, &mut self.host);
        self.view = tick.view.or(self.view.take());
        match tick.next {
            Next::Run => {
                self.runner.run(TStates::NEVER);
                self.now += Self::WORK;
            }
            Next::WaitUntil(due) => self.now = self.now.max(due),
            Next::Quit => {}
        }
        tick.next
    }

    /// Lets that many seconds pass on the wall, and gives the emulated ones that passed in them.
    fn pass(&mut self, seconds: f64) -> f64 {
        let (start, end) = (
            self.runner.now(),
            self.now + Duration::from_secs_f64(seconds),
        );
        while self.now < end {
            self.tick(Vec::new());
        }
        self.runner.now().as_secs_f64() - start.as_secs_f64()
    }

    fn press(&mut self, key: HostKey) {
        self.tick(vec![Event::Down(key, None), Event::Up(key)]);
        self.pass(0.1);
    }

    fn status(&self) -> &Status {
        &self.view.as_ref().unwrap().status
    }
}

#[track_caller]
fn assert_near(seconds: f64, expected: f64) {
    assert!(
        (seconds - expected).abs() < 0.1,
        "{seconds} is not {expected}"
    );
}

#[test]
fn emulated_time_and_its_sound_keep_pace_with_the_clock() {
    for times in [0.5, 1.0, 3.0] {
        let mut bench = Bench::new(Speed::Times(times));
        assert_near(bench.pass(1.0), times);
        assert_near(bench.host.heard.as_secs_f64(), times);
    }
}

#[test]
fn a_tick_that_comes_early_runs_nothing() {
    let mut bench = Bench::new(Speed::Times(1.0));
    let waiting = bench.tick(Vec::new());
    bench.now /= 2;
    assert_eq!(bench.tick(Vec::new()), waiting);
    assert_eq!(bench.tick(Vec::new()), Next::Run);
    assert_eq!(bench.tick(vec![Event::Close]), Next::Quit);
}

#[test]
fn pausing_holds_time_and_rewinding_turns_it_back() {
    let mut bench = Bench::new(Speed::Times(1.0));
    bench.pass(2.0);
    bench.press(HostKey::Function(9));
    assert_eq!(bench.pass(0.5), 0.0);
    assert_eq!(bench.status().badges, ["Paused"]);
    bench.tick(vec![Event::Down(HostKey::PageUp, None)]);
    assert_near(bench.pass(0.3), -0.9);
}

#[test]
fn a_failure_is_logged_and_shown_for_a_while() {
    let mut bench = Bench::new(Speed::Times(1.0));
    bench.press(HostKey::Function(11));
    assert_eq!(bench.host.log, [NO_FILES]);
    assert_eq!(bench.status().message.as_deref(), Some(NO_FILES));
    bench.pass(3.0);
    assert_eq!(bench.status().message, None);
}
