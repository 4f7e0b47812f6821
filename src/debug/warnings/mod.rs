//! Things that a guest gets away with here, or fails at in silence, and that are faults on a real
//! Einstein.

mod stack;
mod unwritten;
mod vram_speed;

use std::collections::HashSet;

use super::Address;
use crate::clock::TStates;
use crate::machine::{Input, Machine, Step};
use crate::session::History;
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

/// What an instruction has done wrong.
#[derive(Clone, Copy, Debug)]
pub enum Fault {
    VramSpeed {
        gap: TStates,
        needed: TStates,
    },
    /// It read or ran the byte at this address.
    Unwritten(Address),
    /// Code and the stack have met at this address.
    Stack(Address),
    LostData,
    DiHalt,
}

impl Fault {
    pub fn kind(self) -> Kind {
        match self {
            Self::VramSpeed { .. } => Kind::VramSpeed,
            Self::Unwritten(_) => Kind::Unwritten,
            Self::Stack(_) => Kind::Stack,
            Self::LostData => Kind::LostData,
            Self::DiHalt => Kind::DiHalt,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Warning {
    pub fault: Fault,
    pub by: Address,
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
    pub fn check(&mut self, machine: &Machine, step: &Step<'_>, mut give: impl FnMut(Warning)) {
        let by = Address::in_bank(step.in_rom, step.pc);
        let vram_speed = self.vram_speed.check(machine, step);
        let faults = [
            vram_speed.map(|(gap, needed)| Fault::VramSpeed { gap, needed }),
            self.unwritten.check(step).map(Fault::Unwritten),
            self.stack.check(machine, step).map(Fault::Stack),
            rises(&mut self.had_lost_data, machine.board().fdc.lost_data())
                .then_some(Fault::LostData),
            rises(&mut self.was_stuck, machine.is_stuck()).then_some(Fault::DiHalt),
        ];
        for &fault in faults.iter().flatten() {
            if let Some(is_fatal) = self.wanted[fault.kind() as usize]
                && self.given.insert((fault.kind(), by))
            {
                give(Warning {
                    fault,
                    by,
                    is_fatal,
                });
            }
        }
    }
}

fn rises(was: &mut bool, is: bool) -> bool {
    !std::mem::replace(was, is) && is
}
