//! What the host knows of MOS, the Einstein's firmware interface, in order to watch it. All of it
//! holds for the original ROM and the built-in one alike.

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

const FIRST_MCAL: u8 = 0x80;
/// The MCAL that prints a character.
pub const ZOUTC: u8 = 0x9E;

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
