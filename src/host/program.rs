//! Watching one DOS program from start to end: what it prints, and how it finishes.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::charset::character_of;
use super::mos::{ScratchPad, ZOUTC};
use crate::cpu::Register;
use crate::machine::{Interest, Machine, Observer};

/// Where DOS loads and enters a program.
pub const ENTRY: u16 = 0x0100;
/// A jump to the BIOS's warm start is here in RAM, and the reset entry in ROM.
pub const WARM_START: u16 = 0x0000;
/// In ROM. `RST 38h` gets here, and so does any jump into unused memory.
pub const BREAKPOINT_ENTRY: u16 = 0x003A;
/// Every MCAL from RAM passes through here, with the address of its function byte on the stack.
const MCAL_ENTRY: u16 = 0xFC22;
/// ZINIT, and the unassigned functions.
const MCALS_TO_MONITOR: [u8; 12] = [
    0x9A, 0x88, 0x89, 0x8A, 0x8B, 0x8D, 0x8E, 0x8F, 0x90, 0x92, 0x94, 0x95,
];
/// This control code is followed by a column and a row.
const MOVE_CURSOR: u8 = 0x1D;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    ReturnedToDos,
    /// By way of the instruction at this address.
    FellIntoMonitor(u16),
}

/// The addresses that matter once the program has started.
struct Landmarks {
    return_address: u16,
    bios_warm_start: u16,
    print_routine: Option<u16>,
}

/// It stops the run when the program starts, and again when it ends.
#[derive(Default)]
pub struct ProgramWatch {
    landmarks: Option<Landmarks>,
    ending: Option<Ending>,
    console: String,
    arguments_to_skip: u8,
}

impl ProgramWatch {
    pub fn has_started(&self) -> bool {
        self.landmarks.is_some()
    }

    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// What has been printed since the last call, as plain lines.
    pub fn take_console(&mut self) -> String {
        std::mem::take(&mut self.console)
    }

    fn printed(&mut self, code: u8) {
        match code {
            _ if self.arguments_to_skip > 0 => self.arguments_to_skip -= 1,
            MOVE_CURSOR => self.arguments_to_skip = 2,
            b'\n' | b'\t' => self.console.push(code.into()),
            ..b' ' => {}
            _ => self.console.push(character_of(code)),
        }
    }
}

impl Observer for ProgramWatch {
    fn interest(&self) -> Interest {
        let addresses = match &self.landmarks {
            None => [ENTRY].into_iter().collect(),
            Some(known) => [WARM_START, BREAKPOINT_ENTRY, MCAL_ENTRY]
                .into_iter()
                .chain([known.return_address, known.bios_warm_start])
                .chain(known.print_routine)
                .collect(),
        };
        Interest {
            addresses: Some(Arc::new(addresses)),
            steps: false,
        }
    }

    fn before(&mut self, machine: &Machine) -> ControlFlow<()> {
        let (memory, pc) = (machine.memory(), machine.cpu().pc());
        let on_stack = |at: u16| {
            let byte = |offset| memory.ram()[usize::from(at.wrapping_add(offset))];
            u16::from_le_bytes([byte(0), byte(1)])
        };
        let return_address = on_stack(machine.cpu().sp());
        let Some(known) = &self.landmarks else {
            if memory.is_rom(pc) {
                return ControlFlow::Continue(());
            }
            self.landmarks = Some(Landmarks {
                return_address,
                bios_warm_start: memory.read_word(WARM_START + 1),
                print_routine: ScratchPad::of(memory).and_then(|pad| pad.routine(ZOUTC)),
            });
            return ControlFlow::Break(());
        };
        let into_monitor = Ending::FellIntoMonitor(return_address.wrapping_sub(1));
        self.ending = match (pc, memory.is_rom(pc)) {
            (WARM_START, _) => Some(Ending::ReturnedToDos),
            (BREAKPOINT_ENTRY, true) => Some(into_monitor),
            (MCAL_ENTRY, _) => MCALS_TO_MONITOR
                .contains(&memory.read(return_address))
                .then_some(into_monitor),
            (_, false) if pc == known.return_address || pc == known.bios_warm_start => {
                Some(Ending::ReturnedToDos)
            }
            (_, true) if Some(pc) == known.print_routine => {
                self.printed(machine.cpu().registers().get(Register::A) as u8);
                None
            }
            _ => None,
        };
        if self.ending.is_some() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}
