//! The CPU as plain data, and the way in and out of the core.

use serde::{Deserialize, Serialize};

use super::{Cpu, Registers};
use crate::clock::TStates;

/// Offsets in the core's serialized form: the only access to its alternate set, IFFs and mode.
mod layout {
    pub const AF: usize = 0;
    pub const BC: usize = 2;
    pub const DE: usize = 4;
    pub const HL: usize = 6;
    pub const I: usize = 8;
    pub const IX: usize = 10;
    pub const IY: usize = 12;
    pub const SP: usize = 14;
    pub const ALTERNATE: usize = 16;
    /// Low byte first, unlike the pairs.
    pub const PC: usize = 32;
    pub const IFF1: usize = 34;
    pub const IFF2: usize = 35;
    pub const IM: usize = 36;
    pub const SIZE: usize = 53;
}

const HIGHEST_MODE: u8 = 2;

/// Everything about the CPU between two instructions.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CpuState {
    pub registers: Registers,
    pub clock: TStates,
    pub halted: bool,
    /// The last instruction was `EI` or a lone prefix.
    pub interrupts_held_off: bool,
    /// The last instruction was `LD A,I` or `LD A,R`.
    pub iff2_just_read: bool,
}

impl Cpu {
    pub fn from_state(state: &CpuState) -> Self {
        let mut cpu = Self {
            core: iz80::Cpu::new(),
            now: TStates::ZERO,
            refresh: 0,
            refresh_top: 0,
            halted: false,
            hold_off_at: TStates::NEVER,
            iff2_read_at: TStates::NEVER,
        };
        cpu.restore(state);
        cpu
    }

    pub fn state(&self) -> CpuState {
        CpuState {
            registers: self.registers(),
            clock: self.now,
            halted: self.halted,
            interrupts_held_off: self.hold_off_at == self.now,
            iff2_just_read: self.iff2_read_at == self.now,
        }
    }

    /// Far cheaper than [`Cpu::from_state`], which has the core build its opcode tables.
    pub fn restore(&mut self, state: &CpuState) {
        let now_if = |flag| if flag { state.clock } else { TStates::NEVER };
        self.set_registers(&state.registers);
        self.now = state.clock;
        self.halted = state.halted;
        self.hold_off_at = now_if(state.interrupts_held_off);
        self.iff2_read_at = now_if(state.iff2_just_read);
    }

    pub fn registers(&self) -> Registers {
        let bytes = self.core.serialize();
        let pair = |at: usize| u16::from_be_bytes([bytes[at], bytes[at + 1]]);
        Registers {
            af: pair(layout::AF),
            bc: pair(layout::BC),
            de: pair(layout::DE),
            hl: pair(layout::HL),
            af_alt: pair(layout::ALTERNATE + layout::AF),
            bc_alt: pair(layout::ALTERNATE + layout::BC),
            de_alt: pair(layout::ALTERNATE + layout::DE),
            hl_alt: pair(layout::ALTERNATE + layout::HL),
            ix: pair(layout::IX),
            iy: pair(layout::IY),
            sp: pair(layout::SP),
            pc: pair(layout::PC).swap_bytes(),
            i: bytes[layout::I],
            r: self.r(),
            iff1: bytes[layout::IFF1] != 0,
            iff2: bytes[layout::IFF2] != 0,
            im: bytes[layout::IM],
        }
    }

    /// Moving PC also leaves `HALT`.
    pub fn set_registers(&mut self, registers: &Registers) {
        self.halted &= registers.pc == self.pc();
        let mut bytes = [0; layout::SIZE];
        for (at, pair) in [
            (layout::AF, registers.af),
            (layout::BC, registers.bc),
            (layout::DE, registers.de),
            (layout::HL, registers.hl),
            (layout::ALTERNATE + layout::AF, registers.af_alt),
            (layout::ALTERNATE + layout::BC, registers.bc_alt),
            (layout::ALTERNATE + layout::DE, registers.de_alt),
            (layout::ALTERNATE + layout::HL, registers.hl_alt),
            (layout::IX, registers.ix),
            (layout::IY, registers.iy),
            (layout::SP, registers.sp),
            (layout::PC, registers.pc.swap_bytes()),
        ] {
            bytes[at..at + 2].copy_from_slice(&pair.to_be_bytes());
        }
        bytes[layout::I] = registers.i;
        bytes[layout::IFF1] = registers.iff1.into();
        bytes[layout::IFF2] = registers.iff2.into();
        bytes[layout::IM] = registers.im.min(HIGHEST_MODE);
        self.core
            .deserialize(&bytes)
            .expect("the pinned core takes exactly this many bytes");
        self.set_r(registers.r);
    }
}
