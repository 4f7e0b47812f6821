//! Watching the free BASIC run a program.

use std::sync::LazyLock;

use crate::guest::program::ENTRY;
use crate::machine::{Machine, Memory};

pub const FREE_BASIC: &[u8] = include_bytes!("../../../disks/BASIC.COM");
const SYMBOLS: &str = include_str!("../../../disks/BASIC.sym");
/// This much of its code shows that it is in memory.
const SAMPLE: usize = 48;

/// The labels that its source keeps for the purpose.
pub struct Landmarks {
    /// Passed once as each line of a program starts.
    pub line_start: u16,
    /// An error that nothing has trapped is about to be reported.
    pub report_error: u16,
    /// It is about to say Ready.
    pub direct_mode: u16,
    line_number: u16,
    /// What that word holds while no program is running.
    direct_line: u16,
}

pub static LANDMARKS: LazyLock<Landmarks> = LazyLock::new(|| Landmarks {
    line_start: symbol("line_start"),
    report_error: symbol("report_error"),
    direct_mode: symbol("direct_mode"),
    line_number: symbol("line_number"),
    direct_line: symbol("DIRECT_LINE"),
});

fn symbol(name: &str) -> u16 {
    let value =
        SYMBOLS.lines().find_map(
            |line| match line.split_whitespace().collect::<Vec<_>>()[..] {
                [own, _, value] if own == name => {
                    u16::from_str_radix(value.strip_suffix('H')?, 16).ok()
                }
                _ => None,
            },
        );
    value.expect("the free BASIC has this symbol")
}

pub fn is_present(memory: &Memory) -> bool {
    let start = LANDMARKS.line_start;
    memory.ram()[start.into()..].starts_with(&FREE_BASIC[(start - ENTRY).into()..][..SAMPLE])
}

/// Whether it is about to execute the instruction at that landmark.
pub fn is_at(landmark: u16, machine: &Machine) -> bool {
    machine.cpu().pc() == landmark
        && !machine.memory().is_rom(landmark)
        && is_present(machine.memory())
}

/// The number of the line that is running, if it is running a program.
pub fn current_line(memory: &Memory) -> Option<u16> {
    let word = memory.ram()[LANDMARKS.line_number.into()..].first_chunk()?;
    Some(u16::from_le_bytes(*word))
        .filter(|&line| line != LANDMARKS.direct_line && is_present(memory))
}
