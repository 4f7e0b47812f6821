//! The Z80's registers, together and by name.

use std::fmt;

use serde::{Deserialize, Serialize};

// The bits of F.
pub(super) const FLAG_S: u8 = 0x80;
pub(super) const FLAG_Z: u8 = 0x40;
pub(super) const FLAGS_5_AND_3: u8 = 0x28;
pub(super) const FLAG_PV: u8 = 0x04;
pub(super) const FLAG_C: u8 = 0x01;

/// All of the Z80's registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Registers {
    /// The accumulator and the flags.
    pub af: u16,
    /// B and C.
    pub bc: u16,
    /// D and E.
    pub de: u16,
    /// H and L.
    pub hl: u16,
    /// AF'.
    pub af_alt: u16,
    /// BC'.
    pub bc_alt: u16,
    /// DE'.
    pub de_alt: u16,
    /// HL'.
    pub hl_alt: u16,
    /// The first index register.
    pub ix: u16,
    /// The second index register.
    pub iy: u16,
    /// The stack pointer.
    pub sp: u16,
    /// The program counter.
    pub pc: u16,
    /// The page of the interrupt vectors.
    pub i: u8,
    /// The refresh counter.
    pub r: u8,
    /// Whether interrupts are enabled.
    pub iff1: bool,
    /// The copy of `iff1` that `LD A,I` reads.
    pub iff2: bool,
    /// The interrupt mode, 0 to 2.
    pub im: u8,
}

/// As at power-on.
impl Default for Registers {
    fn default() -> Self {
        Self {
            af: 0xFFFF,
            bc: 0,
            de: 0,
            hl: 0,
            af_alt: 0,
            bc_alt: 0,
            de_alt: 0,
            hl_alt: 0,
            ix: 0xFFFF,
            iy: 0xFFFF,
            sp: 0xFFFF,
            pc: 0,
            i: 0,
            r: 0,
            iff1: false,
            iff2: false,
            im: 0,
        }
    }
}

/// The name of a register or of a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names are the Z80's own")]
#[rustfmt::skip]
pub enum Register {
    A, F, B, C, D, E, H, L, I, R, IXH, IXL, IYH, IYL,
    AF, BC, DE, HL, IX, IY, SP, PC,
    AFAlt, BCAlt, DEAlt, HLAlt,
}

#[rustfmt::skip]
const NAMES: [(Register, &str); 26] = {
    use Register::*;
    [
        (A, "A"), (F, "F"), (B, "B"), (C, "C"), (D, "D"), (E, "E"), (H, "H"), (L, "L"),
        (I, "I"), (R, "R"), (IXH, "IXH"), (IXL, "IXL"), (IYH, "IYH"), (IYL, "IYL"),
        (AF, "AF"), (BC, "BC"), (DE, "DE"), (HL, "HL"), (IX, "IX"), (IY, "IY"),
        (SP, "SP"), (PC, "PC"), (AFAlt, "AF'"), (BCAlt, "BC'"), (DEAlt, "DE'"), (HLAlt, "HL'"),
    ]
};

impl Register {
    /// The register of that name, in either case.
    pub(crate) fn named(name: &str) -> Option<Self> {
        let entry = NAMES.iter().find(|(_, own)| own.eq_ignore_ascii_case(name));
        entry.map(|&(register, _)| register)
    }

    /// The bits that it has.
    pub(crate) fn mask(self) -> u16 {
        let mut registers = Registers::default();
        registers.set(self, u16::MAX);
        registers.get(self)
    }

    pub(crate) fn names() -> impl Iterator<Item = &'static str> {
        NAMES.iter().map(|&(_, name)| name)
    }
}

impl fmt::Display for Register {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(NAMES[*self as usize].1)
    }
}

/// Where a named register is kept.
enum Place<'a> {
    Byte(&'a mut u8),
    High(&'a mut u16),
    Low(&'a mut u16),
    Pair(&'a mut u16),
}

impl Registers {
    /// The value of one register or pair.
    pub fn get(&self, register: Register) -> u16 {
        match { *self }.place(register) {
            Place::Byte(byte) => (*byte).into(),
            Place::High(pair) => *pair >> 8,
            Place::Low(pair) => *pair & 0xFF,
            Place::Pair(pair) => *pair,
        }
    }

    /// Sets one register or pair. An 8-bit register takes the low byte of `value`.
    pub fn set(&mut self, register: Register, value: u16) {
        match self.place(register) {
            Place::Byte(byte) => *byte = value as u8,
            Place::High(pair) => *pair = *pair & 0xFF | value << 8,
            Place::Low(pair) => *pair = *pair & 0xFF00 | value & 0xFF,
            Place::Pair(pair) => *pair = value,
        }
    }

    fn place(&mut self, register: Register) -> Place<'_> {
        use Place::{Byte, High, Low, Pair};
        match register {
            Register::A => High(&mut self.af),
            Register::F => Low(&mut self.af),
            Register::B => High(&mut self.bc),
            Register::C => Low(&mut self.bc),
            Register::D => High(&mut self.de),
            Register::E => Low(&mut self.de),
            Register::H => High(&mut self.hl),
            Register::L => Low(&mut self.hl),
            Register::I => Byte(&mut self.i),
            Register::R => Byte(&mut self.r),
            Register::IXH => High(&mut self.ix),
            Register::IXL => Low(&mut self.ix),
            Register::IYH => High(&mut self.iy),
            Register::IYL => Low(&mut self.iy),
            Register::AF => Pair(&mut self.af),
            Register::BC => Pair(&mut self.bc),
            Register::DE => Pair(&mut self.de),
            Register::HL => Pair(&mut self.hl),
            Register::IX => Pair(&mut self.ix),
            Register::IY => Pair(&mut self.iy),
            Register::SP => Pair(&mut self.sp),
            Register::PC => Pair(&mut self.pc),
            Register::AFAlt => Pair(&mut self.af_alt),
            Register::BCAlt => Pair(&mut self.bc_alt),
            Register::DEAlt => Pair(&mut self.de_alt),
            Register::HLAlt => Pair(&mut self.hl_alt),
        }
    }
}
