//! The instruction set, by the three octal digits of each opcode.

use super::Operand::{self, Byte, Digit, Fixed, Indexed, Memory, Port, Restart, Target, Word};
use super::{Flow, LONGEST};
use crate::cpu::opcodes::{
    MEMORY_OPERAND, PREFIX_CB, PREFIX_DD, PREFIX_ED, PREFIX_FD, fields, has_displacement,
};

type Decoded = (&'static str, Vec<Operand>);

const A: Operand = Fixed("A");
const HL: Operand = Fixed("HL");
const SP: Operand = Fixed("SP");
const AT_C: Operand = Fixed("(C)");
const REGISTERS: [&str; 8] = ["B", "C", "D", "E", "H", "L", "(HL)", "A"];
const PAIRS: [&str; 4] = ["BC", "DE", "HL", "SP"];
const CONDITIONS: [&str; 8] = ["NZ", "Z", "NC", "C", "PO", "PE", "P", "M"];
const ON_ACCUMULATOR: [&str; 8] = ["RLCA", "RRCA", "RLA", "RRA", "DAA", "CPL", "SCF", "CCF"];
const SHIFTS: [&str; 8] = ["RLC", "RRC", "RL", "RR", "SLA", "SRA", "SLL", "SRL"];
const BLOCKS: [[&str; 4]; 4] = [
    ["LDI", "CPI", "INI", "OUTI"],
    ["LDD", "CPD", "IND", "OUTD"],
    ["LDIR", "CPIR", "INIR", "OTIR"],
    ["LDDR", "CPDR", "INDR", "OTDR"],
];

/// What stands in for HL, H, L and the `(HL)` of a jump.
type Pointer = [&'static str; 4];
const PLAIN: Pointer = ["HL", "H", "L", "(HL)"];
const IX: Pointer = ["IX", "IXH", "IXL", "(IX)"];
const IY: Pointer = ["IY", "IYH", "IYL", "(IY)"];

/// Decodes exactly one instruction's bytes. `next` is the address after them.
pub fn instruction(bytes: &[u8], next: u16) -> Decoded {
    let pointer = match bytes[0] {
        PREFIX_DD => IX,
        PREFIX_FD => IY,
        _ => PLAIN,
    };
    let mut operands = Operands {
        bytes,
        next,
        pointer,
        indexed: None,
    };
    match *bytes {
        [PREFIX_CB, opcode] => bits(opcode, None),
        [PREFIX_ED, opcode, ..] => operands.extended(opcode).unwrap_or_else(|| data(bytes)),
        [PREFIX_DD | PREFIX_FD, PREFIX_CB, offset, opcode] => {
            bits(opcode, Some(Indexed(pointer[0], offset as i8)))
        }
        [PREFIX_DD | PREFIX_FD, opcode, offset, ..] if has_displacement(opcode) => {
            operands.indexed = Some(Indexed(pointer[0], offset as i8));
            operands.main(opcode)
        }
        [PREFIX_DD | PREFIX_FD, opcode, ..] => operands.main(opcode),
        [PREFIX_DD | PREFIX_FD] | [] => data(bytes),
        [opcode, ..] => operands.main(opcode),
    }
}

/// Bytes that do nothing and have no name.
fn data(bytes: &[u8]) -> Decoded {
    ("DB", bytes.iter().copied().map(Byte).collect())
}

fn bits(opcode: u8, indexed: Option<Operand>) -> Decoded {
    let (x, y, z) = fields(opcode);
    let register = Fixed(REGISTERS[usize::from(z)]);
    let subject = indexed.unwrap_or(register);
    let (mnemonic, mut operands) = match x {
        0 => (SHIFTS[usize::from(y)], vec![subject]),
        1 => return ("BIT", vec![Digit(y), subject]),
        2 => ("RES", vec![Digit(y), subject]),
        _ => ("SET", vec![Digit(y), subject]),
    };
    // The indexed forms also copy their result to the register that the opcode names.
    operands.extend(indexed.and((z != MEMORY_OPERAND).then_some(register)));
    (mnemonic, operands)
}

fn arithmetic(operation: u8, operand: Operand) -> Decoded {
    let mnemonic = ["ADD", "ADC", "SUB", "SBC", "AND", "XOR", "OR", "CP"][usize::from(operation)];
    match mnemonic {
        "ADD" | "ADC" | "SBC" => (mnemonic, vec![A, operand]),
        _ => (mnemonic, vec![operand]),
    }
}

/// `LD to,from`, or the other way round if the opcode's direction bit is set.
fn load(reversed: bool, to: Operand, from: Operand) -> Decoded {
    (
        "LD",
        if reversed {
            vec![from, to]
        } else {
            vec![to, from]
        },
    )
}

/// What the operand fields of one instruction stand for.
struct Operands<'a> {
    bytes: &'a [u8],
    next: u16,
    pointer: Pointer,
    /// With `(IX+d)` as one operand, H and L stay themselves.
    indexed: Option<Operand>,
}

impl Operands<'_> {
    /// Immediate data always comes last.
    fn byte(&self) -> u8 {
        self.bytes[self.bytes.len() - 1]
    }

    fn word(&self) -> u16 {
        u16::from_le_bytes([self.bytes[self.bytes.len() - 2], self.byte()])
    }

    fn relative(&self) -> Operand {
        Target(self.next.wrapping_add_signed((self.byte() as i8).into()))
    }

    fn register(&self, field: u8) -> Operand {
        match (REGISTERS[usize::from(field)], self.indexed) {
            ("(HL)", Some(indexed)) => indexed,
            ("H", None) => Fixed(self.pointer[1]),
            ("L", None) => Fixed(self.pointer[2]),
            (name, _) => Fixed(name),
        }
    }

    fn pair(&self, field: u8) -> Operand {
        match PAIRS[usize::from(field / 2)] {
            "HL" => Fixed(self.pointer[0]),
            name => Fixed(name),
        }
    }

    fn stacked_pair(&self, field: u8) -> Operand {
        match self.pair(field) {
            SP => Fixed("AF"),
            pair => pair,
        }
    }

    fn main(&self, opcode: u8) -> Decoded {
        let (x, y, z) = fields(opcode);
        let (odd, pointer) = (y % 2 == 1, Fixed(self.pointer[0]));
        let condition = |field: u8| Fixed(CONDITIONS[usize::from(field)]);
        match (x, y, z) {
            (0, 0, 0) => ("NOP", vec![]),
            (0, 1, 0) => ("EX", vec![Fixed("AF"), Fixed("AF'")]),
            (0, 2, 0) => ("DJNZ", vec![self.relative()]),
            (0, 3, 0) => ("JR", vec![self.relative()]),
            (0, _, 0) => ("JR", vec![condition(y - 4), self.relative()]),
            (0, _, 1) if odd => ("ADD", vec![pointer, self.pair(y)]),
            (0, _, 1) => ("LD", vec![self.pair(y), Word(self.word())]),
            (0, 0 | 1, 2) => load(odd, Fixed("(BC)"), A),
            (0, 2 | 3, 2) => load(odd, Fixed("(DE)"), A),
            (0, 4 | 5, 2) => load(odd, Memory(self.word()), pointer),
            (0, _, 2) => load(odd, Memory(self.word()), A),
            (0, _, 3) => (if odd { "DEC" } else { "INC" }, vec![self.pair(y)]),
            (0, _, 4) => ("INC", vec![self.register(y)]),
            (0, _, 5) => ("DEC", vec![self.register(y)]),
            (0, _, 6) => ("LD", vec![self.register(y), Byte(self.byte())]),
            (0, _, _) => (ON_ACCUMULATOR[usize::from(y)], vec![]),
            (1, MEMORY_OPERAND, MEMORY_OPERAND) => ("HALT", vec![]),
            (1, _, _) => ("LD", vec![self.register(y), self.register(z)]),
            (2, _, _) => arithmetic(y, self.register(z)),
            (_, _, 0) => ("RET", vec![condition(y)]),
            (_, 1, 1) => ("RET", vec![]),
            (_, 3, 1) => ("EXX", vec![]),
            (_, 5, 1) => ("JP", vec![Fixed(self.pointer[3])]),
            (_, 7, 1) => ("LD", vec![SP, pointer]),
            (_, _, 1) => ("POP", vec![self.stacked_pair(y)]),
            (_, _, 2) => ("JP", vec![condition(y), Target(self.word())]),
            (_, 0, 3) => ("JP", vec![Target(self.word())]),
            (_, 2, 3) => ("OUT", vec![Port(self.byte()), A]),
            (_, 3, 3) => ("IN", vec![A, Port(self.byte())]),
            (_, 4, 3) => ("EX", vec![Fixed("(SP)"), pointer]),
            (_, 5, 3) => ("EX", vec![Fixed("DE"), HL]),
            (_, 6, 3) => ("DI", vec![]),
            (_, _, 3) => ("EI", vec![]),
            (_, _, 4) => ("CALL", vec![condition(y), Target(self.word())]),
            (_, _, 5) if odd => ("CALL", vec![Target(self.word())]),
            (_, _, 5) => ("PUSH", vec![self.stacked_pair(y)]),
            (_, _, 6) => arithmetic(y, Byte(self.byte())),
            _ => ("RST", vec![Restart(y * 8)]),
        }
    }

    fn extended(&self, opcode: u8) -> Option<Decoded> {
        let (x, y, z) = fields(opcode);
        let odd = y % 2 == 1;
        Some(match (x, y, z) {
            (1, MEMORY_OPERAND, 0) => ("IN", vec![Fixed("F"), AT_C]),
            (1, _, 0) => ("IN", vec![self.register(y), AT_C]),
            (1, MEMORY_OPERAND, 1) => ("OUT", vec![AT_C, Digit(0)]),
            (1, _, 1) => ("OUT", vec![AT_C, self.register(y)]),
            (1, _, 2) => (if odd { "ADC" } else { "SBC" }, vec![HL, self.pair(y)]),
            (1, _, 3) => load(odd, Memory(self.word()), self.pair(y)),
            (1, _, 4) => ("NEG", vec![]),
            (1, 1, 5) => ("RETI", vec![]),
            (1, _, 5) => ("RETN", vec![]),
            (1, _, 6) => ("IM", vec![Digit((y % 4).saturating_sub(1))]),
            (1, 0 | 2, 7) => load(y == 2, Fixed("I"), A),
            (1, 1 | 3, 7) => load(y == 3, Fixed("R"), A),
            (1, 4, 7) => ("RRD", vec![]),
            (1, 5, 7) => ("RLD", vec![]),
            (2, 4.., ..4) => (BLOCKS[usize::from(y - 4)][usize::from(z)], vec![]),
            _ => return None,
        })
    }
}

#[inline]
pub fn flow(bytes: [u8; LONGEST]) -> Flow {
    let opcode = match bytes {
        [PREFIX_ED, opcode, ..] => {
            return match fields(opcode) {
                (1, _, 5) => Flow::Return,
                (1, 7, 3) => Flow::LoadStackPointer,
                (2, 6.., ..4) => Flow::Repeat,
                _ => Flow::Other,
            };
        }
        [PREFIX_DD | PREFIX_FD, opcode, ..] | [opcode, ..] => opcode,
    };
    match fields(opcode) {
        (3, _, 4 | 7) | (3, 1, 5) => Flow::Call,
        (3, _, 0) | (3, 1, 1) => Flow::Return,
        (3, 5, 1) => Flow::ComputedJump,
        (3, 0 | 2 | 4 | 6, 5) => Flow::Push,
        (0, 6, 1) | (3, 7, 1) => Flow::LoadStackPointer,
        _ => Flow::Other,
    }
}
