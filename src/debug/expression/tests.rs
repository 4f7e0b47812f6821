use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Expression, ExpressionError};
use crate::debug::{Scope, Symbols};
use crate::guest::mos;
use crate::machine::{Config, Input, Machine, Rom};

/// At power-on, so with the ROM paged in, and with 34h 12h in the RAM under it.
fn print(text: &str) -> Result<String, ExpressionError> {
    let mut machine = Machine::new(&Config {
        firmware: Rom::new(mos::BUILT_IN).unwrap(),
        ..Config::default()
    });
    machine.apply(&Input::Poke {
        address: 0x3D,
        bytes: vec![0x34, 0x12],
    });
    let value = text
        .parse::<Expression>()?
        .value(Scope::new(&machine, &Symbols::default()))?;
    Ok(value.to_string())
}

#[test]
fn values_are_as_arithmetic_and_the_machine_say() {
    let cases = [
        ("256", "0x0100 (256)"),
        ("0x100 + $100 + &100 + 100h + FFh + 0b1", "0x0500 (1280)"),
        ("&FF & &0F", "0x000F (15)"),
        ("2 + 3 * 4 - 10 / 3 % 2", "0x000D (13)"),
        ("8 - 2 - 1", "0x0005 (5)"),
        ("6 & 1 == 0", "0x0001 (1)"),
        ("1 << 16", "0x10000 (65536)"),
        ("-1", "0xFFFF (-1)"),
        ("0 && 1 / 0", "0x0000 (0)"),
        ("'A' + AF' + cf", "0x0042 (66)"),
        ("SP", "0xFFFF (65535)"),
        ("peekw(0x3D)", "0x1234 (4660)"),
        ("peek(rom:0x3C + 1)", "0x0062 (98)"),
        ("peek(pc + 0x3D)", "0x0062 (98)"),
    ];
    for (text, expected) in cases {
        assert_eq!(print(text).as_deref(), Ok(expected), "{text}");
    }
}

#[test]
fn mistakes_are_named() {
    let cases = [
        ("(1", "ends too soon"),
        ("1 2", "unexpected \"2\""),
        ("12x", "not a number"),
        ("1 % 0", "division by zero"),
        ("peek(vram:0x4000)", "from 0 to 0x3FFF"),
        ("peek(port:9)", "would change the machine"),
        ("dos_entry", "not in the machine now"),
        (&"(".repeat(60_000), "more than 256 parts"),
    ];
    for (text, expected) in cases {
        let message = print(text).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_text_panics_or_reaches_a_message_unescaped(text in r"(peek\(|rom:|hl|0x8000000000000000|<<|[-0-9+*/%&()'$~é\x1B ]){0,12}") {
        prop_assert!(!print(&text).unwrap_or_else(|error| error.to_string()).contains('\x1B'));
    }
}
