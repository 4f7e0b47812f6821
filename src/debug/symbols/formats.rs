//! The symbol files of pasmo, sjasmplus, z88dk and SDCC. Their extensions overlap, so each is
//! known by its content.

use super::table::{Kind, Table};
use crate::cpu::disassembler::LONGEST;
use crate::debug::expression::number;
use crate::guest::program::ENTRY;

const LONGEST_QUOTE: usize = 60;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FormatError {
    #[error("line {number} is not {expected}: {text:?}")]
    Line {
        number: usize,
        expected: &'static str,
        text: String,
    },
    #[error("SDCC writes this file before linking, so its addresses are wrong; use the .noi file")]
    Unlinked,
    #[error("it holds no symbols")]
    Empty,
}

pub fn read(text: &str) -> Result<Table, FormatError> {
    let mut table = Table::default();
    let has_line = |start: &str| lines(text).any(|(_, line)| line.starts_with(start));
    let mut sdcc_lines = |read: fn(&str) -> Option<(&str, i64)>| {
        for (name, value) in lines(text).filter_map(|(_, line)| read(line)) {
            sdcc(name, value, &mut table);
        }
    };
    if has_line("ASxxxx Assembler") {
        return Err(FormatError::Unlinked);
    } else if has_line("ASxxxx Linker") {
        sdcc_lines(sdcc_map);
    } else if has_line("M:") && lines(text).any(|(_, line)| sdcc_cdb(line).is_some()) {
        sdcc_lines(sdcc_cdb);
    } else if has_line("DEF .__.ABS.") || has_line("DEF _") {
        each_line(text, "a NoICE command", |line| sdcc_noi(line, &mut table))?;
    } else if has_line("|SLD.data.version") {
        each_line(text, "an SLD record", |line| sld(line, &mut table))?;
    } else {
        definitions(text, &mut table)?;
    }
    let is_empty = table.names().next().is_none() && table.lines().next().is_none();
    if is_empty {
        Err(FormatError::Empty)
    } else {
        Ok(table)
    }
}

/// The lines that say anything, with their numbers.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let numbered = (1..).zip(text.lines().map(str::trim));
    numbered.filter(|(_, line)| !line.is_empty() && !line.starts_with([';', '#']))
}

fn each_line<'a>(
    text: &'a str,
    expected: &'static str,
    mut read: impl FnMut(&'a str) -> Option<()>,
) -> Result<(), FormatError> {
    lines(text).try_for_each(|(number, line)| {
        read(line).ok_or_else(|| FormatError::Line {
            number,
            expected,
            text: line.chars().take(LONGEST_QUOTE).collect(),
        })
    })
}

fn is_name(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| !c.is_whitespace() && !c.is_control())
}

/// The line's words, unless it has more than any line of these files has.
fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().take(4).collect()
}

/// `name EQU value` from pasmo and sjasmplus, and `name = value ; notes` from z88dk.
fn definitions(text: &str, table: &mut Table) -> Result<(), FormatError> {
    let mut plain = Vec::new();
    each_line(text, "a definition such as \"start EQU 0100H\"", |line| {
        let (definition, notes) = line.split_once(';').unwrap_or((line, ""));
        let (name, value) = definition
            .split_once('=')
            .or_else(|| match words(definition)[..] {
                [name, equ, value] if equ.eq_ignore_ascii_case("EQU") => Some((name, value)),
                _ => None,
            })?;
        let name = Some(name.trim().trim_end_matches(':')).filter(|name| is_name(name))?;
        let value = number(value.trim())?;
        match notes.splitn(6, ',').map(str::trim).collect::<Vec<_>>()[..] {
            [kind @ ("addr" | "const"), scope, _, _, section, place] => {
                let kind = match (kind, scope) {
                    ("const", _) => Kind::Number,
                    (_, "public") => Kind::Label,
                    _ => Kind::LocalLabel,
                };
                z88dk(name, value, kind, section, place, table);
            }
            // pasmo lists local labels under numbers.
            _ if name.starts_with(|c: char| c.is_ascii_digit()) => {}
            _ => plain.push((name, value)),
        }
        Some(())
    })?;
    // These files do not say which names are labels. Where both cases are in use, capitals are by
    // custom the constants; and only a ROM has code in page zero.
    let has_lower_case = |name: &str| name.contains(char::is_lowercase);
    let mixed = plain.iter().any(|(name, _)| has_lower_case(name));
    let is_rom = plain
        .iter()
        .any(|&(name, value)| value == 0 && has_lower_case(name));
    for (name, value) in plain {
        let kind = match name {
            _ if mixed && !has_lower_case(name) => Kind::Constant,
            _ if value < ENTRY.into() && !is_rom => Kind::Constant,
            _ if name.contains('.') => Kind::LocalLabel,
            _ => Kind::Label,
        };
        table.define(name, value, kind);
    }
    Ok(())
}

