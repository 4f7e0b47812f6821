//! The library's interface. It holds if this file compiles.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::PathBuf;
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use tatung_einstein::{Builder, Card, Einstein, Error, ErrorKind, Register, Registers, Screen};

/// All the auto traits, and the two that every public value has.
trait Plain: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + 'static {}
impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + 'static> Plain for T {}

macro_rules! implements {
    ($type:ty: $($bounds:tt)+) => {
        const _: () = {
            const fn check<T: $($bounds)+>() {}
            check::<$type>()
        };
    };
}

implements!(Einstein: Send + Unpin + Debug + 'static);
implements!(Builder: Plain + Default);
implements!(Error: Plain + std::error::Error);
implements!(ErrorKind: Plain + Copy + Eq);
implements!(Card: Plain + Copy + Eq + clap::ValueEnum);
implements!(Screen: Plain + Default + Eq + Display);
implements!(Register: Plain + Copy + Eq + Hash + Display);
implements!(Registers: Plain + Copy + Default + Eq + Serialize + DeserializeOwned);

type Done = Result<(), Error>;
type Arguments = [(Register, u16)];

const _: fn(PathBuf) -> Result<Einstein, Error> = Einstein::boot;
const _: fn(&'static str) -> Result<Einstein, Error> = Einstein::boot;
const _: fn() -> Builder = Einstein::builder;
const _: fn(&Einstein) -> Duration = Einstein::elapsed;
const _: fn(&mut Einstein, Duration) = Einstein::set_timeout;
const _: fn(&mut Einstein, Duration) -> Done = Einstein::wait;
const _: [fn(&mut Einstein, &str) -> Done; 4] = [
    Einstein::wait_for_text,
    Einstein::type_text,
    Einstein::type_when_ready,
    Einstein::press,
];
const _: fn(&mut Einstein) -> Screen = Einstein::screen;
const _: fn(&Einstein) -> Vec<u8> = Einstein::screenshot;
const _: [fn(&Einstein) -> &[u8]; 4] = [
    Einstein::ram,
    Einstein::vram,
    Einstein::printer_output,
    Einstein::serial_output,
];
const _: fn(&mut Einstein, u16, &[u8]) = Einstein::poke;
const _: fn(&Einstein) -> Registers = Einstein::registers;
const _: fn(&mut Einstein, Registers) = Einstein::set_registers;
const _: fn(&mut Einstein, u16, &Arguments) -> Result<Registers, Error> = Einstein::call;
const _: fn(&Einstein, PathBuf) -> Done = Einstein::save_state;
const _: fn(&mut Einstein, &str) -> Result<String, Error> = Einstein::run_script;
const _: fn(&mut Einstein) -> Vec<String> = Einstein::take_notices;
const _: fn(Einstein) -> Result<Vec<String>, Error> = Einstein::close;

const _: [fn(Builder, PathBuf) -> Builder; 4] =
    [Builder::file, Builder::mos, Builder::rom, Builder::wav];
const _: [fn(Builder) -> Builder; 4] = [
    Builder::no_disk,
    Builder::read_only,
    Builder::save_disks,
    Builder::host_port,
];
const _: fn(Builder, Card) -> Builder = Builder::card;
const _: fn(Builder) -> Result<Einstein, Error> = Builder::boot;

const _: fn(&Error) -> ErrorKind = Error::kind;
const _: [ErrorKind; 2] = [ErrorKind::Unmet, ErrorKind::BadInput];
const _: [Card; 3] = [Card::Tk02, Card::Tk02In80Columns, Card::I8255];
const _: fn(&Screen) -> &[String] = Screen::rows;
const _: fn(&Screen, &str) -> bool = Screen::contains;

const _: fn(&Registers, Register) -> u16 = Registers::get;
const _: fn(&mut Registers, Register, u16) = Registers::set;
const _: fn(Registers) -> [u16; 6] = |r| [r.af, r.bc, r.de, r.hl, r.sp, r.pc];
const _: fn(Registers) -> [u16; 6] = |r| [r.af_alt, r.bc_alt, r.de_alt, r.hl_alt, r.ix, r.iy];
const _: fn(Registers) -> ([u8; 3], [bool; 2]) = |r| ([r.i, r.r, r.im], [r.iff1, r.iff2]);
#[rustfmt::skip]
const _: [Register; 26] = {
    use Register::*;
    [
        A, F, B, C, D, E, H, L, I, R, IXH, IXL, IYH, IYL,
        AF, BC, DE, HL, IX, IY, SP, PC, AFAlt, BCAlt, DEAlt, HLAlt,
    ]
};
