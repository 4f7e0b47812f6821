use super::*;

const EIGHTY_BY_25: [u8; 12] = [
    0x7F, 0x50, 0x62, 0x38, 0x1E, 0x02, 0x19, 0x1B, 0x00, 0x09, 0x20, 0x09,
];
const NOW: TStates = TStates::ZERO;

fn card_with(changes: &[(u8, u8)]) -> Tk02 {
    let mut card = Tk02::new(true);
    for (register, value) in (0..).zip(EIGHTY_BY_25).chain(changes.iter().copied()) {
        card.write(0x48, register);
        card.write(0x49, value);
    }
    card
}

#[test]
fn the_high_address_lines_choose_a_byte_and_the_start_address_scrolls_it() {
    let mut card = card_with(&[(12, 0x07), (13, 0xB0)]);
    card.write(0xB147, b'A');
    card.write(0x0040, b'B');
    assert_eq!([card.read(NOW, 0xB147), card.read(NOW, 0xB146)], [b'A', 0]);
    let text = card.text();
    assert_eq!((text.len(), text[0].len()), (25, 80));
    assert_eq!([text[0][1], text[1][0]], *b"AB");
}

#[test]
fn the_status_shows_the_link_and_the_end_of_each_line() {
    let card = card_with(&[]);
    assert_eq!(
        [159, 160].map(|now| card.read(TStates(now), 0x4C)),
        [0xFB, 0xFA]
    );
    assert_eq!(Tk02::new(false).read(NOW, 0x4C), 0xF8);
}

#[test]
fn the_cursor_inverts_its_lines_of_one_cell() {
    let (width, height, plain) = card_with(&[]).picture(NOW);
    let (_, _, with_cursor) = card_with(&[(10, 9), (15, 81)]).picture(NOW);
    assert_eq!((width, height), (640, 250));
    let inverted = (0..plain.len()).filter(|&pixel| plain[pixel] != with_cursor[pixel]);
    assert!(inverted.eq(19 * width + 8..19 * width + 16));
}

#[test]
fn a_cursor_that_starts_past_its_end_is_split() {
    let (width, _, pixels) = card_with(&[(10, 8), (11, 1)]).picture(NOW);
    let lit_lines = (0..20).filter(|line| pixels[line * width] == 1);
    assert!(lit_lines.eq([0, 1, 8, 9]));
}

#[test]
fn the_picture_is_bounded_whatever_the_registers_hold() {
    for value in [0x00, 0x01, 0xFF] {
        let registers: Vec<_> = (0..32).map(|register| (register, value)).collect();
        let (width, height, pixels) = card_with(&registers).picture(NOW);
        assert!((1..=1024).contains(&width) && (1..=320).contains(&height));
        assert_eq!(pixels.len(), width * height);
    }
}
