//! Reading or running RAM that holds only what the firmware filled it with at reset.

use std::ops::ControlFlow;

use crate::chips::wd1770::Operation;
use crate::clock::TStates;
use crate::debug::{ADDRESSES, Address, Space, trigger};
use crate::guest::mos::SCRATCH_PAD;
use crate::machine::{
    AccessKind, Input, Interest, Machine, Observer, ROM_SOCKET_SIZE, Step, StepKind,
};
use crate::session::History;

const FILLER: u8 = 0xFF;
const RESET: Address = Address {
    space: Space::Rom,
    offset: 0,
};

pub struct UnwrittenCheck {
    /// When each byte was first written; never, if it has not been.
    written: Vec<TStates>,
    /// When the firmware had finished with its own start; never, while it has not.
    handed_over: TStates,
    knows_memory: bool,
}

impl UnwrittenCheck {
    /// Without a history that goes back to power-on, all of memory must count as written.
    pub fn new(machine: &Machine, history: Option<&History>) -> Self {
        let mut check = Self {
            written: vec![TStates::NEVER; ADDRESSES],
            handed_over: TStates::NEVER,
            knows_memory: true,
        };
        match history.filter(|history| history.start() == TStates::ZERO) {
            Some(history) => {
                history
                    .replay_from(TStates::ZERO)
                    .run(machine.now(), Some(&mut check));
                history
                    .inputs_from(TStates::ZERO)
                    .for_each(|(at, input)| check.note_input(*at, input));
            }
            None if machine.now() == TStates::ZERO => {}
            None => check.jumped(None),
        }
        check
    }

    pub fn knows_memory(&self) -> bool {
        self.knows_memory
    }

    pub fn note_input(&mut self, at: TStates, input: &Input) {
        if let Input::Poke { address, bytes } = input {
            // It came before the step that begins at that time.
            (0..bytes.len()).for_each(|count| {
                self.note_write(address.wrapping_add(count as u16), at - TStates(1))
            });
        }
    }

    pub fn jumped(&mut self, time: Option<TStates>) {
        self.knows_memory &= time.is_some();
        for moment in self.written.iter_mut().chain([&mut self.handed_over]) {
            match time {
                Some(time) if *moment >= time && *moment != TStates::ZERO => {
                    *moment = TStates::NEVER
                }
                Some(_) => {}
                None => *moment = TStates::ZERO,
            }
        }
    }

    /// The unwritten byte that the step read, or its own address if it ran one.
    #[inline]
    pub fn check(&mut self, step: &Step<'_>) -> Option<Address> {
        let pc = Address::in_bank(step.in_rom, step.pc);
        if pc == RESET {
            self.handed_over = TStates::NEVER;
        } else if self.handed_over == TStates::NEVER && hands_over(step) {
            self.handed_over = step.start;
        }
        let is_starting = self.handed_over == TStates::NEVER;
        let runs_ram = !step.in_rom && matches!(step.kind, StepKind::Instruction { .. });
        let mut found = Some(step.pc).filter(|&pc| runs_ram && self.is_unwritten(pc));
        for access in step.accesses {
            let offset = access.address;
            match access.kind {
                AccessKind::Write { .. }
                    if is_starting
                        && access.value == FILLER
                        && usize::from(offset) < SCRATCH_PAD =>
                {
                    self.written[usize::from(offset)] = TStates::NEVER;
                }
                AccessKind::Write { .. } => self.note_write(offset, step.start),
                AccessKind::ReadRam if self.is_unwritten(offset) => found = found.or(Some(offset)),
                _ => {}
            }
        }
        found.filter(|_| !is_starting).map(Address::ram)
    }

    fn is_unwritten(&self, offset: u16) -> bool {
        self.written[usize::from(offset)] == TStates::NEVER
    }

    fn note_write(&mut self, offset: u16, at: TStates) {
        let first = &mut self.written[usize::from(offset)];
        *first = at.min(*first);
    }
}

/// Whether the step begins to load from a disk, or runs anything but the firmware.
fn hands_over(step: &Step<'_>) -> bool {
    let pc = usize::from(step.pc);
    let is_firmware = if step.in_rom {
        pc < ROM_SOCKET_SIZE
    } else {
        pc >= SCRATCH_PAD
    };
    !is_firmware
        || trigger::disk_command(step)
            .is_some_and(|command| command.operation() == Operation::ReadSector)
}

/// For catching up with the past.
impl Observer for UnwrittenCheck {
    fn interest(&self) -> Interest {
        Interest::STEPS
    }

    fn after(&mut self, _: &Machine, step: &Step<'_>) -> ControlFlow<()> {
        self.check(step);
        ControlFlow::Continue(())
    }
}
