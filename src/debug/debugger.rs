//! Running a session forwards under all that the user has asked for.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::mpsc::Receiver;

use super::program::{self, Program};
use super::{
    Address, Breakpoints, Coverage, Goal, History, Hit, Profile, Scope, Symbols, Timeline, Traces,
    Trigger, Warnings,
};
use crate::clock::TStates;
use crate::host::{self, Session};
use crate::machine::{AddressSet, Interest, Machine, Observer, Step, Stop};

/// Why the debugger has stopped the machine.
#[derive(Clone, Debug)]
pub enum Pause {
    /// The command has done what it was asked to.
    Arrived,
    /// Never empty.
    Hits(Vec<Hit>),
    /// There is no point in going on, for this reason.
    Ended(&'static str),
    FatalWarning(String),
    /// Going back has reached the start of the program or of history, as this says.
    Beginning(&'static str),
}

impl Pause {
    /// What there is to tell the user, other than where the machine is.
    pub fn reason(&self) -> Option<String> {
        match self {
            // A fatal warning is told as a failure.
            Self::Arrived | Self::FatalWarning(_) => None,
            Self::Hits(hits) => Some(
                hits.iter()
                    .map(|hit| &hit.text[..])
                    .collect::<Vec<_>>()
                    .join("\n"),
            ),
            Self::Ended(text) | Self::Beginning(text) => Some((*text).to_owned()),
        }
    }
}

/// What watches the machine. Each costs nothing while it is empty or off.
#[derive(Default)]
pub struct Instruments {
    pub breakpoints: Breakpoints,
    pub traces: Traces,
    pub warnings: Option<Warnings>,
    pub profile: Option<Profile>,
    pub coverage: Option<Coverage>,
}

pub struct Debugger {
    pub symbols: Symbols,
    pub(super) instruments: Instruments,
    pub(super) timeline: Option<Timeline>,
    pub(super) program: Program,
    events: Receiver<host::Event>,
    goal: Option<Goal>,
    /// Worked out when it is next needed.
    interest: Option<Interest>,
    /// The instruction at this time has been shown to the instruments, and not yet executed.
    pub(super) visited: Option<TStates>,
    /// The user is moving on from the instruction at this time, so it is no place to stop.
    pub(super) leaving: Option<TStates>,
    /// The moments in the middle of a `HALT` from which steps were taken, for going back to.
    pub(super) rests: BTreeSet<TStates>,
    pause: Option<Pause>,
    log: String,
    notices: Vec<String>,
}

impl Debugger {
    /// `has_program` says that the session is booting in order to start a .COM program.
    pub fn new(session: &mut Session, has_program: bool) -> Self {
        Self {
            symbols: Symbols::default(),
            instruments: Instruments::default(),
            timeline: None,
            program: if has_program {
                Program::Awaited
            } else {
                Program::None
            },
            events: session.subscribe(),
            goal: None,
            interest: None,
            visited: None,
            leaving: None,
            rests: BTreeSet::new(),
            pause: None,
            log: String::new(),
            notices: Vec::new(),
        }
    }

    pub fn scope<'a>(&'a self, machine: &'a Machine) -> Scope<'a> {
        Scope::new(machine, &self.symbols)
    }

    pub fn instruments(&self) -> &Instruments {
        &self.instruments
    }

    pub fn instruments_mut(&mut self) -> &mut Instruments {
        self.interest = None;
        &mut self.instruments
    }

    pub fn awaits_program(&self) -> bool {
        self.program == Program::Awaited
    }

    /// Starts keeping the past, if it is not kept already.
    pub fn keep_history(&mut self, session: &mut Session) {
        self.timeline.get_or_insert_with(|| Timeline::new(session));
    }

    /// As of the last [`Debugger::catch_up`].
    pub(super) fn history(&self) -> Option<&History> {
        self.timeline.as_ref().map(Timeline::history)
    }

    /// Sets where the next runs are to stop, or with `None` lets them just run.
    pub fn aim(&mut self, goal: Option<Goal>, session: &Session) {
        self.catch_up(session);
        let machine = session.machine();
        if goal.is_some() {
            self.leaving = Some(machine.now());
            if machine.cpu().is_halted() {
                self.rests.split_off(&machine.now());
                self.rests.insert(machine.now());
            }
        }
        (self.goal, self.interest) = (goal, None);
    }

    /// Whether there is no need to run for that goal.
    pub fn is_at(&self, goal: &Goal, machine: &Machine) -> bool {
        goal.is_at(
            self.scope(machine),
            self.program.is_loaded_at(machine.now()),
        )
    }

    /// The warnings, started if need be with all of them off.
    pub fn warnings(&mut self, session: &Session) -> &mut Warnings {
        self.catch_up(session);
        self.interest = None;
        let history = self.timeline.as_ref().map(Timeline::history);
        self.instruments
            .warnings
            .get_or_insert_with(|| Warnings::new(session.machine(), history))
    }

    /// Runs for a frame at most. It may return early for no reason that the caller need know.
    pub fn run(&mut self, session: &mut Session, until: TStates) -> (Stop, Option<Pause>) {
        self.catch_up(session);
        if self.goal.is_some() && session.machine().is_stuck() {
            return (
                Stop::Observer,
                Some(Pause::Ended("The CPU has halted with interrupts off.")),
            );
        }
        if self.interest.is_none() {
            self.interest = Some(self.work_out_interest());
        }
        let stop = session.run(until, Some(self));
        self.catch_up(session);
        (stop, self.pause.take())
    }

    /// Takes note of what has been done to the session from outside.
    pub(super) fn catch_up(&mut self, session: &Session) {
        while let Ok(event) = self.events.try_recv() {
            match (event, &mut self.instruments.warnings) {
                (host::Event::Input(timed) | host::Event::Replayed(timed), Some(warnings)) => {
                    warnings.note_input(timed.at, &timed.input);
                }
                (host::Event::Rewound(time), _) => self.jumped(Some(time)),
                (host::Event::Loaded, _) => self.jumped(None),
                _ => {}
            }
        }
        if let Some(timeline) = &mut self.timeline {
            timeline.record(session);
        }
    }

    /// What log-only breakpoints have printed since the last call.
    pub fn take_log(&mut self) -> String {
        std::mem::take(&mut self.log)
    }

    /// The warnings since the last call.
    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }

    /// Brings the trace files up to date.
    pub fn flush(&mut self) -> Result<(), host::FileError> {
        self.instruments.traces.flush()
    }

    /// The machine has gone back to `time`, or with none has been replaced.
    fn jumped(&mut self, time: Option<TStates>) {
        (self.visited, self.leaving, self.interest) = (None, time, None);
        self.program = match (self.program, time) {
            (_, None) | (Program::None, _) => Program::None,
            (program, Some(time)) if program.is_loaded_at(time) => program,
            _ => Program::Awaited,
        };
        if time.is_none() {
            self.rests.clear();
        }
        self.instruments
            .warnings
            .iter_mut()
            .for_each(|warnings| warnings.jumped(time));
        self.instruments
            .profile
            .iter_mut()
            .for_each(Profile::forget_calls);
    }

    fn work_out_interest(&self) -> Interest {
        let Instruments {
            breakpoints,
            traces,
            warnings,
            profile,
            coverage,
        } = &self.instruments;
        let triggers = breakpoints
            .triggers()
            .chain(traces.triggers())
            .chain(self.goal.as_ref().and_then(Goal::trigger));
        let endings = self
            .goal
            .iter()
            .filter(|goal| goal.ends_with_program())
            .flat_map(|_| self.program.endings())
            .map(|(address, _)| address);
        let landmarks = endings.chain(self.awaits_program().then_some(program::START));
        let mut interest = interest_of(triggers, landmarks.map(|address| address.offset));
        interest.steps |= warnings.is_some() || profile.is_some() || coverage.is_some();
        interest.steps |= self.goal.as_ref().is_some_and(Goal::needs_steps);
        interest
    }

    fn stop_for(&mut self, pause: Option<Pause>) -> ControlFlow<()> {
        self.pause = pause;
        if self.pause.is_some() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}

/// What a machine must report for these triggers, and at these addresses as well.
pub(super) fn interest_of<'a>(
    triggers: impl Iterator<Item = &'a Trigger>,
    others: impl IntoIterator<Item = u16>,
) -> Interest {
    let (mut offsets, mut steps) = (Vec::from_iter(others), false);
    for trigger in triggers {
        offsets.extend(trigger.offsets());
        steps |= trigger.needs_steps();
    }
    let addresses = (!offsets.is_empty()).then(|| Arc::new(AddressSet::from_iter(offsets)));
    Interest { addresses, steps }
}

impl Observer for Debugger {
    fn interest(&self) -> Interest {
        self.interest.clone().unwrap_or_default()
    }

