//! Zilog Z80 PIO: two 8-bit ports with handshake lines and vectored interrupts.
//!
//! Sources: the published control words and modes, and MAME's behaviour for reads in each mode.
//! Known gaps: READY moves with the access, not on the next clock edge, and a new interrupt enable
//! takes effect at once, not at the next opcode fetch.

use serde::{Deserialize, Serialize};

use super::daisy::Link;

const IS_COMMAND: u8 = 0x01;
const COMMAND_BITS: u8 = 0x0F;
const SET_MODE: u8 = 0x0F;
const SET_INTERRUPT_CONTROL: u8 = 0x07;
const SET_INTERRUPT_ENABLE: u8 = 0x03;
const MODE_SHIFT: u8 = 6;
const INTERRUPT_ENABLE: u8 = 0x80;
const MATCH_ALL: u8 = 0x40;
const ACTIVE_HIGH: u8 = 0x20;
const MASK_FOLLOWS: u8 = 0x10;
const PULLED_UP: u8 = 0xFF;

/// One of the two ports. A has the higher interrupt priority.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Port {
    A,
    B,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Mode {
    Output,
    Input,
    /// Port A only. Its own handshake lines serve for output, and port B's for input.
    Bidirectional,
    BitControl,
}

/// What the next control byte means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Expecting {
    Command,
    Directions,
    Mask,
}

/// The registers and lines of one port.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct PortLogic {
    mode: Mode,
    expecting: Expecting,
    output: u8,
    input: u8,
    pins: u8,
    strobe_high: bool,
    ready: bool,
    /// In bit control mode, a 1 is an input.
    directions: u8,
    /// In bit control mode, a 0 is watched.
    mask: u8,
    match_all: bool,
    active_high: bool,
    /// Only the start of a match interrupts.
    matching: bool,
    vector: u8,
    interrupt_enabled: bool,
    /// A request made while interrupts are off waits here for them.
    interrupt_held: bool,
    link: Link,
}

impl Default for PortLogic {
    fn default() -> Self {
        Self {
            mode: Mode::Input,
            expecting: Expecting::Command,
            output: 0,
            input: PULLED_UP,
            pins: PULLED_UP,
            strobe_high: true,
            ready: false,
            directions: 0xFF,
            mask: 0xFF,
            match_all: false,
            active_high: false,
            matching: false,
            vector: 0,
            interrupt_enabled: false,
            interrupt_held: false,
            link: Link::default(),
        }
    }
}

impl PortLogic {
    fn request_interrupt(&mut self) {
        if self.interrupt_enabled {
            self.link.requested = true;
        } else {
            self.interrupt_held = true;
        }
    }

    fn enable_interrupt(&mut self, enabled: bool) {
        let pending = self.link.requested || self.interrupt_held;
        self.interrupt_enabled = enabled;
        self.link.requested = pending && enabled;
        self.interrupt_held = pending && !enabled;
    }

    fn mixed_bits(&self) -> u8 {
        (self.pins & self.directions) | (self.output & !self.directions)
    }

    fn watch_bits(&mut self) {
        let watched = !self.mask;
        let active = watched
            & if self.active_high {
                self.mixed_bits()
            } else {
                !self.mixed_bits()
            };
        let matching = self.mode == Mode::BitControl
            && self.expecting == Expecting::Command
            && active != 0
            && (!self.match_all || active == watched);
        if matching && !self.matching {
            self.request_interrupt();
        }
        self.matching = matching;
    }

    fn set_mode(&mut self, mode: Mode) {
        self.mode = mode;
        self.ready = false;
        if mode == Mode::BitControl {
            self.expecting = Expecting::Directions;
        }
    }

    fn set_interrupt_control(&mut self, value: u8) {
        self.match_all = value & MATCH_ALL != 0;
        self.active_high = value & ACTIVE_HIGH != 0;
        if value & MASK_FOLLOWS != 0 {
            self.expecting = Expecting::Mask;
            // Announcing a mask drops a pending request, in every mode.
            self.link.requested = false;
            self.interrupt_held = false;
        }
        self.enable_interrupt(value & INTERRUPT_ENABLE != 0);
    }
}

/// The parallel chip. Its pins and strobes start high.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pio {
    a: PortLogic,
    b: PortLogic,
}

impl Pio {
    /// The CPU reads a port, which tells the peripheral that there is room for another byte.
    pub fn read_data(&mut self, port: Port) -> u8 {
        match self.port(port).mode {
            Mode::Input => self.port_mut(port).ready = true,
            Mode::Bidirectional => self.b.ready = true,
            Mode::Output | Mode::BitControl => {}
        }
        self.peek_data(port)
    }

