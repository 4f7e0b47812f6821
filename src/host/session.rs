//! A machine together with everything that ties it to the host.

use std::ops::Range;
use std::path::Path;
use std::sync::mpsc::Receiver;

use super::drives::Drives;
use super::journal::Journal;
use super::outlets::Outlets;
use super::screen::ScreenReader;
use super::typing::{Pace, Stroke, Typist};
use super::{Captured, Event, FileError, HostError, Options, Screen, TimedInput, serial, state};
use crate::chips::ay38910::Step;
use crate::clock::TStates;
use crate::machine::{DRIVES, Display, Input, Machine, Observer, Picture, Snapshot, Stop};

/// Output is passed on, and the serial line fed, at each multiple of this.
const HOUSEKEEPING: TStates = TStates::from_millis(20);

pub struct Session {
    machine: Machine,
    options: Options,
    drives: Drives,
    outlets: Outlets,
    journal: Journal,
    typist: Typist,
    screen_reader: ScreenReader,
    /// Overrides the choice of whichever display was written last.
    display: Option<Display>,
    keyboard_reads: u64,
    /// The sound that a live listener has yet to take, and when it began.
    sound: Option<(TStates, Vec<Step>)>,
    notices: Vec<String>,
}

impl Session {
    /// A machine at power-on with its disks in, or the one in a saved state.
    pub fn open(options: &Options) -> Result<Self, HostError> {
        let saved = options.files.iter().find(|path| state::is_state(path));
        let machine = match saved {
            Some(path) if options.files.len() > 1 => {
                let reason = "a saved state holds its own disks; change one with --drive";
                return Err(FileError::unsuitable(path, reason).into());
            }
            Some(path) => Machine::from_snapshot(&state::load(path)?),
            None if options.files.len() > DRIVES => {
                return Err(HostError::Options(format!(
                    "there are only {DRIVES} drives"
                )));
            }
            None => Machine::new(&options.config()?),
        };
        // The disks first, so that a mistake in one does not cost an old recording.
        let mut drives = Drives::new(options);
        let disks = if saved.is_none() {
            drives.open_all(options)?
        } else {
            Vec::new()
        };
        let mut notices = Vec::new();
        if saved.is_some() && options.fits_parts() {
            notices.push(
                "a saved state has its own ROMs and cards, so --mos, --rom and --pipe do not apply"
                    .into(),
            );
        }
        let mut session = Self {
            machine,
            options: options.clone(),
            drives,
            outlets: Outlets::open(options, &mut notices)?,
            journal: Journal::default(),
            typist: Typist::default(),
            screen_reader: ScreenReader::default(),
            display: None,
            keyboard_reads: 0,
            sound: None,
            notices,
        };
        session.machine.set_shortcuts(!options.no_shortcuts);
        session.listen(false);
        if !options.serial.is_empty() {
            session.apply(Input::AttachSerial(true));
        }
        match saved {
            Some(path) => {
                for drive in 0..DRIVES {
                    session.drives.adopt(drive, path, &session.machine);
                }
                session.protect_disks_if_asked();
                for (drive, path) in &options.drives {
                    session.insert(*drive, path)?;
                }
            }
            None => disks.into_iter().for_each(|input| session.apply(input)),
        }
        Ok(session)
    }

    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    /// What it was opened with.
    pub fn options(&self) -> &Options {
        &self.options
    }

    pub fn now(&self) -> TStates {
        self.machine.now()
    }

    /// Runs the machine, typing, replaying and passing on its output as it goes. Inputs that are
    /// due at the moment when it stops have been applied, and every chip has caught up.
    pub fn run(&mut self, until: TStates, mut observer: Option<&mut dyn Observer>) -> Stop {
        self.apply_due_inputs();
        loop {
            let start = self.now();
            let housekeeping = HOUSEKEEPING * (start.0 / HOUSEKEEPING.0 + 1);
            let due = [self.journal.due(start), self.typist.due(start)]
                .into_iter()
                .flatten();
            let end = due.fold(until.min(housekeeping), TStates::min);
            let stop = self
                .machine
                .run(end, observer.as_deref_mut().map(|o| o as _));
            self.collect_output(start);
            self.apply_due_inputs();
            if self.now() >= housekeeping && !self.journal.is_replaying(self.now()) {
                self.feed_serial_line();
                self.drives.save_if_quiet(&self.machine);
            }
            if stop != Stop::Time || self.now() >= until {
                return stop;
            }
        }
    }

    /// Changes the machine now. For disks use [`Session::insert`] and [`Session::eject`].
    pub fn apply(&mut self, input: Input) {
        self.machine.apply(&input);
        self.journal.record(self.now(), input);
    }

    pub fn insert(&mut self, drive: usize, path: &Path) -> Result<(), HostError> {
        let input = self.drives.open(drive, path, &self.machine)?;
        self.apply(input);
        Ok(())
    }

    pub fn eject(&mut self, drive: usize) {
        self.drives.release(drive, &self.machine);
        self.apply(Input::Eject { drive });
    }

    /// Queues keys, which are typed as the machine runs.
    pub fn type_strokes(&mut self, strokes: impl IntoIterator<Item = Stroke>, pace: Pace) {
        self.journal.forget_future();
        self.typist.queue(strokes, pace);
    }

    pub fn typist(&self) -> &Typist {
        &self.typist
    }

    pub fn cancel_typing(&mut self) {
        for release in self.typist.cancel() {
            self.apply(release);
        }
    }

    /// How often the guest has read the keyboard so far.
    pub fn keyboard_reads(&self) -> u64 {
        self.keyboard_reads
    }

    /// Everything that is done to the machine from now on.
    pub fn subscribe(&mut self) -> Receiver<Event> {
        self.journal.subscribe()
    }

