//! Things that a guest gets away with here, or fails at in silence, and that are faults on a real
//! Einstein.

mod stack;
mod unwritten;
mod vram_speed;

use std::collections::HashSet;

use super::{Address, History, Scope};
use crate::clock::TStates;
use crate::machine::{Input, Machine, Step};
use stack::StackCheck;
use unwritten::UnwrittenCheck;
use vram_speed::VramSpeedCheck;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    VramSpeed,
    Unwritten,
    Stack,
    LostData,
    DiHalt,
}

impl Kind {
    pub const NAMES: [(&str, Self); 5] = [
        ("vram-speed", Self::VramSpeed),
        ("unwritten", Self::Unwritten),
        ("stack", Self::Stack),
        ("lost-data", Self::LostData),
        ("di-halt", Self::DiHalt),
    ];
}

pub struct Warning {
    pub text: String,
    pub is_fatal: bool,
}

pub struct Warnings {
    /// The kinds that are on, and whether each is fatal.
    wanted: [Option<bool>; Kind::NAMES.len()],
    given: HashSet<(Kind, Address)>,
    vram_speed: VramSpeedCheck,
    unwritten: UnwrittenCheck,
    stack: StackCheck,
    had_lost_data: bool,
    was_stuck: bool,
}

impl Warnings {
    /// Checks that know what `history` has to tell of the machine so far, with none of them on.
    pub fn new(machine: &Machine, history: Option<&History>) -> Self {
        Self {
            wanted: Default::default(),
            given: HashSet::new(),
            vram_speed: VramSpeedCheck::default(),
            unwritten: UnwrittenCheck::new(machine, history),
            stack: StackCheck::default(),
            had_lost_data: machine.board().fdc.lost_data(),
            was_stuck: false,
        }
    }

    pub fn turn_on(&mut self, kind: Kind, is_fatal: bool) {
        self.wanted[kind as usize] = Some(is_fatal);
    }

    /// Whether it is known what has been written since power-on.
    pub fn knows_memory(&self) -> bool {
        self.unwritten.knows_memory()
    }

    pub fn note_input(&mut self, at: TStates, input: &Input) {
        self.unwritten.note_input(at, input);
    }

    /// The machine has gone back to `time`, or with none has been replaced.
    pub fn jumped(&mut self, time: Option<TStates>) {
        self.unwritten.jumped(time);
        self.vram_speed = VramSpeedCheck::default();
        self.stack = StackCheck::default();
    }

    /// Each warning is given once for each instruction that earns it.
    pub fn check(&mut self, step: &Step<'_>, scope: Scope<'_>, mut give: impl FnMut(Warning)) {
        let (machine, by) = (scope.machine, Address::in_bank(step.in_rom, step.pc));
        let mut warn = |kind: Kind, key: Address, what: &dyn Fn() -> String| {
            if let Some(is_fatal) = self.wanted[kind as usize]
                && self.given.insert((kind, key))
            {
                let name = Kind::NAMES[kind as usize].0;
                give(Warning {
                    text: format!("{name} at {}: {}", scope.located(by), what()),
                    is_fatal,
                });
            }
        };
        if let Some((gap, needed)) = self.vram_speed.check(machine, step) {
            warn(Kind::VramSpeed, by, &|| {
                format!(
                    "VRAM accessed after {} T-states, where the VDP may need {}",
                    gap.0, needed.0
                )
            });
        }
        if let Some(read) = self.unwritten.check(step) {
            warn(Kind::Unwritten, by, &|| match read {
                _ if read == by => "running memory that nothing has written".to_owned(),
                _ => format!("reading {}, which nothing has written", scope.named(read)),
            });
        }
        if let Some(clash) = self.stack.check(machine, step) {
            warn(Kind::Stack, by, &|| match clash {
                _ if clash == by => "running code that the stack has overwritten".to_owned(),
                _ => format!(
                    "the stack has grown into the code at {}",
                    scope.named(clash)
                ),
            });
        }
        if rises(&mut self.had_lost_data, machine.board().fdc.lost_data()) {
            warn(Kind::LostData, by, &|| {
                "a disk byte was not moved within its 128 T-states".to_owned()
            });
        }
        if rises(&mut self.was_stuck, machine.is_stuck()) {
            warn(Kind::DiHalt, by, &|| {
                "HALT with interrupts off, which only a reset ends".to_owned()
            });
        }
    }
}

fn rises(was: &mut bool, is: bool) -> bool {
    !std::mem::replace(was, is) && is
}
