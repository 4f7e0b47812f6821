use std::collections::HashSet;

use super::{Flow, Instruction, LONGEST};

pub const ORIGIN: u16 = 0x100;

fn decode(bytes: &[u8]) -> Instruction {
    let mut padded = [0; LONGEST];
    padded[..bytes.len()].copy_from_slice(bytes);
    Instruction::decode(ORIGIN, padded)
}

/// Every opcode under every prefix, shorter prefixes first, with these bytes as its operands.
fn encodings([first, second]: [u8; 2]) -> impl Iterator<Item = [u8; LONGEST]> {
    let under = move |prefix: &'static [u8]| {
        let is_opcode = |byte: &u8| !(prefix.is_empty() && matches!(byte, 0xDD | 0xFD));
        (0..=u8::MAX)
            .filter(is_opcode)
            .map(move |opcode| match *prefix {
                [] => [opcode, first, second, 0],
                [prefix] => [prefix, opcode, first, second],
                [index, bits, ..] => [index, bits, first, opcode],
            })
    };
    let prefixes: [&[u8]; 7] = [
        &[],
        &[0xCB],
        &[0xED],
        &[0xDD],
        &[0xFD],
        &[0xDD, 0xCB],
        &[0xFD, 0xCB],
    ];
    prefixes.into_iter().flat_map(under)
}

#[test]
fn awkward_and_undocumented_opcodes_have_their_usual_names() {
    let cases: &[(&[u8], &str)] = &[
        (&[0x18, 0xFE], "JR 0x0100"),
        (&[0x10, 0x7F], "DJNZ 0x0181"),
        (&[0xFA, 0x34, 0x12], "JP M,0x1234"),
        (&[0xDD, 0xE5], "PUSH IX"),
        (&[0xFD, 0xE9], "JP (IY)"),
        (&[0xDD, 0xEB], "EX DE,HL"),
        (&[0xDD, 0x66, 0xFB], "LD H,(IX-5)"),
        (&[0xDD, 0x65], "LD IXH,IXL"),
        (&[0xFD, 0x36, 0x80, 0x41], "LD (IY-128),0x41"),
        (&[0xDD, 0x3E, 0x07], "LD A,0x07"),
        (&[0xDD, 0x76], "HALT"),
        (&[0xCB, 0x37], "SLL A"),
        (&[0xDD, 0xCB, 0x05, 0xC6], "SET 0,(IX+5)"),
        (&[0xDD, 0xCB, 0x05, 0x04], "RLC (IX+5),H"),
        (&[0xFD, 0xCB, 0x05, 0x78], "BIT 7,(IY+5)"),
        (&[0xED, 0x70], "IN F,(C)"),
        (&[0xED, 0x71], "OUT (C),0"),
        (&[0xED, 0x7C], "NEG"),
        (&[0xED, 0x5D], "RETN"),
        (&[0xED, 0x4E], "IM 0"),
        (&[0xED, 0x7E], "IM 2"),
        (&[0xED, 0x6B, 0x34, 0x12], "LD HL,(0x1234)"),
        (&[0xED, 0x77], "DB 0xED,0x77"),
    ];
    for &(bytes, text) in cases {
        let instruction = decode(bytes);
        assert_eq!(instruction.to_string(), text);
        assert_eq!(usize::from(instruction.length), bytes.len(), "{text}");
    }
    assert_eq!(decode(&[0xDD, 0xFD, 0xE5]).to_string(), "DB 0xDD");
}

#[test]
fn the_quick_classification_agrees_with_the_mnemonic() {
    for bytes in encodings([0x34, 0x12]) {
        let instruction = decode(&bytes);
        let text = instruction.to_string();
        let expected = match instruction.mnemonic {
            "CALL" | "RST" => Flow::Call,
            "RET" | "RETI" | "RETN" => Flow::Return,
            "LDIR" | "CPIR" | "INIR" | "OTIR" | "LDDR" | "CPDR" | "INDR" | "OTDR" => Flow::Repeat,
            "PUSH" => Flow::Push,
            _ if text.starts_with("JP (") => Flow::ComputedJump,
            _ if text.starts_with("LD SP,") => Flow::LoadStackPointer,
            _ => Flow::Other,
        };
        assert_eq!(Flow::of(bytes), expected, "{text}");
    }
}

/// Of the encodings that mean the same, the documented one is the first and shortest.
pub fn documented(operands: [u8; 2]) -> Vec<[u8; LONGEST]> {
    let mut seen = HashSet::new();
    let is_documented = |bytes: &[u8; LONGEST]| {
        let instruction = decode(bytes);
        let text = instruction.to_string();
        let undocumented = ["DB", "SLL", "IXH", "IXL", "IYH", "IYL", "IN F", "(C),0"];
        let copies_result = matches!(bytes, [0xDD | 0xFD, 0xCB, _, opcode] if opcode & 7 != 6);
        let idle_prefix =
            matches!(bytes[0], 0xDD | 0xFD) && !text.contains("IX") && !text.contains("IY");
        !undocumented.iter().any(|part| text.contains(part))
            && !copies_result
            && !idle_prefix
            && seen.insert(text)
    };
    encodings(operands).filter(is_documented).collect()
}

#[test]
fn there_are_as_many_documented_instructions_as_zilog_has() {
    // 252 plain, 248 after CB, 56 after ED, and 39 + 31 for each index register.
    assert_eq!(documented([0x34, 0x12]).len(), 696);
}
