//! The 32 sprites, of which four fit on a line.

use super::{Registers, Vram, WIDTH};

const SPRITES: u8 = 32;
const PER_LINE: usize = 4;
/// This vertical position ends the list.
const END_OF_LIST: u8 = 0xD0;
const EARLY_CLOCK: u8 = 0x80;
/// The early clock bit moves a sprite this far left; it is also the widest that one can be.
const EARLY_CLOCK_SHIFT: i16 = 32;
/// In a 16 by 16 pattern the right half follows all of the left.
const RIGHT_HALF: usize = 16;

/// An entry of the sprite attribute table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sprite {
    /// One less than its top line, modulo 256.
    pub y: u8,
    /// Its left edge, with the early clock bit applied.
    pub x: i16,
    pub name: u8,
    pub colour: u8,
}

impl Sprite {
    /// The sprites before the end of the list, frontmost first.
    pub fn all(registers: &Registers, vram: &Vram) -> impl Iterator<Item = Self> {
        let (entries, _) = vram[registers.sprite_attributes()..].as_chunks::<4>();
        let entries = entries.iter().take(SPRITES.into());
        entries
            .take_while(|[y, ..]| *y != END_OF_LIST)
            .map(|&[y, x, name, tag]| Self {
                y,
                x: i16::from(x)
                    - if tag & EARLY_CLOCK != 0 {
                        EARLY_CLOCK_SHIFT
                    } else {
                        0
                    },
                name,
                colour: tag & 0x0F,
            })
    }

    /// One row of its pattern, leftmost pixel in bit 15.
    pub fn row(&self, row: usize, registers: &Registers, vram: &Vram) -> u16 {
        let first = if registers.large_sprites() {
            self.name & !3
        } else {
            self.name
        };
        let at = registers.sprite_patterns() + 8 * usize::from(first) + row;
        let right = if registers.large_sprites() {
            vram[at + RIGHT_HALF]
        } else {
            0
        };
        u16::from_be_bytes([vram[at], right])
    }
}

/// A sprite's part in one line.
#[derive(Clone, Copy, Default)]
struct Strip {
    x: i16,
    /// Leftmost pixel in bit 31; those outside the active area are cleared.
    bits: u32,
    colour: u8,
}

/// What the chip finds when it goes through the list for one line.
#[derive(Default)]
pub struct Line {
    strips: [Strip; PER_LINE],
    count: usize,
    pub has_fifth: bool,
    /// The fifth sprite, or else the end of the list.
    pub last_examined: u8,
}

pub fn on_line(y: usize, registers: &Registers, vram: &Vram) -> Line {
    let magnify = u8::from(registers.magnified_sprites());
    let height = if registers.large_sprites() { 16 } else { 8 } << magnify;
    let mut line = Line::default();
    for sprite in Sprite::all(registers, vram) {
        let row = (y as u8).wrapping_sub(sprite.y).wrapping_sub(1);
        if row < height {
            if line.count == PER_LINE {
                line.has_fifth = true;
                break;
            }
            let bits = sprite.row(usize::from(row >> magnify), registers, vram);
            let bits = if magnify == 1 {
                doubled(bits)
            } else {
                u32::from(bits) << 16
            };
            line.strips[line.count] = Strip {
                x: sprite.x,
                bits: bits & on_screen(sprite.x),
                colour: sprite.colour,
            };
            line.count += 1;
        }
        line.last_examined += 1;
    }
    line.last_examined = line.last_examined.min(SPRITES - 1);
    line
}

impl Line {
    /// Whether two sprites set the same pixel, in whatever colour.
    pub fn collide(&self) -> bool {
        let strips = &self.strips[..self.count];
        let overlap = |a: &Strip, b: &Strip| {
            let (left, right) = if a.x <= b.x { (a, b) } else { (b, a) };
            left.bits & right.bits.unbounded_shr(right.x.abs_diff(left.x).into()) != 0
        };
        (1..strips.len()).any(|n| strips[..n].iter().any(|other| overlap(other, &strips[n])))
    }

    pub fn draw(&self, pixels: &mut [u8]) {
        for strip in self.strips[..self.count]
            .iter()
            .rev()
            .filter(|strip| strip.colour != 0)
        {
            for offset in (0..EARLY_CLOCK_SHIFT).filter(|offset| strip.bits << offset >> 31 != 0) {
                pixels[(strip.x + offset) as usize] = strip.colour;
            }
        }
    }
}

/// Each bit twice over.
fn doubled(bits: u16) -> u32 {
    (0..16).fold(0, |wide, bit| {
        wide | (u32::from(bits >> bit & 1) * 3) << (2 * bit)
    })
}

/// Which of the 32 pixels from `x` on are in the active area.
fn on_screen(x: i16) -> u32 {
    let from = |edge: i16| u32::MAX.unbounded_shr((edge - x).max(0) as u32);
    from(0) & !from(WIDTH as i16)
}
