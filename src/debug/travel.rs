//! Taking a session backwards.

use super::backtrace::{self, LATELY};
use super::call_stack::Frame;
use super::debugger::interest_of;
use super::search::{Abandoned, Search};
use super::{Address, Debugger, Direction, Event, Pause, Space, Span, Timeline, Trigger};
use crate::clock::TStates;
use crate::host::Session;
use crate::machine::{Input, Interest, Machine};

const HISTORY_START: Pause = Pause::Beginning("History goes back no further.");
const PROGRAM_START: Pause = Pause::Beginning("This is the start of the program.");

/// How far back to go.
#[derive(Clone, Copy, Debug)]
pub enum Back {
    /// This many instructions and takings of an interrupt, at least one.
    Steps(u64),
    /// One instruction, with all that it called.
    OverCalls,
    /// To the call of the routine that is running.
    Out,
    /// To where a breakpoint would have stopped, or just before what a watchpoint would have seen.
    Continue,
    To(TStates),
}

/// The last change to a byte.
pub struct LastWrite {
    /// Just before it.
    pub at: TStates,
    pub text: String,
}

impl Debugger {
    /// The calls under way, innermost first.
    pub fn frames(&mut self, session: &Session) -> Vec<Frame> {
        self.catch_up(session);
        backtrace::frames(
            session.machine(),
            self.history(),
            self.program.origin(),
            LATELY,
        )
    }

    pub fn go_back(
        &mut self,
        session: &mut Session,
        back: Back,
        is_abandoned: &mut dyn FnMut() -> bool,
    ) -> Result<Pause, Abandoned> {
        let search = self.search(session, is_abandoned);
        let (time, pause) = search.destination(back, session)?;
        let timeline = self.timeline.get_or_insert_with(|| Timeline::new(session));
        timeline.go_to(session, time);
        self.catch_up(session);
        Ok(pause)
    }

    /// Who last wrote a byte of RAM or VRAM: an instruction, or the user.
    pub fn last_write(
        &mut self,
        session: &mut Session,
        address: Address,
        is_abandoned: &mut dyn FnMut() -> bool,
    ) -> Result<Option<LastWrite>, Abandoned> {
        let Traveller {
            debugger,
            mut search,
        } = self.search(session, is_abandoned);
        let scope = debugger.scope(session.machine());
        let poked = search
            .history
            .inputs_from(TStates::ZERO)
            .rfind(|(_, input)| pokes(input, address, scope.machine));
        let poked = poked.map(|&(at, _)| LastWrite {
            at,
            text: format!("{} was set from the debugger", scope.named(address)),
        });
        let trigger = Trigger::Access(
            Span {
                start: address,
                length: 1,
            },
            Direction::Write,
        );
        let floor = poked.as_ref().map_or(TStates::ZERO, |poked| poked.at);
        let written = search.last(floor, &Interest::STEPS, |machine, step| {
            let (step, event) = step.and_then(|step| Some((step, trigger.after(step)?)))?;
            Some(LastWrite {
                at: step.start,
                text: event.describe(debugger.scope(machine)),
            })
        })?;
        Ok(written.or(poked))
    }

    fn search<'a>(
        &'a mut self,
        session: &mut Session,
        is_abandoned: &'a mut dyn FnMut() -> bool,
    ) -> Traveller<'a> {
        self.keep_history(session);
        self.catch_up(session);
        self.timeline
            .iter_mut()
            .for_each(|timeline| timeline.approach(session));
        let history = self.history().expect("it has just been started");
        Traveller {
            debugger: self,
            search: Search {
                history,
                now: session.now(),
                is_abandoned,
            },
        }
    }
}

/// A search of the past, with the debugger whose breakpoints and symbols it goes by.
struct Traveller<'a> {
    debugger: &'a Debugger,
    search: Search<'a>,
}

impl Traveller<'_> {
    fn destination(mut self, back: Back, session: &Session) -> Result<(TStates, Pause), Abandoned> {
        let (debugger, history) = (self.debugger, self.search.history);
        let time = match back {
            _ if self.search.now == history.start() => None,
            Back::Steps(count) => self.search.steps_back(count)?.map(|(time, next)| {
                // Nothing marks where a step began in the middle of a HALT, but the debugger's note.
                debugger
                    .rests
                    .range(time..next)
                    .next_back()
                    .copied()
                    .unwrap_or(time)
            }),
            Back::OverCalls => Some(self.search.instruction_back()?),
            Back::Out => {
                let call = |replayed| {
                    backtrace::frames(
                        session.machine(),
                        Some(history),
                        debugger.program.origin(),
                        replayed,
                    )
                    .first()?
                    .start
                };
                match call(LATELY).or_else(|| call(TStates::NEVER)) {
                    None => {
                        return Ok((
                            self.search.now,
                            Pause::Beginning("History holds no call that is still under way."),
                        ));
                    }
                    time => time,
                }
            }
            Back::Continue => return self.last_hit(),
            Back::To(time) => Some(time).filter(|&time| time >= history.start()),
        };
        Ok(time.map_or((history.start(), HISTORY_START), |time| {
            (time, Pause::Arrived)
        }))
    }

    fn last_hit(mut self) -> Result<(TStates, Pause), Abandoned> {
        let (debugger, now) = (self.debugger, self.search.now);
        let beginning = match (debugger.program.origin().time, self.search.history.start()) {
            (program, history) if history < program && program < now => (program, PROGRAM_START),
            (_, history) => (history, HISTORY_START),
        };
        let breakpoints = &debugger.instruments.breakpoints;
        if breakpoints.triggers().next().is_none() {
            return Ok(beginning);
        }
        let interest = interest_of(breakpoints.triggers(), []);
        let found = self.search.last(beginning.0, &interest, |machine, step| {
            let began = step.map_or(machine.now(), |step| step.start);
            let hit = breakpoints.probe(
                step,
                debugger.scope(machine),
                debugger.program.is_loaded_at(began),
            )?;
            let time = if matches!(hit.event, Event::Access { .. }) {
                began
            } else {
                machine.now()
            };
            (time < now).then(|| (time, Pause::Hits(vec![hit])))
        })?;
        Ok(found.unwrap_or(beginning))
    }
}

fn pokes(input: &Input, address: Address, machine: &Machine) -> bool {
    let (space, first, bytes) = match input {
        Input::Poke { address, bytes } => (Space::Ram, address, bytes),
        Input::PokeVram { address, bytes } => (Space::Vram, address, bytes),
        _ => return false,
    };
    address.space.covers(space)
        && usize::from(address.offset.wrapping_sub(*first)) % space.size(machine) < bytes.len()
}
