//! Calling one of the guest's routines from a test.

use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use super::{Einstein, Error};
use crate::cpu::{Register, Registers};
use crate::machine::{Input, Interest, Machine, Observer, Stop};

/// Where the routine is told to return. Nothing there is executed.
const RETURN_ADDRESS: u16 = 0xFFFF;
/// What MOS keeps of its caller during an MCAL, and its stack. An MCAL made by the routine would
/// overwrite those of one that the call interrupts.
const MCAL_WORKSPACE: [Range<u16>; 2] = [0xFB79..0xFB7D, 0xFC8D..0xFD00];
/// Where an MCAL keeps its caller's stack pointer while it runs on that small stack.
const CALLERS_SP: u16 = 0xFB7B;

struct Return;

impl Observer for Return {
    fn interest(&self) -> Interest {
        Interest {
            addresses: Some(Arc::new([RETURN_ADDRESS].into_iter().collect())),
            steps: false,
        }
    }

    fn before(&mut self, _: &Machine) -> ControlFlow<()> {
        ControlFlow::Break(())
    }
}

impl Einstein {
    /// Calls the routine at `address` in RAM with those registers set, and gives the registers with
    /// which it returns. The CPU then goes back to what it was doing; memory and devices stay as the
    /// routine left them.
    ///
    /// ```
    /// use tatung_einstein::{Einstein, Register};
    ///
    /// let mut einstein = Einstein::boot("disks/1DLIFE.DSK")?;
    /// einstein.wait_for_text("Press any key")?;
    /// einstein.poke(0x8000, &[0x19, 0xC9]); // ADD HL,DE; RET
    /// let result = einstein.call(0x8000, &[(Register::HL, 40), (Register::DE, 2)])?;
    /// assert_eq!(result.hl, 42);
    /// # Ok::<(), tatung_einstein::Error>(())
    /// ```
    pub fn call(
        &mut self,
        address: u16,
        arguments: &[(Register, u16)],
    ) -> Result<Registers, Error> {
        let deadline = self.machine().now() + self.patience;
        let (mut before, rom_was_in) = (self.registers(), self.machine().memory().rom_paged_in());
        let mut registers = Registers {
            pc: address,
            ..before
        };
        let workspace = MCAL_WORKSPACE.map(|range| {
            (
                range.start,
                self.ram()[range.start.into()..range.end.into()].to_vec(),
            )
        });
        if rom_was_in && MCAL_WORKSPACE[1].contains(&before.sp) {
            let roomier = self.machine().memory().read_word(CALLERS_SP);
            registers.sp = Some(roomier)
                .filter(|&sp| sp != 0)
                .map_or(before.sp, |sp| sp.min(before.sp));
        }
        if self.machine().cpu().is_halted() {
            before.pc = before.pc.wrapping_sub(1);
        }
        for &(register, value) in arguments {
            registers.set(register, value);
        }
        registers.sp = registers.sp.wrapping_sub(2);
        self.poke(registers.sp, &RETURN_ADDRESS.to_le_bytes());
        self.set_registers(registers);

        let session = &mut self.interpreter.session;
        session.apply(Input::PageRom(false));
        if session.run(deadline, Some(&mut Return)) != Stop::Observer {
            let (patience, expected) = (self.patience, format!("0x{address:04X} to return"));
            return self.act(|context| Err(context.gave_up(&expected, patience)));
        }
        let result = self.registers();
        self.interpreter.session.apply(Input::PageRom(rom_was_in));
        self.set_registers(before);
        workspace
            .iter()
            .for_each(|(address, bytes)| self.poke(*address, bytes));
        Ok(result)
    }
}