    /// Moves to another moment of this machine's own history. `future` is the inputs that came after
    /// it: they come again as time passes, and nothing leaves the machine twice, until a new input
    /// starts a new future.
    pub fn rewind(&mut self, snapshot: &Snapshot, future: Vec<TimedInput>) {
        self.journal.rewound(self.now(), snapshot.time(), future);
        self.drives
            .rewind(&mut self.machine, snapshot.time(), |machine| {
                machine.restore(snapshot)
            });
        self.start_afresh();
    }

    /// Makes what happens next new, even if a rewind has come back over it.
    pub fn forget_future(&mut self) {
        self.journal.forget_future();
    }

    pub fn save_state(&self, path: &Path) -> Result<(), FileError> {
        state::save(&self.machine.snapshot(), path)
    }

    pub fn load_state(&mut self, path: &Path) -> Result<(), FileError> {
        let snapshot = state::load(path)?;
        self.drives.load(&mut self.machine, path, |machine| {
            machine.restore(&snapshot)
        });
        self.journal.loaded();
        self.start_afresh();
        self.protect_disks_if_asked();
        Ok(())
    }

    /// The display that [`Session::screen`] and the pictures show.
    pub fn display(&self) -> Display {
        self.display.unwrap_or(self.machine.board().display_in_use)
    }

    /// Fixes the display to show; `None` follows whichever the guest wrote last.
    pub fn choose_display(&mut self, display: Option<Display>) {
        self.display = display;
    }

    pub fn screen(&mut self) -> &Screen {
        let display = self.display();
        self.screen_reader.read(&self.machine, display)
    }

    /// The next whole frame, with its border. Time does not move.
    pub fn screenshot(&self) -> Picture {
        self.machine.next_frame(self.display())
    }

    /// The last whole frame, for a live view. From the first call on, every frame is drawn.
    pub fn live_picture(&mut self) -> Picture {
        let picture = self.machine.last_frame(self.display());
        self.machine.draw_frames(true);
        picture
    }

    /// Stops drawing frames until the next [`Session::live_picture`], to run flat out.
    pub fn stop_drawing(&mut self) {
        self.machine.draw_frames(false);
    }

    /// Starts or stops keeping the sound for [`Session::take_sound`].
    pub fn listen(&mut self, listening: bool) {
        let level = Step {
            at: self.now(),
            level: self.machine.board().psg.level(),
        };
        self.sound = listening.then(|| (self.now(), vec![level]));
        self.machine
            .listen(listening || self.outlets.records_sound());
    }

    /// The stretch of time since the last call, and the changes of the sound in it.
    pub fn take_sound(&mut self) -> Option<(Range<TStates>, Vec<Step>)> {
        let now = self.now();
        let (since, steps) = std::mem::replace(self.sound.as_mut()?, (now, Vec::new()));
        Some((since..now, steps))
    }

    pub fn captured(&self) -> &Captured {
        &self.outlets.captured
    }

    /// What the user has yet to be told, a line each.
    pub fn take_notices(&mut self) -> Vec<String> {
        self.drives
            .notices
            .drain(..)
            .chain(self.notices.drain(..))
            .collect()
    }

    /// Saves the disks and completes the output files. Take the notices afterwards.
    pub fn close(&mut self) -> Result<(), HostError> {
        let (disks, outlets) = (
            self.drives.close(&self.machine),
            self.outlets.close(&mut self.notices),
        );
        disks?;
        Ok(outlets?)
    }

    /// Drops what belonged to the moment that the machine has jumped from.
    fn start_afresh(&mut self) {
        self.typist = Typist::default();
        self.listen(self.sound.is_some());
    }

    /// A saved state brings its own write-protect tabs, which `--read-only` overrules.
    fn protect_disks_if_asked(&mut self) {
        for drive in 0..DRIVES {
            let bay = &self.machine.board().drives[drive];
            if let Some(disk) = bay
                .disk()
                .filter(|_| self.options.read_only && !bay.is_write_protected())
            {
                self.apply(Input::Insert {
                    drive,
                    disk: Box::new(disk.clone()),
                    write_protected: true,
                });
            }
        }
    }

    fn collect_output(&mut self, start: TStates) {
        let output = self.machine.take_output();
        self.keyboard_reads += output.keyboard_reads;
        if !self.journal.is_replaying(start) {
            self.outlets
                .deliver(start..self.now(), &output, &mut self.notices);
        }
        if let (Some((_, kept)), Some(steps)) = (&mut self.sound, output.sound) {
            kept.extend(steps);
        }
    }

    fn apply_due_inputs(&mut self) {
        while let Some(input) = self.journal.replay(self.now()) {
            if let Input::Insert { drive, .. } | Input::Eject { drive } = input {
                self.drives.release(drive, &self.machine);
            }
            self.machine.apply(&input);
            if let Input::Insert { drive, .. } | Input::Eject { drive } = input {
                self.drives.adopt_from_history(drive, &self.machine);
            }
        }
        while self
            .typist
            .due(self.now())
            .is_some_and(|due| due <= self.now())
        {
            for input in self.typist.poll(&self.machine, self.keyboard_reads) {
                self.apply(input);
            }
        }
    }

    fn feed_serial_line(&mut self) {
        if self.machine.board().usart.queued() < serial::CHUNK {
            let bytes = self.outlets.receive();
            if !bytes.is_empty() {
                self.apply(Input::Serial(bytes));
            }
        }
    }
}

/// The last line of defence: even a panic does not lose what the guest has saved.
impl Drop for Session {
    fn drop(&mut self) {
        let _ = self.drives.close(&self.machine);
    }
}
