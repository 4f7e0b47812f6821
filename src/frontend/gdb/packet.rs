//! The framing of GDB's remote protocol: `$payload#checksum`, and a lone byte to interrupt.

/// The most that a payload may hold.
pub const LONGEST: usize = 0x4000;
const INTERRUPT: u8 = 0x03;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Incoming {
    Packet(String),
    Interrupt,
    /// A packet whose checksum is wrong.
    Garbled,
    /// A packet that was too long to keep.
    Oversized,
    /// The client asks for the last packet again.
    Resend,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum State {
    #[default]
    Between,
    Payload,
    Checksum(Option<u8>),
}

#[derive(Default)]
pub struct Decoder {
    state: State,
    /// Up to one byte more than is allowed.
    payload: Vec<u8>,
}

impl Decoder {
    /// A `$` always starts afresh, so that nothing malformed can swallow what comes after it.
    pub fn take(&mut self, byte: u8) -> Option<Incoming> {
        match (self.state, byte) {
            (_, b'$') => {
                *self = Self {
                    state: State::Payload,
                    payload: Vec::new(),
                }
            }
            (State::Between, INTERRUPT) => return Some(Incoming::Interrupt),
            (State::Between, b'-') => return Some(Incoming::Resend),
            (State::Between, _) => {}
            (State::Payload, b'#') => self.state = State::Checksum(None),
            (State::Payload, _) => self
                .payload
                .extend((self.payload.len() <= LONGEST).then_some(byte)),
            (State::Checksum(None), _) => self.state = State::Checksum(Some(byte)),
            (State::Checksum(Some(first)), _) => {
                let payload = std::mem::take(self).payload;
                let stated = str::from_utf8(&[first, byte]).ok().and_then(from_hex);
                return Some(match stated {
                    _ if payload.len() > LONGEST => Incoming::Oversized,
                    Some(stated) if stated == [checksum(&payload)] => {
                        Incoming::Packet(String::from_utf8_lossy(&payload).into_owned())
                    }
                    _ => Incoming::Garbled,
                });
            }
        }
        None
    }
}

fn checksum(payload: &[u8]) -> u8 {
    payload.iter().fold(0, |sum, &byte| sum.wrapping_add(byte))
}

pub fn frame(payload: &str) -> String {
    format!("${payload}#{:02x}", checksum(payload.as_bytes()))
}

pub fn to_hex(bytes: impl IntoIterator<Item = u8>) -> String {
    bytes
        .into_iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}

pub fn from_hex(text: &str) -> Option<Vec<u8>> {
    let (pairs, []) = text.as_bytes().as_chunks::<2>() else {
        return None;
    };
    let digit = |byte: u8| char::from(byte).to_digit(16);
    pairs
        .iter()
        .map(|&[high, low]| Some((digit(high)? << 4 | digit(low)?) as u8))
        .collect()
}