    fn before(&mut self, machine: &Machine) -> ControlFlow<()> {
        let (now, pc) = (machine.now(), Address::of_pc(machine));
        if self.awaits_program() && pc == program::START {
            // The run must begin again, with other interests.
            (self.program, self.interest) = (Program::starting(machine), None);
            let holds =
                |goal: &Goal| matches!(goal, Goal::Condition(_)) && self.is_at(goal, machine);
            self.pause = self
                .goal
                .as_ref()
                .is_some_and(holds)
                .then_some(Pause::Arrived);
            return ControlFlow::Break(());
        }
        if self.visited.replace(now) == Some(now) {
            return ControlFlow::Continue(());
        }
        let (scope, loaded) = (
            Scope::new(machine, &self.symbols),
            self.program.is_loaded_at(now),
        );
        let leaving = self.leaving == Some(now);
        self.instruments.traces.write(None, scope, loaded);
        let hits = self
            .instruments
            .breakpoints
            .fire(None, scope, loaded, leaving, &mut self.log);
        let pause = match &self.goal {
            Some(goal) if !leaving && goal.is_at(scope, loaded) => Some(Pause::Arrived),
            _ if !hits.is_empty() => Some(Pause::Hits(hits)),
            Some(goal) if !leaving && goal.ends_with_program() => {
                self.program.ending_at(pc).map(Pause::Ended)
            }
            _ => None,
        };
        self.stop_for(pause)
    }