    /// What a read would give.
    pub fn peek_data(&self, port: Port) -> u8 {
        let logic = self.port(port);
        match logic.mode {
            Mode::Output => logic.output,
            Mode::Bidirectional if !logic.strobe_high => logic.output,
            Mode::Input | Mode::Bidirectional => logic.input,
            Mode::BitControl => logic.mixed_bits(),
        }
    }

    /// The CPU writes a port's output register.
    pub fn write_data(&mut self, port: Port, value: u8) {
        let logic = self.port_mut(port);
        logic.output = value;
        logic.ready |= matches!(logic.mode, Mode::Output | Mode::Bidirectional);
        logic.watch_bits();
    }

    /// The CPU writes a port's control register.
    pub fn write_control(&mut self, port: Port, value: u8) {
        let logic = self.port_mut(port);
        match std::mem::replace(&mut logic.expecting, Expecting::Command) {
            Expecting::Directions => logic.directions = value,
            Expecting::Mask => logic.mask = value,
            Expecting::Command if value & IS_COMMAND == 0 => logic.vector = value,
            Expecting::Command => match value & COMMAND_BITS {
                SET_MODE => match (value >> MODE_SHIFT, port) {
                    (0, _) => logic.set_mode(Mode::Output),
                    (1, _) => logic.set_mode(Mode::Input),
                    (2, Port::A) => logic.set_mode(Mode::Bidirectional),
                    (2, Port::B) => {}
                    _ => logic.set_mode(Mode::BitControl),
                },
                SET_INTERRUPT_CONTROL => logic.set_interrupt_control(value),
                SET_INTERRUPT_ENABLE => logic.enable_interrupt(value & INTERRUPT_ENABLE != 0),
                _ => {}
            },
        }
        logic.watch_bits();
        self.latch_inputs();
    }

    /// The peripheral drives a port's pins.
    pub fn set_pins(&mut self, port: Port, pins: u8) {
        let logic = self.port_mut(port);
        logic.pins = pins;
        logic.watch_bits();
        self.latch_inputs();
    }

    /// The peripheral drives a strobe. Its rising edge ends the handshake and interrupts.
    pub fn set_strobe(&mut self, port: Port, high: bool) {
        let handshakes =
            self.port(port).mode != Mode::BitControl || self.a.mode == Mode::Bidirectional;
        let logic = self.port_mut(port);
        if handshakes && high && !logic.strobe_high {
            logic.ready = false;
            logic.request_interrupt();
        }
        logic.strobe_high = high;
        self.latch_inputs();
    }

    /// A port's READY line.
    pub fn ready(&self, port: Port) -> bool {
        self.port(port).ready
    }

    /// What the chip drives on a port's pins; those it leaves alone are high.
    pub fn output(&self, port: Port) -> u8 {
        let logic = self.port(port);
        match logic.mode {
            Mode::Output => logic.output,
            Mode::Bidirectional if !logic.strobe_high => logic.output,
            Mode::Input | Mode::Bidirectional => PULLED_UP,
            Mode::BitControl => logic.output | logic.directions,
        }
    }

    /// A port's place in the daisy chain.
    pub fn interrupt(&self, port: Port) -> &Link {
        &self.port(port).link
    }

    /// The same, for acknowledge and RETI.
    pub fn interrupt_mut(&mut self, port: Port) -> &mut Link {
        &mut self.port_mut(port).link
    }

    /// What a port puts on the bus when its interrupt is acknowledged.
    pub fn vector(&self, port: Port) -> u8 {
        self.port(port).vector
    }

    /// An input register follows its pins for as long as its strobe is low.
    fn latch_inputs(&mut self) {
        let a_strobe_high = match self.a.mode {
            Mode::Bidirectional => self.b.strobe_high,
            _ => self.a.strobe_high,
        };
        if !a_strobe_high {
            self.a.input = self.a.pins;
        }
        if !self.b.strobe_high {
            self.b.input = self.b.pins;
        }
    }

    fn port(&self, port: Port) -> &PortLogic {
        match port {
            Port::A => &self.a,
            Port::B => &self.b,
        }
    }

    fn port_mut(&mut self, port: Port) -> &mut PortLogic {
        match port {
            Port::A => &mut self.a,
            Port::B => &mut self.b,
        }
    }
}

#[cfg(test)]
mod tests;
