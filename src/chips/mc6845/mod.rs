//! Motorola MC6845 display controller: the timing and addresses of a character display.
//!
//! Times are in character clocks since power-on.
//!
//! Sources: the published register map, and MAME's behaviour for the cursor's shape.
//! Known gaps: the beam's place is worked out as if the registers had always held their present
//! values. There is no interlace, skew or light pen.

use serde::{Deserialize, Serialize};

const HORIZONTAL_TOTAL: usize = 0;
const HORIZONTAL_DISPLAYED: usize = 1;
const VERTICAL_TOTAL: usize = 4;
const VERTICAL_ADJUST: usize = 5;
const VERTICAL_DISPLAYED: usize = 6;
const MAX_SCAN_LINE: usize = 9;
const CURSOR_START: usize = 10;
const CURSOR_END: usize = 11;
const START_ADDRESS: usize = 12;
const CURSOR_ADDRESS: usize = 14;

/// The bits that each register keeps.
const KEPT_BITS: [u8; 16] = [
    0xFF, 0xFF, 0xFF, 0xFF, 0x7F, 0x1F, 0x7F, 0x7F, 0x03, 0x1F, 0x7F, 0x1F, 0x3F, 0xFF, 0x3F, 0xFF,
];
const REGISTER_NUMBER_BITS: u8 = 0x1F;
const SCAN_LINE_BITS: u8 = 0x1F;
const BLINK_SHIFT: u8 = 5;
const ADDRESS_BITS: usize = 0x3FFF;

/// Where the cursor is showing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cursor {
    /// The address of its cell.
    pub address: usize,
    start_line: usize,
    end_line: usize,
    last_line_of_row: usize,
}

impl Cursor {
    /// Whether it covers that scan line of its cell.
    ///
    /// The start line turns the cursor on and the end line turns it off, and nothing else does.
    /// So it runs on from the bottom of the cell to the top if the end does not come first.
    pub fn covers(&self, line: usize) -> bool {
        if self.start_line > self.last_line_of_row {
            false
        } else if self.end_line > self.last_line_of_row {
            true
        } else if self.start_line > self.end_line {
            line >= self.start_line || line <= self.end_line
        } else {
            (self.start_line..=self.end_line).contains(&line)
        }
    }
}

/// The display controller.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mc6845 {
    selected: u8,
    registers: [u8; 16],
}

impl Mc6845 {
    /// Latches a register number.
    pub fn select(&mut self, register: u8) {
        self.selected = register & REGISTER_NUMBER_BITS;
    }

    /// Writes the selected register.
    pub fn write(&mut self, value: u8) {
        let register = usize::from(self.selected);
        if let Some(kept) = KEPT_BITS.get(register) {
            self.registers[register] = value & kept;
        }
    }

    /// Characters shown in a row.
    pub fn columns(&self) -> usize {
        self.get(HORIZONTAL_DISPLAYED)
            .min(self.get(HORIZONTAL_TOTAL) + 1)
    }

    /// Rows shown.
    pub fn rows(&self) -> usize {
        self.get(VERTICAL_DISPLAYED)
            .min(self.get(VERTICAL_TOTAL) + 1)
    }

    /// Scan lines in a row.
    pub fn lines_per_row(&self) -> usize {
        usize::from(self.registers[MAX_SCAN_LINE] & SCAN_LINE_BITS) + 1
    }

    /// The refresh address of a cell.
    pub fn address(&self, row: usize, column: usize) -> usize {
        (self.pair(START_ADDRESS) + row * self.get(HORIZONTAL_DISPLAYED) + column) & ADDRESS_BITS
    }

    /// The cursor, unless it is off or between blinks.
    pub fn cursor(&self, clock: u64) -> Option<Cursor> {
        let field = clock / self.clocks_per_field();
        let showing = match self.registers[CURSOR_START] >> BLINK_SHIFT {
            0 => true,
            1 => false,
            2 => field % 16 < 8,
            _ => field % 32 < 16,
        };
        showing.then(|| Cursor {
            address: self.pair(CURSOR_ADDRESS),
            start_line: usize::from(self.registers[CURSOR_START] & SCAN_LINE_BITS),
            end_line: self.get(CURSOR_END),
            last_line_of_row: self.lines_per_row() - 1,
        })
    }

    /// The DISPLAY ENABLE pin.
    pub fn display_enable(&self, clock: u64) -> bool {
        let in_field = clock % self.clocks_per_field();
        let (line, column) = (
            in_field / self.clocks_per_line(),
            in_field % self.clocks_per_line(),
        );
        column < self.columns() as u64 && line < (self.rows() * self.lines_per_row()) as u64
    }

    fn clocks_per_line(&self) -> u64 {
        self.get(HORIZONTAL_TOTAL) as u64 + 1
    }

    fn clocks_per_field(&self) -> u64 {
        let lines =
            (self.get(VERTICAL_TOTAL) + 1) * self.lines_per_row() + self.get(VERTICAL_ADJUST);
        lines as u64 * self.clocks_per_line()
    }

    fn get(&self, register: usize) -> usize {
        self.registers[register].into()
    }

    fn pair(&self, high: usize) -> usize {
        (self.get(high) << 8) | self.get(high + 1)
    }
}

#[cfg(test)]
mod tests;
