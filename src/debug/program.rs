//! The life of the .COM program that the machine was started with.

use super::backtrace::Origin;
use super::{Address, Space};
use crate::clock::TStates;
use crate::host::program::{BREAKPOINT_ENTRY, ENTRY, WARM_START};
use crate::machine::Machine;

pub const START: Address = Address::ram(ENTRY);
/// Where `RST 38` leads, and so any jump into unused memory.
const CRASH: Address = Address {
    space: Space::Rom,
    offset: BREAKPOINT_ENTRY,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Program {
    /// The machine was not given one.
    None,
    /// Until it starts, its addresses hold other things.
    Awaited,
    Started {
        at: TStates,
        sp: u16,
        returns_to: u16,
    },
}

impl Program {
    pub fn starting(machine: &Machine) -> Self {
        let sp = machine.cpu().sp();
        Self::Started {
            at: machine.now(),
            sp,
            returns_to: machine.memory().read_word(sp),
        }
    }

    /// Whether what is in RAM at that time is what the user means to debug.
    pub fn is_loaded_at(self, time: TStates) -> bool {
        match self {
            Self::None => true,
            Self::Awaited => false,
            Self::Started { at, .. } => time >= at,
        }
    }

    pub fn origin(self) -> Origin {
        match self {
            Self::Started { at, sp, .. } => Origin {
                time: at,
                sp: Some(sp),
            },
            _ => Origin {
                time: TStates::ZERO,
                sp: None,
            },
        }
    }

    pub fn ending_at(self, pc: Address) -> Option<&'static str> {
        self.endings()
            .find(|&(address, _)| address == pc)
            .map(|(_, text)| text)
    }

    /// The addresses at which it ends, and what to say of each.
    pub fn endings(self) -> impl Iterator<Item = (Address, &'static str)> {
        let endings = match self {
            Self::Started { returns_to, .. } => Some([
                (Address::ram(returns_to), "The program has returned to DOS."),
                (
                    Address::ram(WARM_START),
                    "The program has jumped to 0, which restarts DOS.",
                ),
                (
                    CRASH,
                    "The program has run into RST 38, as unused memory holds.",
                ),
            ]),
            _ => None,
        };
        endings.into_iter().flatten()
    }
}
