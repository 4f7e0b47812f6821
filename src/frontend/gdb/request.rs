//! What a packet asks for.

use std::ops::Range;

use super::packet::from_hex;
use crate::debug::{ADDRESSES, Direction, Stride};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    /// Its answer never changes; an empty one means "not supported".
    Fixed(&'static str),
    TargetXml(Range<usize>),
    WhyStopped,
    ReadRegisters,
    WriteRegisters(Vec<u8>),
    ReadRegister(usize),
    WriteRegister(usize, Vec<u8>),
    ReadMemory(u16, usize),
    WriteMemory(u16, Vec<u8>),
    Insert(Point),
    Remove(Point),
    /// One stride, or with none for ever, from another address if one is given.
    Resume(Option<Stride>, Option<u16>),
    StepBack,
    ContinueBack,
    Monitor(String),
    Detach,
    Kill,
}

/// A client's breakpoint or watchpoint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Point {
    Software(u16),
    /// DeZog steps by means of these.
    Hardware(u16),
    Watch(Direction, u16, usize),
}

/// z88dk-gdb reads the size as decimal, and others as hex; either way it is within the limit.
const SUPPORTED: &str = "PacketSize=4000;qXfer:features:read+;ReverseStep+;ReverseContinue+";

impl Request {
    /// `None` if it is of a known kind, but malformed.
    pub fn parse(packet: &str) -> Option<Self> {
        let mut characters = packet.chars();
        let (kind, rest) = (characters.next(), characters.as_str());
        let from = || {
            if rest.is_empty() {
                Some(None)
            } else {
                hex(rest).map(Some)
            }
        };
        Some(match kind {
            Some('?') => Self::WhyStopped,
            Some('g') => Self::ReadRegisters,
            Some('G') => Self::WriteRegisters(from_hex(rest)?),
            Some('p') => Self::ReadRegister(hex(rest)?),
            Some('P') => {
                let (number, value) = rest.split_once('=')?;
                Self::WriteRegister(hex(number)?, from_hex(value)?)
            }
            Some('m') => {
                let (address, length) = rest.split_once(',')?;
                Self::ReadMemory(hex(address)?, hex(length)?)
            }
            Some('M') => {
                let (place, data) = rest.split_once(':')?;
                let (address, length) = place.split_once(',')?;
                Self::WriteMemory(
                    hex(address)?,
                    from_hex(data).filter(|bytes| Some(bytes.len()) == hex(length))?,
                )
            }
            Some('Z') => Self::Insert(point(rest)?),
            Some('z') => Self::Remove(point(rest)?),
            Some('c') => Self::Resume(None, from()?),
            Some('s') => Self::Resume(Some(Stride::Instruction), from()?),
            // z88dk-gdb's step over. The length that it gives leaves out inline data.
            Some('i') => Self::Resume(Some(Stride::OverCalls), None),
            Some('b') if rest == "s" => Self::StepBack,
            Some('b') if rest == "c" => Self::ContinueBack,
            Some('D') => Self::Detach,
            Some('k') => Self::Kill,
            Some('H' | 'T') => Self::Fixed("OK"),
            Some('q') => query(rest)?,
            _ => Self::Fixed(""),
        })
    }
}

fn query(text: &str) -> Option<Request> {
    if let Some(window) = text.strip_prefix("Xfer:features:read:") {
        let (offset, length) = window.strip_prefix("target.xml:")?.split_once(',')?;
        let offset: usize = hex(offset)?;
        return Some(Request::TargetXml(
            offset..offset.checked_add(hex(length)?)?,
        ));
    }
    if let Some(command) = text.strip_prefix("Rcmd,") {
        return Some(Request::Monitor(
            String::from_utf8(from_hex(command)?).ok()?,
        ));
    }
    Some(Request::Fixed(match text.split(':').next()? {
        "Supported" => SUPPORTED,
        "Attached" => "1",
        _ => "",
    }))
}

fn point(text: &str) -> Option<Point> {
    let mut fields = text.split([',', ';']);
    let (kind, address) = (fields.next()?, hex(fields.next()?)?);
    let direction = match kind {
        "0" => return Some(Point::Software(address)),
        "1" => return Some(Point::Hardware(address)),
        "2" => Direction::Write,
        "3" => Direction::Read,
        "4" => Direction::Either,
        _ => return None,
    };
    let length: usize = hex(fields.next()?)?;
    Some(Point::Watch(direction, address, length.clamp(1, ADDRESSES)))
}

fn hex<T: TryFrom<u64>>(text: &str) -> Option<T> {
    u64::from_str_radix(text, 16).ok()?.try_into().ok()
}
