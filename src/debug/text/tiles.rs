//! The VDP's tables as pictures.

use crate::chips::tms9129::{HEIGHT, Mode, Sprite, Tms9129, WIDTH, background};
use crate::machine::Picture;

type Drawing = fn(&Tms9129) -> Picture;

pub const TABLES: [(&str, Drawing); 3] = [
    ("patterns", patterns),
    ("names", names),
    ("sprites", sprites),
];

const CELL: usize = 8;
const CELLS_ACROSS: usize = WIDTH / CELL;
/// The height of 256 patterns.
const THIRD: usize = HEIGHT / 3;
const BLACK: u8 = 1;
const WHITE: u8 = 15;

/// Transparent is shown as black.
fn picture(width: usize, height: usize, pixel: impl Fn(usize, usize) -> u8) -> Picture {
    let pixels = (0..width * height).map(|at| pixel(at % width, at / width).max(BLACK));
    Picture::borderless(width, height, pixels.collect())
}

fn is_set(bits: u8, x: usize) -> bool {
    bits << (x % CELL) & 0x80 != 0
}

/// Every pattern in order and in its colours, 32 to a row: 256 of them, or 768 in Graphics II.
fn patterns(vdp: &Tms9129) -> Picture {
    let (registers, vram) = (vdp.registers(), vdp.vram());
    let height = if registers.mode() == Mode::Graphics2 {
        HEIGHT
    } else {
        THIRD
    };
    picture(WIDTH, height, |x, y| {
        let name = (y % THIRD / CELL * CELLS_ACROSS + x / CELL) as u8;
        let bits = vram[registers.pattern_address(name, y) + y % CELL];
        let (colours, is_ink) = match registers.mode() {
            Mode::Graphics1 | Mode::Graphics2 => {
                (vram[registers.colour_address(name, y)], is_set(bits, x))
            }
            Mode::Multicolour => (bits, x % CELL < CELL / 2),
            Mode::Text | Mode::Bars => (registers.text_colours(), is_set(bits, x)),
        };
        if is_ink { colours >> 4 } else { colours & 0x0F }
    })
}

/// What the name table lays out, with no sprites and even if the display is off.
fn names(vdp: &Tms9129) -> Picture {
    let mut picture = picture(WIDTH, HEIGHT, |_, _| vdp.registers().backdrop());
    for (y, row) in picture.pixels.chunks_mut(WIDTH).enumerate() {
        background::draw(y, vdp.registers(), vdp.vram(), row);
        row.iter_mut().for_each(|pixel| *pixel = BLACK.max(*pixel));
    }
    picture
}

/// Every sprite pattern in order, in the colour of the first sprite that uses it, or else white.
fn sprites(vdp: &Tms9129) -> Picture {
    let (registers, vram) = (vdp.registers(), vdp.vram());
    let (size, names_each) = if registers.large_sprites() {
        (2 * CELL, 4)
    } else {
        (CELL, 1)
    };
    picture(WIDTH, THIRD, |x, y| {
        let number = y / size * (WIDTH / size) + x / size;
        let mut users = Sprite::all(registers, vram)
            .filter(|sprite| usize::from(sprite.name) / names_each == number);
        let colour = users
            .find(|sprite| sprite.colour > BLACK)
            .map_or(WHITE, |sprite| sprite.colour);
        let sprite = Sprite {
            y: 0,
            x: 0,
            name: (number * names_each) as u8,
            colour,
        };
        if sprite.row(y % size, registers, vram) << (x % size) & 0x8000 != 0 {
            colour
        } else {
            BLACK
        }
    })
}
