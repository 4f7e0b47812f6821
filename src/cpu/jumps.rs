//! The conditional jumps, which the core mistimes, and which the adapter therefore executes.

use super::opcodes::fields;
use super::registers::{FLAG_C, FLAG_PV, FLAG_S, FLAG_Z};
use super::{Cpu, MemoryBus};

// Whole instructions, in T-states.
const JR_TAKEN: u64 = 12;
const JR_NOT_TAKEN: u64 = 7;
const JP: u64 = 10;

/// Where a jump leaves PC, whether taken or not, and how long it takes.
#[derive(Clone, Copy)]
pub struct Jump {
    pub to: u16,
    pub t_states: u64,
}

impl Cpu {
    /// Works out the `JR cc,e` at `pc`.
    #[inline(always)]
    pub(super) fn jump_relative_if(&self, opcode: u8, pc: u16, memory: &impl MemoryBus) -> Jump {
        let next = pc.wrapping_add(2);
        let (to, t_states) = if self.condition(fields(opcode).1 & 3) {
            let offset = memory.peek(pc.wrapping_add(1)) as i8;
            (next.wrapping_add_signed(offset.into()), JR_TAKEN)
        } else {
            (next, JR_NOT_TAKEN)
        };
        Jump { to, t_states }
    }

    /// Works out the `JP cc,nn` at `pc`.
    #[inline(always)]
    pub(super) fn jump_if(&self, opcode: u8, pc: u16, memory: &impl MemoryBus) -> Jump {
        let to = if self.condition(fields(opcode).1) {
            u16::from_le_bytes([1, 2].map(|offset| memory.peek(pc.wrapping_add(offset))))
        } else {
            pc.wrapping_add(3)
        };
        Jump { to, t_states: JP }
    }

    /// Tests NZ, Z, NC, C, PO, PE, P or M.
    #[inline(always)]
    fn condition(&self, code: u8) -> bool {
        let flag = [FLAG_Z, FLAG_C, FLAG_PV, FLAG_S][usize::from(code >> 1 & 3)];
        (self.core.immutable_registers().get8(iz80::Reg8::F) & flag != 0) == (code & 1 != 0)
    }
}
