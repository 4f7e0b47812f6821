//! The two ways in which the core is connected to a [`Bus`].

use super::{Bus, MemoryBus};
use crate::clock::TStates;

/// For the instructions that use no port: nearly all, so this is as thin as can be.
pub struct MemoryOnly<M>(pub M);

impl<M: MemoryBus> iz80::Machine for MemoryOnly<M> {
    fn peek(&mut self, address: u16) -> u8 {
        self.0.read(address)
    }

    fn poke(&mut self, address: u16, value: u8) {
        self.0.write(address, value);
    }

    fn peek16(&mut self, address: u16) -> u16 {
        u16::from_le_bytes([self.peek(address), self.peek(address.wrapping_add(1))])
    }

    fn poke16(&mut self, address: u16, value: u16) {
        let [low, high] = value.to_le_bytes();
        self.poke(address, low);
        self.poke(address.wrapping_add(1), high);
    }

    fn port_in(&mut self, _: u16) -> u8 {
        unreachable!("every port instruction is classed for repair")
    }

    fn port_out(&mut self, _: u16, _: u8) {
        unreachable!("every port instruction is classed for repair")
    }
}

/// For the instructions under repair: it can feed the core another opcode, gives port accesses
/// their time and true address, and remembers the last byte moved.
pub struct Feed<'a, B> {
    bus: &'a mut B,
    /// Given for the first reads. That goes by count, not address, as the stack may overlap PC.
    script: &'a [u8],
    strobe: TStates,
    port_high_offset: i8,
    pub last_byte: u8,
}

impl<'a, B> Feed<'a, B> {
    /// Any port access happens at `strobe`.
    pub fn new(bus: &'a mut B, strobe: TStates) -> Self {
        Self {
            bus,
            script: &[],
            strobe,
            port_high_offset: 0,
            last_byte: 0,
        }
    }

    pub fn script(self, script: &'a [u8]) -> Self {
        Self { script, ..self }
    }

    /// Corrects A15-A8, which the core takes from B on the wrong side of a decrement.
    pub fn port_high_offset(self, port_high_offset: i8) -> Self {
        Self {
            port_high_offset,
            ..self
        }
    }

    fn port(&self, address: u16) -> u16 {
        address.wrapping_add_signed(i16::from(self.port_high_offset) << 8)
    }
}

impl<B: Bus> iz80::Machine for Feed<'_, B> {
    fn peek(&mut self, address: u16) -> u8 {
        match self.script.split_off_first() {
            Some(&byte) => byte,
            None => self.bus.read(address),
        }
    }

    fn poke(&mut self, address: u16, value: u8) {
        self.last_byte = value;
        self.bus.write(address, value);
    }

    fn port_in(&mut self, address: u16) -> u8 {
        self.last_byte = self.bus.input(self.strobe, self.port(address));
        self.last_byte
    }

    fn port_out(&mut self, address: u16, value: u8) {
        self.last_byte = value;
        self.bus.output(self.strobe, self.port(address), value);
    }
}
