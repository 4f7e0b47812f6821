//! Turns bytes into Z80 instructions, the undocumented ones too. It knows nothing of the Einstein.

mod decode;
#[cfg(test)]
pub mod tests;

use std::fmt;

use super::instruction_length;

/// The longest instruction, in bytes.
pub const LONGEST: usize = 4;

/// One instruction. It is displayed in Zilog's syntax, as an assembler accepts it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instruction {
    pub mnemonic: &'static str,
    pub operands: Vec<Operand>,
    pub length: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    /// A register, a condition, or memory at a register.
    Fixed(&'static str),
    /// A bit number or an interrupt mode.
    Digit(u8),
    Byte(u8),
    Word(u16),
    /// Where a jump or call goes.
    Target(u16),
    /// Where `RST` goes.
    Restart(u8),
    Memory(u16),
    Indexed(&'static str, i8),
    Port(u8),
}

impl Instruction {
    /// Decodes the instruction that starts with `bytes` and lies at `address`.
    pub fn decode(address: u16, bytes: [u8; LONGEST]) -> Self {
        let length = instruction_length([bytes[0], bytes[1]]);
        let next = address.wrapping_add(length.into());
        let (mnemonic, operands) = decode::instruction(&bytes[..length.into()], next);
        Self {
            mnemonic,
            operands,
            length,
        }
    }

    /// The text, with each number that `name` has a name for replaced by it.
    pub fn text(&self, name: impl Fn(Operand) -> Option<String>) -> String {
        let mut text = self.mnemonic.to_owned();
        for (index, &operand) in self.operands.iter().enumerate() {
            text.push(if index == 0 { ' ' } else { ',' });
            text += &match (operand, name(operand)) {
                (Operand::Memory(_) | Operand::Port(_), Some(name)) => format!("({name})"),
                (_, Some(name)) => name,
                (_, None) => operand.to_string(),
            };
        }
        text
    }
}

impl fmt::Display for Instruction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text(|_| None))
    }
}

impl fmt::Display for Operand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Fixed(text) => f.write_str(text),
            Self::Digit(digit) => write!(f, "{digit}"),
            Self::Byte(byte) | Self::Restart(byte) => write!(f, "{byte:#04X}"),
            Self::Word(word) | Self::Target(word) => write!(f, "{word:#06X}"),
            Self::Memory(address) => write!(f, "({address:#06X})"),
            Self::Indexed(index, offset) => write!(f, "({index}{offset:+})"),
            Self::Port(port) => write!(f, "({port:#04X})"),
        }
    }
}

/// What an instruction may do to the flow of control and the stack. It is quick to work out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// `CALL` or `RST`, perhaps on a condition.
    Call,
    /// `RET`, `RETI` or `RETN`, perhaps on a condition.
    Return,
    /// `JP (HL)`, `JP (IX)` or `JP (IY)`.
    ComputedJump,
    /// A block instruction that runs again until its count is done.
    Repeat,
    Push,
    LoadStackPointer,
    Other,
}

impl Flow {
    #[inline]
    pub fn of(bytes: [u8; LONGEST]) -> Self {
        decode::flow(bytes)
    }
}
