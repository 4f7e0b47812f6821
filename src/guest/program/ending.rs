//! The ways in which a program ends.

use std::fmt;

use crate::guest::calls::{Call, JP};
use crate::machine::Machine;

/// `JR $`
const JUMP_TO_ITSELF: [u8; 2] = [0x18, 0xFE];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Returned(Return),
    /// The DOS gave up on this call after an error, and restarted.
    Aborted(Call),
    Crashed(Crash),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Return {
    Ret,
    WarmStart,
    Reset,
    /// To BASIC's prompt.
    Ready,
}

/// The addresses are those of the instruction at fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crash {
    /// `RST 38h`, which is what unused memory holds.
    Rst38(u16),
    /// An MCAL that enters the monitor.
    Monitor(u16),
    Halted(u16),
    /// A jump to itself with interrupts off.
    Looping(u16),
    /// It came to where the DOS used to be.
    DosOverwritten,
    /// An error that a BASIC program did not trap, and its line.
    BasicError(Option<u16>),
}

impl Crash {
    /// How the CPU is stuck, if only a reset would free it.
    pub fn hang_of(machine: &Machine) -> Option<Self> {
        let (cpu, pc) = (machine.cpu(), machine.cpu().pc());
        if machine.is_stuck() {
            return Some(Self::Halted(pc.wrapping_sub(1)));
        }
        let code = [0, 1, 2].map(|offset| machine.memory().read(pc.wrapping_add(offset)));
        let [low, high] = pc.to_le_bytes();
        let loops = code.starts_with(&JUMP_TO_ITSELF) || code == [JP, low, high];
        (loops && !cpu.interrupts_enabled()).then_some(Self::Looping(pc))
    }
}

/// What follows "the program".
impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Returned(Return::Ready) => write!(f, "has ended"),
            Self::Returned(_) => write!(f, "returned to DOS"),
            Self::Aborted(call) => write!(f, "was aborted by DOS, after an error in {call}"),
            Self::Crashed(crash) => crash.fmt(f),
        }
    }
}

impl fmt::Display for Crash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rst38(at) | Self::Monitor(at) => write!(f, "fell into the monitor at {at:#06X}"),
            Self::Halted(at) => write!(f, "halted with interrupts off at {at:#06X}"),
            Self::Looping(at) => write!(f, "hung in a loop with interrupts off at {at:#06X}"),
            Self::BasicError(Some(line)) => write!(f, "stopped with a BASIC error in line {line}"),
            Self::BasicError(None) => write!(f, "stopped with a BASIC error"),
            Self::DosOverwritten => write!(f, "overwrote the DOS, and then ran into it"),
        }
    }
}
