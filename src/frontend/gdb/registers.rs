//! The registers as clients see them: DeZog's twelve in its order, the `ir` that GNU gdb needs,
//! and the clock for z88dk-gdb's profiler.

use super::packet::to_hex;
use crate::cpu::{Register, Registers};
use crate::machine::Machine;

#[rustfmt::skip]
const PAIRS: [Register; 12] = {
    use Register::*;
    [AF, BC, DE, HL, AFAlt, BCAlt, DEAlt, HLAlt, IX, IY, SP, PC]
};
const OTHERS: [&str; 3] = ["ir", "clockl", "clockh"];
const IR: usize = PAIRS.len();
const COUNT: usize = PAIRS.len() + OTHERS.len();

/// The description of the target, on one line.
pub fn target_xml() -> String {
    let names = PAIRS
        .iter()
        .map(|pair| pair.to_string().to_lowercase())
        .chain(OTHERS.map(str::to_owned));
    let element = |name: String| {
        let kind = match &name[..] {
            "pc" => "code_ptr",
            "sp" => "data_ptr",
            _ => "int",
        };
        format!(r#"<reg name="{name}" bitsize="16" type="{kind}"/>"#)
    };
    format!(
        r#"<?xml version="1.0"?><!DOCTYPE target SYSTEM "gdb-target.dtd"><target version="1.0"><architecture>z80</architecture><feature name="org.gnu.gdb.z80.cpu">{}</feature></target>"#,
        names.map(element).collect::<String>()
    )
}

/// Each in hex, low byte first.
pub fn all(machine: &Machine) -> [String; COUNT] {
    let (registers, clock) = (machine.cpu().registers(), machine.now().0);
    let others = [
        u16::from_be_bytes([registers.i, registers.r]),
        clock as u16,
        (clock >> u16::BITS) as u16,
    ];
    std::array::from_fn(|number| {
        let value = PAIRS
            .get(number)
            .map_or_else(|| others[number - IR], |&pair| registers.get(pair));
        to_hex(value.to_le_bytes())
    })
}

/// SP and PC, as a stop reply gives them.
pub fn expedited(machine: &Machine) -> String {
    let numbered = PAIRS.iter().zip(all(machine)).enumerate();
    let wanted = numbered.filter(|(_, (pair, _))| matches!(pair, Register::SP | Register::PC));
    wanted
        .map(|(number, (_, value))| format!("{number:02x}:{value};"))
        .collect()
}

/// Sets one. The clock cannot be set.
pub fn set_one(registers: &mut Registers, number: usize, bytes: &[u8]) -> Option<()> {
    let [low, high] = bytes.try_into().ok()?;
    match number {
        ..IR => registers.set(PAIRS[number], u16::from_le_bytes([low, high])),
        IR => (registers.i, registers.r) = (high, low),
        _ => return None,
    }
    Some(())
}

/// Sets the twelve pairs and no more: z88dk-gdb sends zero for `ir`, which would lose MOS its
/// interrupt vectors.
pub fn set_all(registers: &mut Registers, bytes: &[u8]) -> Option<()> {
    let pairs = bytes.get(..2 * PAIRS.len())?.chunks(2);
    pairs
        .enumerate()
        .try_for_each(|(number, bytes)| set_one(registers, number, bytes))
}
