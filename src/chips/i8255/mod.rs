//! Intel 8255 parallel interface: three 8-bit ports.
//!
//! Source: the published control word.
//! Known gaps: the handshaking modes, 1 and 2, act as mode 0.

use serde::{Deserialize, Serialize};

const MODE_SET: u8 = 0x80;
const A_IS_INPUT: u8 = 0x10;
const C_UPPER_IS_INPUT: u8 = 0x08;
const B_IS_INPUT: u8 = 0x02;
const C_LOWER_IS_INPUT: u8 = 0x01;
const PULLED_UP: u8 = 0xFF;

/// What the two address pins select.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Register {
    A,
    B,
    C,
    Control,
}

/// The parallel chip. After reset every port is an input.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct I8255 {
    mode: u8,
    a: u8,
    b: u8,
    c: u8,
}

impl Default for I8255 {
    fn default() -> Self {
        Self::in_mode(MODE_SET | A_IS_INPUT | C_UPPER_IS_INPUT | B_IS_INPUT | C_LOWER_IS_INPUT)
    }
}

impl I8255 {
    /// Setting a mode clears the output latches.
    fn in_mode(mode: u8) -> Self {
        Self {
            mode,
            a: 0,
            b: 0,
            c: 0,
        }
    }

    /// Reads a port: `pins` for its input bits, and the latch for the rest.
    pub fn read(&self, register: Register, pins: u8) -> u8 {
        let input_bits = |flag, bits| if self.mode & flag != 0 { bits } else { 0 };
        let (latch, inputs) = match register {
            Register::A => (self.a, input_bits(A_IS_INPUT, 0xFF)),
            Register::B => (self.b, input_bits(B_IS_INPUT, 0xFF)),
            Register::C => (
                self.c,
                input_bits(C_UPPER_IS_INPUT, 0xF0) | input_bits(C_LOWER_IS_INPUT, 0x0F),
            ),
            Register::Control => return PULLED_UP,
        };
        (pins & inputs) | (latch & !inputs)
    }

    /// Writes a port's latch, sets the mode, or sets or resets one bit of port C.
    pub fn write(&mut self, register: Register, value: u8) {
        match register {
            Register::A => self.a = value,
            Register::B => self.b = value,
            Register::C => self.c = value,
            Register::Control if value & MODE_SET != 0 => *self = Self::in_mode(value),
            Register::Control => {
                let bit = (value >> 1) & 7;
                self.c = (self.c & !(1 << bit)) | ((value & 1) << bit);
            }
        }
    }

    /// The pins of port A, which float high while it is an input.
    pub fn port_a(&self) -> u8 {
        self.read(Register::A, PULLED_UP)
    }
}

#[cfg(test)]
mod tests;
