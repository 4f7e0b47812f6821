//! The calls of MOS and of the DOS: their names, and how to tell that one is being made.

use std::fmt;

use super::mos::FIRST_MCAL;
use crate::machine::Machine;

pub const MCAL_ENTRY: u16 = 0x0008;
pub const DOS_ENTRY: u16 = 0x0005;
pub const RST_08: u8 = 0xCF;
/// The MCAL that prints the text after it, up to a byte with [`TEXT_END`] set.
pub const ZPRM: u8 = 0xCF;
pub const TEXT_END: u8 = 0x80;
pub(super) const JP: u8 = 0xC3;

#[rustfmt::skip]
const MCALS: &[&str] = &[
    "ARITH", "BAUD", "COPY", "DECIML", "EXEC", "MFILL", "GOTO", "HEX",
    "", "", "", "", "MODIFY", "", "", "",
    "", "RDBLOK", "", "TBLATE", "", "", "WRBLOK", "COLD",
    "WARM", "REGSTR", "ZINIT", "ZRSCAN", "ZKEYIN", "ZGETLN", "ZOUTC", "ZPOUT",
    "ZSLOUT", "ZSRLIN", "ZRSECT", "ZWSECT", "ZRBLK", "ZWBLK", "ZCRLF", "ZCRLFZ",
    "ZSPACE", "ZPR4HX", "ZP2HXZ", "ZPR2HX", "ZFC4HX", "ZFC2HX", "ZDCMD", "ZHMDSC",
    "ZIGBLK", "ZRDMEM", "ZRCPYU", "ZRCPYD", "ZMOUT", "ZKSCAN", "ZSLDSC", "ZSETRK",
    "ZSETSC", "ZSETBF", "ZRD128", "ZWR128", "ZZTIME", "ZFDRST", "ZSRSRS", "ZLOGO",
    "ZPINIT", "ZSREG", "ZVRIN", "ZVROUT", "ZPLOT", "ZPLTXY", "ZPOINT", "ZPNTXY",
    "ZDRWTO", "ZPOLYG", "ZORGCO", "ZCALAD", "ZSETCL", "ZFILL", "ZIMULT", "ZPRM",
    "ZVOUT", "ZSCURS", "ZROM", "Z80INIT", "ZST80",
];

#[rustfmt::skip]
const DOS_CALLS: &[&str] = &[
    "warm-start", "console-input", "console-output", "reader-input", "punch-output",
    "list-output", "direct-console", "get-iobyte", "set-iobyte", "print-string",
    "read-line", "console-status", "version", "reset-disks", "select-disk",
    "open-file", "close-file", "search-first", "search-next", "delete-file",
    "read-sequential", "write-sequential", "make-file", "rename-file", "login-vector",
    "current-disk", "set-dma", "allocation-vector", "protect-disk", "read-only-vector",
    "set-attributes", "disk-parameters", "user-number", "read-random", "write-random",
    "file-size", "set-random-record", "reset-drive", "monitor", "password",
    "write-random-zeroed",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Service {
    /// `RST 08` and a function byte.
    Mos,
    /// `CALL 5` with the function in C.
    Dos,
}

impl Service {
    pub fn entry(self) -> u16 {
        match self {
            Self::Mos => MCAL_ENTRY,
            Self::Dos => DOS_ENTRY,
        }
    }

    /// Each function that has a name.
    pub fn functions(self) -> impl Iterator<Item = (u8, &'static str)> {
        let (first, names) = match self {
            Self::Mos => (FIRST_MCAL, MCALS),
            Self::Dos => (0, DOS_CALLS),
        };
        (first..=u8::MAX)
            .zip(names.iter().copied())
            .filter(|(_, name)| !name.is_empty())
    }

    /// The call that the machine has just made, if it is at this service's entry.
    pub fn entered(self, machine: &Machine) -> Option<Call> {
        let (cpu, memory) = (machine.cpu(), machine.memory());
        if cpu.pc() != self.entry() {
            return None;
        }
        let function = match self {
            Self::Mos => memory.read(memory.read_word(cpu.sp())),
            Self::Dos if !memory.is_rom(DOS_ENTRY) && memory.read(DOS_ENTRY) == JP => {
                cpu.registers().bc as u8
            }
            Self::Dos => return None,
        };
        Some(Call {
            service: self,
            function,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Call {
    pub service: Service,
    pub function: u8,
}

impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.service {
            Service::Mos => write!(f, "MCAL {:#04X}", self.function)?,
            Service::Dos => write!(f, "DOS call {}", self.function)?,
        }
        match self
            .service
            .functions()
            .find(|&(function, _)| function == self.function)
        {
            Some((_, name)) => write!(f, " {name}"),
            None => Ok(()),
        }
    }
}
