//! The stack and the code using the same bytes, whichever came first.

use crate::cpu::disassembler::Flow;
use crate::debug::{ADDRESSES, Address, call_stack};
use crate::guest::program::ENTRY;
use crate::machine::{AccessKind, Machine, Step, StepKind};

/// Holds the address of the DOS's resident part; everything below it is the program's.
const TOP_OF_PROGRAM_AREA: u16 = 0x0006;

/// What a byte has been used for since it was last written in any other way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Use {
    Other,
    Code,
    Stack,
}

pub struct StackCheck {
    uses: Vec<Use>,
    /// The last step was a clash, and so the next is only more of the same.
    is_clashing: bool,
}

impl Default for StackCheck {
    fn default() -> Self {
        Self {
            uses: vec![Use::Other; ADDRESSES],
            is_clashing: false,
        }
    }
}

impl StackCheck {
    /// The code that the step pushed over, or the step's own address if it ran what was pushed.
    #[inline]
    pub fn check(&mut self, machine: &Machine, step: &Step<'_>) -> Option<Address> {
        let mut clash = None;
        if let (StepKind::Instruction { length, .. }, false) = (step.kind, step.in_rom) {
            let mut was_pushed = false;
            for offset in (0..length).map(|count| step.pc.wrapping_add(count.into())) {
                was_pushed |= self.mark(offset, Use::Code) == Use::Stack;
            }
            clash = super::rises(&mut self.is_clashing, was_pushed).then_some(step.pc);
        }
        for write in step
            .accesses
            .iter()
            .filter(|access| matches!(access.kind, AccessKind::Write { .. }))
        {
            let is_push = matches!(call_stack::flow(step), Flow::Push | Flow::Call);
            if self.mark(write.address, if is_push { Use::Stack } else { Use::Other }) == Use::Code
                && is_push
            {
                clash = Some(write.address);
            }
        }
        // A program may put its stack where the command processor was.
        if machine.cpu().pc() == ENTRY && !machine.memory().rom_paged_in() {
            let top = machine.memory().read_word(TOP_OF_PROGRAM_AREA);
            if step.pc > top / 2 {
                self.uses[usize::from(top / 2)..usize::from(top)].fill(Use::Other);
            }
        }
        clash.map(Address::ram)
    }

    fn mark(&mut self, offset: u16, new: Use) -> Use {
        std::mem::replace(&mut self.uses[usize::from(offset)], new)
    }
}
