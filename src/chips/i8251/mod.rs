//! Intel 8251A serial chip, with the far end of its line.
//!
//! Sources: the published mode, command and status words, MAME's behaviour for the two enable
//! bits, and the statuses that the Einstein diagnostic ROM expects with nothing attached.
//! Known gaps: the line carries whole characters, each taking its true time. The far end ignores
//! RTS and DTR. It always uses the chip's format, and waits rather than overrun it or send to a
//! disabled receiver, so the three error flags never rise.
//! A break is not sent, and synchronous mode neither hunts nor fills gaps with sync characters.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::Invalid;
use crate::clock::TStates;

const TRANSMIT_ENABLE: u8 = 0x01;
const RECEIVE_ENABLE: u8 = 0x04;
const INTERNAL_RESET: u8 = 0x40;

const TRANSMITTER_READY: u8 = 0x01;
const RECEIVER_READY: u8 = 0x02;
const TRANSMITTER_EMPTY: u8 = 0x04;
const DATA_SET_READY: u8 = 0x80;

/// The mode word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
struct Mode(u8);

impl Mode {
    const PARITY: u8 = 0x10;
    const SINGLE_SYNC: u8 = 0x80;

    /// Clock pulses a bit; none in synchronous mode.
    fn clock_factor(self) -> Option<u32> {
        [None, Some(1), Some(16), Some(64)][usize::from(self.0 & 3)]
    }

    fn data_bits(self) -> u32 {
        5 + u32::from((self.0 >> 2) & 3)
    }

    fn clocks_per_character(self) -> u32 {
        let bits = self.data_bits() + u32::from(self.0 & Self::PARITY != 0);
        let half_stop_bits = [2, 2, 3, 4][usize::from(self.0 >> 6)];
        match self.clock_factor() {
            Some(factor) => (1 + bits) * factor + (half_stop_bits * factor).div_ceil(2),
            None => bits,
        }
    }
}

/// What the next control byte means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Expecting {
    #[default]
    Mode,
    TwoSyncCharacters,
    OneSyncCharacter,
    Command,
}

/// A character on its way along the line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Character {
    byte: u8,
    /// At `since`, it needed this many more clock pulses.
    clocks_left: u32,
    since: TStates,
}

/// One direction of the line.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Shifter {
    /// The period of its clock input, unless that is stopped.
    clock: Option<TStates>,
    character: Option<Character>,
}

impl Shifter {
    fn start(&mut self, now: TStates, byte: u8, mode: Mode) {
        self.character = Some(Character {
            byte: byte & (u8::MAX >> (u8::BITS - mode.data_bits())),
            clocks_left: mode.clocks_per_character(),
            since: now,
        });
    }

    fn done_at(&self) -> TStates {
        match (self.character, self.clock) {
            (Some(character), Some(period)) => {
                character.since + period * character.clocks_left.into()
            }
            _ => TStates::NEVER,
        }
    }

    /// The character and the time of its last bit, once that has passed.
    fn take_finished(&mut self, now: TStates) -> Option<(u8, TStates)> {
        let at = self.done_at();
        let character = self
            .character
            .take_if(|_| at <= now && at != TStates::NEVER)?;
        Some((character.byte, at))
    }

    fn set_clock(&mut self, now: TStates, clock: Option<TStates>) {
        if clock == self.clock {
            return;
        }
        if let Some(character) = &mut self.character {
            let pulses = self
                .clock
                .and_then(|period| (now - character.since).0.checked_div(period.0));
            character.clocks_left -= pulses.unwrap_or(0).min(character.clocks_left.into()) as u32;
            character.since = now;
        }
        self.clock = clock;
    }
}

/// The serial chip.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct I8251 {
    expecting: Expecting,
    mode: Mode,
    command: u8,
    transmit_buffer: Option<u8>,
    /// The buffered character was free to go when the transmitter was disabled, so it still goes.
    draining: bool,
    transmitter: Shifter,
    receive_buffer: u8,
    receiver_ready: bool,
    receiver: Shifter,
    /// Something is plugged in, and asserts CTS and DSR.
    attached: bool,
    /// What the far end has yet to send.
    queue: VecDeque<u8>,
    #[serde(skip)]
    sent: Vec<u8>,
}

/// Bytes already sent are output, not state.
impl PartialEq for I8251 {
    fn eq(&self, other: &Self) -> bool {
        (self.expecting, self.mode, self.command, self.attached)
            == (other.expecting, other.mode, other.command, other.attached)
            && (self.transmit_buffer, self.draining, &self.transmitter)
                == (other.transmit_buffer, other.draining, &other.transmitter)
            && (self.receive_buffer, self.receiver_ready)
                == (other.receive_buffer, other.receiver_ready)
            && (&self.receiver, &self.queue) == (&other.receiver, &other.queue)
    }
}

impl Eq for I8251 {}

impl I8251 {
    /// The CPU reads the status.
    pub fn read_status(&mut self, now: TStates) -> u8 {
        self.catch_up(now);
        self.peek_status()
    }

    /// The CPU takes the received character.
    pub fn read_data(&mut self, now: TStates) -> u8 {
        self.catch_up(now);
        let byte = self.receive_buffer;
        self.receiver_ready = false;
        // The far end has been holding this one back.
        if let Some((next, _)) = self.receiver.take_finished(now) {
            self.deliver(now, next);
        }
        byte
    }

