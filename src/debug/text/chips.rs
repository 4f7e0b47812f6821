//! What each chip is set to and is doing.

use std::fmt::Write;

use crate::chips::tms9129::{Mode, Registers, Sprite, timing};
use crate::debug::{Address, Scope};
use crate::machine::{Board, CTC_TRIGGERS, Source};

/// It is given a board whose chips have all caught up.
type View = fn(&Board, Scope<'_>) -> String;

pub const VIEWS: [(&str, View); 6] = [
    ("vdp", vdp),
    ("sprites", sprites),
    ("ay", |board, _| board.psg.describe()),
    ("ctc", |board, _| board.ctc.describe(&CTC_TRIGGERS)),
    ("fdc", fdc),
    ("interrupts", interrupts),
];

const STATUS_FLAGS: [(u8, &str); 3] = [
    (0x80, ", frame"),
    (0x40, ", fifth sprite"),
    (0x20, ", collision"),
];

pub fn show(view: View, scope: Scope<'_>) -> String {
    view(scope.machine.snapshot().board(), scope)
        .trim_end()
        .to_owned()
        + "\n"
}

fn vdp(board: &Board, scope: Scope<'_>) -> String {
    let (vdp, registers) = (&board.vdp, board.vdp.registers());
    let mode = match registers.mode() {
        Mode::Graphics1 => "Graphics I",
        Mode::Graphics2 => "Graphics II",
        Mode::Text => "Text",
        Mode::Multicolour => "Multicolour",
        Mode::Bars => "undocumented (M1 with M2)",
    };
    let display = if registers.display_on() { "on" } else { "off" };
    let flags: String = STATUS_FLAGS
        .iter()
        .filter(|(bit, _)| vdp.status() & bit != 0)
        .map(|flag| flag.1)
        .collect();
    let half_set = if vdp.awaits_second_byte() {
        ", awaiting a second control byte"
    } else {
        ""
    };
    let line = timing::line_at(scope.machine.now());
    let beam = match line
        .checked_sub(timing::ACTIVE_LINES.start)
        .filter(|_| timing::ACTIVE_LINES.contains(&line))
    {
        Some(row) => format!("on active line {row}"),
        None => "outside the active area".to_owned(),
    };
    [
        format!(
            "registers {}",
            registers
                .values()
                .map(|value| format!("{value:02X}"))
                .join(" ")
        ),
        format!(
            "mode      {mode}, display {display}, sprites {}",
            sprite_size(registers)
        ),
        format!(
            "colours   text {}, backdrop {}",
            registers.text_colours() >> 4,
            registers.backdrop()
        ),
        format!(
            "tables    names {:#06X}, patterns {:#06X}, colours {:#06X}",
            registers.name_table(),
            registers.pattern_table(),
            registers.colour_table()
        ),
        format!(
            "sprites   attributes {:#06X}, patterns {:#06X}",
            registers.sprite_attributes(),
            registers.sprite_patterns()
        ),
        format!("status    {:#04X}{flags}", vdp.status()),
        format!("address   {:#06X}{half_set}", vdp.address()),
        format!("beam      {beam}"),
    ]
    .join("\n")
}

fn sprite_size(registers: &Registers) -> String {
    let size = if registers.large_sprites() {
        "16x16"
    } else {
        "8x8"
    };
    format!(
        "{size}{}",
        if registers.magnified_sprites() {
            " magnified"
        } else {
            ""
        }
    )
}

fn sprites(board: &Board, _: Scope<'_>) -> String {
    let registers = board.vdp.registers();
    let shown = if registers.shows_sprites() {
        ""
    } else {
        ", not shown in this mode"
    };
    let mut text = format!(
        "sprite     x    y  pattern  colour  [{}{shown}]\n",
        sprite_size(registers)
    );
    for (number, Sprite { y, x, name, colour }) in
        Sprite::all(registers, board.vdp.vram()).enumerate()
    {
        let _ = writeln!(text, "{number:>6}  {x:>4} {y:>4}  {name:>7}  {colour:>6}");
    }
    text
}

fn fdc(board: &Board, _: Scope<'_>) -> String {
    let mut text = board.fdc.describe();
    for (number, drive) in board.drives.iter().enumerate() {
        let disk = match drive.disk() {
            None => "empty",
            Some(_) if drive.is_write_protected() => "protected disk",
            Some(_) => "disk",
        };
        let _ = write!(
            text,
            "\ndrive {number}  {disk}, head on cylinder {}",
            drive.cylinder()
        );
        if board.selected_drive() == Some(number) {
            let _ = write!(text, ", selected, side {}", board.selected_side());
        }
    }
    text
}

/// The daisy chain, highest priority first.
fn interrupts(board: &Board, scope: Scope<'_>) -> String {
    let registers = scope.machine.cpu().registers();
    let enabled = if registers.iff1 { "on" } else { "off" };
    let mut text = format!(
        "IM {}, I {:#04X}, interrupts {enabled}\n",
        registers.im, registers.i
    );
    for source in Source::CHAIN {
        let (link, vector) = (board.interrupt_link(source), board.interrupt_vector(source));
        let state = match (link.in_service, link.requested) {
            (true, true) => "in service, requesting",
            (true, false) => "in service",
            (false, true) => "requesting",
            (false, false) => "quiet",
        };
        let _ = write!(text, "{source:<9} {state:<11} vector {vector:#04X}");
        if registers.im == 2 {
            let handler = board
                .memory
                .read_word(u16::from_be_bytes([registers.i, vector]));
            let _ = write!(
                text,
                " -> {}",
                scope.named(Address::visible(handler, &board.memory))
            );
        }
        text.push('\n');
    }
    text
}