    fn after(&mut self, machine: &Machine, step: &Step<'_>) -> ControlFlow<()> {
        let (scope, loaded) = (
            Scope::new(machine, &self.symbols),
            self.program.is_loaded_at(step.start),
        );
        let Instruments {
            breakpoints,
            traces,
            warnings,
            profile,
            coverage,
        } = &mut self.instruments;
        let mut pause = None;
        if self
            .goal
            .as_mut()
            .is_some_and(|goal| goal.is_met_by(step, scope, loaded))
        {
            pause = Some(Pause::Arrived);
        }
        traces.write(Some(step), scope, loaded);
        let hits = breakpoints.fire(Some(step), scope, loaded, false, &mut self.log);
        if !hits.is_empty() {
            pause = Some(Pause::Hits(hits));
        }
        if let Some(warnings) = warnings {
            warnings.check(step, scope, |warning| match warning.is_fatal {
                true => pause = Some(Pause::FatalWarning(warning.text)),
                false => self.notices.push(format!("warning: {}", warning.text)),
            });
        }
        if loaded {
            profile
                .iter_mut()
                .for_each(|profile| profile.count(step, scope));
            coverage
                .iter_mut()
                .for_each(|coverage| coverage.count(step));
        }
        self.stop_for(pause)
    }
}
