//! What is known of MOS, the Einstein's firmware interface, in order to watch it. All of it
//! holds for the original ROM and the built-in one alike.

use std::ops::Range;

use crate::machine::{Memory, ROM_SOCKET_SIZE};

/// The built-in firmware.
pub const BUILT_IN: &[u8] = include_bytes!("../../roms/mos.bin");

/// Everything from here up belongs to MOS.
pub const SCRATCH_PAD: usize = 0xFB00;
const MCAL_TABLE: usize = 0xFB3A;
const KEY_FLAGS: usize = 0xFB3E;
const CURSOR_GLYPH: usize = 0xFB3F;
const UNDER_CURSOR: usize = 0xFB47;
const CURSOR_COLUMN: usize = 0xFB4A;
const CURSOR_ROW: usize = 0xFB4B;
const COLUMNS: usize = 0xFB4F;
const ALPHA_LOCK: u8 = 0x80;

// In VRAM.
pub const FONT: usize = 0x1800;
pub const CHARACTER_MAP: usize = 0x3C00;

/// In ROM. `RST 38h` gets here, and so does any jump into unused memory.
pub const BREAKPOINT_ENTRY: u16 = 0x003A;
/// Every MOS has this byte at this address, by which programs know a TC-01.
const MACHINE_ID: (usize, u8) = (0x3D, 0x62);

/// Every MCAL from RAM passes through here, with the address of its function byte on the stack.
pub const MCAL_FROM_RAM: u16 = 0xFC22;
/// What MOS keeps of its caller during an MCAL.
pub const MCAL_VARIABLES: Range<u16> = 0xFB79..0xFB7D;
/// The small stack that an MCAL runs on, and where the caller's stack pointer is meanwhile.
pub const MCAL_STACK: Range<u16> = 0xFC8D..0xFD00;
pub const CALLERS_SP: u16 = 0xFB7B;

pub const FIRST_MCAL: u8 = 0x80;
/// ZINIT, and the unassigned functions in the table. Those past its end, D5-FF, are not among them:
/// the built-in firmware returns, and the original jumps astray, to return or to crash some other way.
pub const MCALS_TO_MONITOR: [u8; 12] = [
    0x9A, 0x88, 0x89, 0x8A, 0x8B, 0x8D, 0x8E, 0x8F, 0x90, 0x92, 0x94, 0x95,
];
/// The MCAL that prints a character.
pub const ZOUTC: u8 = 0x9E;

/// Whether the firmware is a MOS, rather than a ROM of the user's own.
pub fn is_fitted(memory: &Memory) -> bool {
    memory.roms()[MACHINE_ID.0] == MACHINE_ID.1
}

/// A view of the MOS variables.
#[derive(Clone, Copy)]
pub struct ScratchPad<'a>(&'a Memory);

impl<'a> ScratchPad<'a> {
    /// `None` before the firmware has set it up, and once a program has overwritten it.
    pub fn of(memory: &'a Memory) -> Option<Self> {
        let pad = Self(memory);
        (matches!(pad.columns(), 32 | 40 | 80) && pad.word(MCAL_TABLE) != 0).then_some(pad)
    }

    pub fn columns(self) -> usize {
        self.0.ram()[COLUMNS].into()
    }

    pub fn alpha_lock(self) -> bool {
        self.0.ram()[KEY_FLAGS] & ALPHA_LOCK != 0
    }

    /// Column and row.
    pub fn cursor(self) -> (usize, usize) {
        (
            self.0.ram()[CURSOR_COLUMN].into(),
            self.0.ram()[CURSOR_ROW].into(),
        )
    }

    /// The cursor's glyph, and the character that it takes turns with.
    pub fn cursor_glyphs(self) -> (u8, u8) {
        (self.0.ram()[CURSOR_GLYPH], self.0.ram()[UNDER_CURSOR])
    }

    /// The address in the firmware of the routine behind an MCAL.
    pub fn routine(self, function: u8) -> Option<u16> {
        let entry = usize::from(self.word(MCAL_TABLE)) + 2 * usize::from(function - FIRST_MCAL);
        let bytes = self.0.roms()[..ROM_SOCKET_SIZE]
            .get(entry..)?
            .first_chunk()?;
        Some(u16::from_le_bytes(*bytes))
    }

    fn word(self, address: usize) -> u16 {
        self.0.read_word(address as u16)
    }
}
