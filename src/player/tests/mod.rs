//! A player with a clock and a host that the test controls.

mod fake;
mod menu;
mod pacing;

use std::path::Path;

use self::fake::FakeHost;
use super::*;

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

    fn new(speed: Speed, game: Option<&Path>) -> Self {
        let machine = crate::host::Options {
            files: game.map(Path::to_owned).into_iter().collect(),
            scratch: true,
            ..Default::default()
        };
        let mut runner = machine.open(&mut Default::default()).unwrap();
        let options = Options {
            speed,
            fast_load: false,
            keys: KeyMode::Character,
            joystick_keys: JoystickKeys::None,
            first_joystick: JoystickPort::Analogue1,
            has_mouse: false,
            pixels: Pixels::Television,
            map: KeyMap::new(),
            in_terminal: false,
            can_rewind: true,
        };
        let mut host = FakeHost::default();
        host.game = game.map(Path::to_owned);
        Self {
            player: Player::new(options, &mut runner),
            runner,
            host,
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
        while self.now < end && self.tick(Vec::new()) != Next::Quit {}
        self.runner.now().as_secs_f64() - start.as_secs_f64()
    }

    fn send(&mut self, event: Event) {
        self.tick(vec![event]);
        self.pass(0.1);
    }

    /// Presses keys that are named as in the settings file.
    fn press(&mut self, names: &str) {
        for key in names.split(' ').map(|name| name.parse().unwrap()) {
            let typed = if let HostKey::Typing(typed) = key {
                Some(typed)
            } else {
                None
            };
            self.tick(vec![Event::Down(key, typed)]);
            self.send(Event::Up(key));
        }
    }

    fn status(&self) -> &Status {
        &self.view.as_ref().unwrap().status
    }
}