/// `place` is `file:line`, with `::function` and more after the file if it is C.
fn z88dk(name: &str, value: i64, kind: Kind, section: &str, place: &str, table: &mut Table) {
    let address = u16::try_from(value).ok().filter(|_| kind != Kind::Number);
    if name.starts_with("__ASM_LINE_") || name.starts_with("__C_LINE_") && !section.is_empty() {
        let (path, line) = place.rsplit_once(':').unwrap_or_default();
        if let (Some(address), Some(file), Ok(number)) =
            (address, path.split("::").next(), line.parse())
        {
            table.start_line(address, file, number);
        }
        return;
    }
    // The compiler's own jump targets would hide the function that they are in.
    let is_generated = place.contains("::") && !name.starts_with('_');
    if !is_generated && !name.starts_with("__C_LINE_") && !name.starts_with("__CDBINFO_") {
        table.define(name, value, kind);
        address
            .into_iter()
            .for_each(|address| table.end_line(address));
    }
}

/// `file|line|macro's file|macro's line|page|value|type|data`
fn sld(line: &str, table: &mut Table) -> Option<()> {
    if line.starts_with('|') {
        return Some(());
    }
    let [file, line, _, _, _, value, kind, data] = line.splitn(8, '|').collect::<Vec<_>>()[..]
    else {
        return None;
    };
    let value: i64 = value.parse().ok()?;
    match (kind, &data.splitn(4, ',').collect::<Vec<_>>()[..]) {
        ("T", _) => {
            let (address, number) = (value as u16, line.split(':').next()?.parse().ok()?);
            table.start_line(address, file, number);
            table.end_line(address.saturating_add(LONGEST as u16));
        }
        ("L", [module, main, local, traits @ ..]) if !main.is_empty() => {
            let parts: Vec<_> = [*module, main, local]
                .into_iter()
                .filter(|part| !part.is_empty())
                .collect();
            let has = |wanted| traits.iter().any(|traits| traits.contains(wanted));
            let kind = match *local {
                _ if has("+equ") || has("+struct_def") => Kind::Constant,
                "" => Kind::Label,
                _ => Kind::LocalLabel,
            };
            table.define(
                &Some(parts.join(".")).filter(|name| is_name(name))?,
                value,
                kind,
            );
        }
        _ => {}
    }
    Some(())
}

/// `DEF name value`, among other commands that do not matter here.
fn sdcc_noi(line: &str, table: &mut Table) -> Option<()> {
    match words(line)[..] {
        ["DEF", name, value] => sdcc(name, number(value)?, table),
        ["DEF", ..] => return None,
        _ => {}
    }
    Some(())
}

/// `00000100  _main  module`, among headings.
fn sdcc_map(line: &str) -> Option<(&str, i64)> {
    let ([value, name] | [value, name, _]) = words(line)[..] else {
        return None;
    };
    Some((name, u32::from_str_radix(value, 16).ok()?.into()))
}

/// `L:name:100`, among records of types.
fn sdcc_cdb(line: &str) -> Option<(&str, i64)> {
    let (name, value) = line.strip_prefix("L:")?.rsplit_once(':')?;
    Some((name, u32::from_str_radix(value, 16).ok()?.into()))
}

/// SDCC's three files all pack what they know into names.
fn sdcc(name: &str, value: i64, table: &mut Table) {
    let address = value as u16;
    match name.splitn(4, '$').collect::<Vec<_>>()[..] {
        _ if !is_name(name) => {}
        ["C", file, line, ..] => line
            .parse()
            .map_or((), |number| table.start_line(address, file, number)),
        // This marks a function's last instruction.
        [scope, _, _, ..] if scope.starts_with('X') => table.end_line(address.saturating_add(1)),
        [scope, name, _, ..] if scope == "G" || scope.starts_with('F') => {
            table.define(&format!("_{name}"), value, Kind::Label);
        }
        // The linker's starts and lengths of areas.
        [_] if ["s__", "l__", "."]
            .iter()
            .any(|start| name.starts_with(start)) =>
        {
            table.define(name, value, Kind::Number)
        }
        [_] => table.define(name, value, Kind::Label),
        _ => {}
    }
}