    /// The CPU writes a mode, a sync character or a command.
    pub fn write_control(&mut self, now: TStates, value: u8) {
        self.catch_up(now);
        self.expecting = match self.expecting {
            Expecting::Mode => {
                self.mode = Mode(value);
                match self.mode.clock_factor() {
                    Some(_) => Expecting::Command,
                    None if value & Mode::SINGLE_SYNC != 0 => Expecting::OneSyncCharacter,
                    None => Expecting::TwoSyncCharacters,
                }
            }
            Expecting::TwoSyncCharacters => Expecting::OneSyncCharacter,
            Expecting::OneSyncCharacter => Expecting::Command,
            Expecting::Command if value & INTERNAL_RESET != 0 => {
                self.reset(now);
                Expecting::Mode
            }
            Expecting::Command => {
                self.draining = self.transmit_buffer.is_some()
                    && self.may_transmit()
                    && value & TRANSMIT_ENABLE == 0;
                self.command = value;
                Expecting::Command
            }
        };
        self.start_transmitter(now);
        self.start_receiver(now);
    }

    /// The CPU writes a character to send.
    pub fn write_data(&mut self, now: TStates, value: u8) {
        self.catch_up(now);
        self.transmit_buffer = Some(value);
        self.draining = false;
        self.start_transmitter(now);
    }

    /// Pulses the RESET pin. The far end will send again what the CPU had not taken.
    pub fn reset(&mut self, now: TStates) {
        self.catch_up(now);
        if let Some(character) = self.receiver.character.take() {
            self.queue.push_front(character.byte);
        }
        if std::mem::take(&mut self.receiver_ready) {
            self.queue.push_front(self.receive_buffer);
        }
        self.transmit_buffer = None;
        self.draining = false;
        self.transmitter.character = None;
        self.command = 0;
        self.expecting = Expecting::Mode;
    }

    /// Sets the period of each clock input; `None` is a stopped clock.
    pub fn set_clocks(
        &mut self,
        now: TStates,
        transmit: Option<TStates>,
        receive: Option<TStates>,
    ) {
        self.catch_up(now);
        self.transmitter.set_clock(now, transmit);
        self.receiver.set_clock(now, receive);
    }

    /// Drives CTS and DSR.
    pub fn set_attached(&mut self, now: TStates, attached: bool) {
        self.catch_up(now);
        self.attached = attached;
        self.start_transmitter(now);
    }

    /// Gives the far end bytes to send. It does so while the receiver is enabled.
    pub fn receive(&mut self, now: TStates, bytes: &[u8]) {
        self.catch_up(now);
        self.queue.extend(bytes);
        self.start_receiver(now);
    }

    /// How many bytes have yet to reach the chip's buffer.
    pub fn queued(&self) -> usize {
        self.queue.len() + usize::from(self.receiver.character.is_some())
    }

    /// Finishes the characters whose time has come.
    pub fn catch_up(&mut self, now: TStates) {
        while let Some((byte, at)) = self.transmitter.take_finished(now) {
            self.sent.push(byte);
            self.start_transmitter(at);
        }
        if !self.receiver_ready
            && let Some((byte, at)) = self.receiver.take_finished(now)
        {
            self.deliver(at, byte);
        }
    }

    /// The bytes that have reached the far end since the last call.
    pub fn take_sent(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.sent)
    }

    /// When the status could next change by itself.
    pub fn steady_until(&self) -> TStates {
        let arrival = if self.receiver_ready {
            TStates::NEVER
        } else {
            self.receiver.done_at()
        };
        arrival.min(self.transmitter.done_at())
    }

    /// The status, as of the last access.
    pub fn peek_status(&self) -> u8 {
        let flag = |bit, set| if set { bit } else { 0 };
        flag(TRANSMITTER_READY, self.transmit_buffer.is_none())
            | flag(RECEIVER_READY, self.receiver_ready)
            | flag(TRANSMITTER_EMPTY, self.transmitter.character.is_none())
            | flag(DATA_SET_READY, self.attached)
    }

    /// Refuses a state that the chip could not be in.
    pub fn validate(&self, now: TStates) -> Result<(), Invalid> {
        let characters = [self.transmitter.character, self.receiver.character];
        Invalid::unless(
            characters
                .iter()
                .flatten()
                .all(|character| character.since <= now),
            "the serial chip is ahead of the clock",
        )
    }

    fn deliver(&mut self, now: TStates, byte: u8) {
        self.receive_buffer = byte;
        self.receiver_ready = true;
        self.start_receiver(now);
    }

    fn may_transmit(&self) -> bool {
        self.attached && (self.command & TRANSMIT_ENABLE != 0 || self.draining)
    }

    fn start_transmitter(&mut self, now: TStates) {
        let free = self.may_transmit() && self.transmitter.character.is_none();
        if let Some(byte) = self.transmit_buffer.take_if(|_| free) {
            self.draining = false;
            self.transmitter.start(now, byte, self.mode);
        }
    }

    fn start_receiver(&mut self, now: TStates) {
        if self.command & RECEIVE_ENABLE != 0
            && self.receiver.character.is_none()
            && let Some(byte) = self.queue.pop_front()
        {
            self.receiver.start(now, byte, self.mode);
        }
    }
}

#[cfg(test)]
mod tests;
