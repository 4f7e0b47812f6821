//! The ceiling for code that really computes: the same program on the core alone, with no devices.

use std::path::Path;
use std::time::Instant;

use iz80::{Cpu, Reg16};
use tatung_einstein::Einstein;

use crate::work::Work;

/// The core miscounts T-states, so the two are compared by instructions, of which this many are timed.
const SAMPLE: u32 = 5_000_000;
const ROM_SWITCH: u8 = 0x24;
const OVERLAY: usize = 0x8000;

/// Memory, and the ROM switch that a call to the firmware needs. Every port reads as idle.
struct Bus {
    /// RAM, and then the ROM.
    memory: Box<[u8; 0x2_0000]>,
    rom_offset: usize,
}

impl iz80::Machine for Bus {
    fn peek(&mut self, address: u16) -> u8 {
        let address = usize::from(address);
        self.memory[(address
            + if address < OVERLAY {
                self.rom_offset
            } else {
                0
            })
            & 0x1_FFFF]
    }

    fn poke(&mut self, address: u16, value: u8) {
        self.memory[usize::from(address)] = value;
    }

    fn port_in(&mut self, port: u16) -> u8 {
        self.port_out(port, 0);
        0xFF
    }

    fn port_out(&mut self, port: u16, _: u8) {
        if port as u8 == ROM_SWITCH {
            self.rom_offset ^= 0x1_0000;
        }
    }
}

/// What the core alone takes for `emulated` seconds of the program that `work` leaves running.
pub fn seconds(work: &Work, mos: &Path, emulated: f64, rounds: usize) -> f64 {
    let mut einstein = Einstein::builder()
        .mos(mos)
        .file(&work.disks[0])
        .boot()
        .unwrap();
    einstein.run_script(&work.script()).unwrap();
    // The core can only be started in RAM, outside the firmware and any interrupt handler.
    while !(0x2000..0x8000).contains(&einstein.registers().pc) || !einstein.registers().iff1 {
        einstein.run_script("wait 101t").unwrap();
    }
    let (start, registers) = (einstein.elapsed(), einstein.registers());
    let mut memory = [einstein.ram(), &std::fs::read(mos).unwrap()].concat();
    memory.resize(0x2_0000, 0xFF);
    einstein.run_script(&format!("step {SAMPLE}")).unwrap();
    let sampled = (einstein.elapsed() - start).as_secs_f64();

    let run = |_| {
        let mut bus = Bus {
            memory: memory.clone().try_into().unwrap(),
            rom_offset: 0,
        };
        let mut cpu = Cpu::new();
        let pairs = [
            Reg16::AF,
            Reg16::BC,
            Reg16::DE,
            Reg16::HL,
            Reg16::IX,
            Reg16::IY,
            Reg16::SP,
        ];
        let values = [
            registers.af,
            registers.bc,
            registers.de,
            registers.hl,
            registers.ix,
            registers.iy,
            registers.sp,
        ];
        pairs
            .into_iter()
            .zip(values)
            .for_each(|(pair, value)| cpu.registers().set16(pair, value));
        cpu.registers().set_pc(registers.pc);
        let start = Instant::now();
        (0..SAMPLE).for_each(|_| cpu.execute_instruction(&mut bus));
        assert!(
            !cpu.is_halted(),
            "{} does not run without its devices",
            work.name
        );
        start.elapsed()
    };
    let mut times: Vec<_> = (0..rounds).map(run).collect();
    times.sort();
    times[rounds / 2].as_secs_f64() * emulated / sampled
}
