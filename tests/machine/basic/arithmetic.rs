//! Arithmetic, functions and the text of numbers, against Rust's.

use std::vec::IntoIter;

use proptest::collection::vec;
use proptest::prelude::*;

use super::setup::{BasicDisk, Programmer, System, one_seeded_case, text_of};

/// Where operands.asc finds its count, and then its pairs of operands.
const OPERANDS: u16 = 0x8000;
/// Where it leaves the values that line 100 gives to C.
const RESULTS: usize = 0xA000;
const MANTISSA_BITS: i32 = 24;
const EXPONENT_BIAS: i32 = 128;
const HIDDEN_BIT: u32 = 1 << (MANTISSA_BITS - 1);

/// A real as BASIC stores it.
#[derive(Clone, Copy, Debug)]
struct Real(u32);

impl Real {
    fn value(self) -> f64 {
        let exponent = (self.0 >> MANTISSA_BITS) as i32;
        let mantissa = f64::from(self.0 & (HIDDEN_BIT - 1) | HIDDEN_BIT);
        let size = mantissa * 2_f64.powi(exponent - EXPONENT_BIAS - MANTISSA_BITS);
        match (exponent, self.0 & HIDDEN_BIT) {
            (0, _) => 0.0,
            (_, 0) => size,
            _ => -size,
        }
    }
}

/// The nearest real, with halves away from zero.
fn rounded(exact: f64) -> f64 {
    if exact == 0.0 {
        return 0.0;
    }
    let last_bit = 2_f64.powi(exact.abs().log2().floor() as i32 + 1 - MANTISSA_BITS);
    (exact / last_bit).round() * last_bit
}

/// Reals of either sign within `span` powers of two of 1. Many have few bits set, or few clear,
/// which is what brings ties, carries and cancellation.
fn real(span: i32) -> impl Strategy<Value = Real> {
    let bits = prop_oneof![
        any::<u32>(),
        (any::<u32>(), 0..24_u32).prop_map(|(bits, shift)| bits << shift),
        (0..24_u32, 0..24_u32).prop_map(|(one, other)| 1_u32 << one | 1 << other),
        (0..24_u32).prop_map(|clear| !(1_u32 << clear)),
    ];
    let exponent = prop_oneof![-span..=span, -2..=2];
    (bits, exponent).prop_map(|(bits, exponent)| {
        let exponent = (exponent + EXPONENT_BIAS) as u32;
        Real(exponent << MANTISSA_BITS | bits & (2 * HIDDEN_BIT - 1))
    })
}

/// Runs `statements` with A and B set to each pair. Gives what they print, and each value of C
/// that they keep with GOSUB 200.
fn for_each_pair(statements: &str, pairs: &[(Real, Real)]) -> (String, IntoIter<f64>) {
    let disk = BasicDisk::new(System::Free);
    let mut einstein = disk.load(&format!("{}100 {statements}", text_of("operands.asc")));
    let operands = pairs.iter().flat_map(|(a, b)| [a.0, b.0]);
    let words = [pairs.len() as u32].into_iter().chain(operands);
    einstein.poke(
        OPERANDS,
        &words.flat_map(u32::to_le_bytes).collect::<Vec<_>>(),
    );
    let printed = einstein.run_to_printer();
    let (results, _) = einstein.ram()[RESULTS..].as_chunks();
    let value = |&bytes| Real(u32::from_le_bytes(bytes)).value();
    let values: Vec<_> = results.iter().map(value).collect();
    (printed, values.into_iter())
}

/// A number as PRINT shows it: six digits, with halves rounded up, and no needless zeros.
fn shown(number: f64) -> String {
    // Rust rounds halves to even, so they are nudged.
    let nudged = number.abs().next_up();
    let scientific = format!("{nudged:.5e}");
    let (digits, exponent) = scientific.split_once('e').unwrap();
    let trim = |text: &str| text.trim_matches('0').trim_end_matches('.').to_owned();
    let size = match exponent.parse::<i32>().unwrap() {
        -2..=5 => trim(&format!("{:.7}", scientific.parse::<f64>().unwrap())),
        exponent => format!("{}E{exponent:+03}", trim(digits)),
    };
    format!("{}{size}", if number < 0.0 { '-' } else { ' ' })
}

proptest! {
    #![proptest_config(one_seeded_case())]

    #[test]
    fn arithmetic_is_correctly_rounded(pairs in vec((real(13), real(13)), 400)) {
        let statements = ["A+B", "A-B", "A*B", "A/B", "A<B", "INT(A)"]
            .map(|expression| format!("C={expression}:GOSUB 200"));
        let (_, mut results) = for_each_pair(&statements.join(":"), &pairs);
        for (a, b) in pairs.iter().map(|(a, b)| (a.value(), b.value())) {
            let less = -f64::from(a < b);
            let expected = [a + b, a - b, a * b, a / b, less, a.floor()].map(rounded);
            prop_assert_eq!(expected.map(|_| results.next().unwrap()), expected, "{}, {}", a, b);
        }
    }

    #[test]
    fn functions_are_good_to_about_six_digits(pairs in vec((real(4), real(100)), 120)) {
        let statements = ["SIN(A)", "COS(A)", "EXP(A)", "ATN(B)", "SQR(ABS(B))", "LN(ABS(B))"]
            .map(|expression| format!("C={expression}:GOSUB 200"));
        let (_, mut results) = for_each_pair(&statements.join(":"), &pairs);
        for (a, b) in pairs.iter().map(|(a, b)| (a.value(), b.value())) {
            // Reducing a large argument loses its last bits.
            let reduction = a.abs().max(1.0);
            for (exact, scale) in [
                (a.sin(), reduction),
                (a.cos(), reduction),
                (a.exp(), a.exp() * reduction),
                (b.atan(), b.atan()),
                (b.abs().sqrt(), b.abs().sqrt()),
                (b.abs().ln(), b.abs().ln()),
            ] {
                let result = results.next().unwrap();
                let error = (result - exact).abs();
                prop_assert!(error <= 4e-7 * scale.abs(), "{result} for {exact}, from {a}, {b}");
            }
        }
    }

    #[test]
    fn numbers_are_printed_exactly_and_read_back(pairs in vec((real(24), real(126)), 300)) {
        let (printed, results) = for_each_pair("PRINT A:PRINT B:C=VAL(STR$(A)):GOSUB 200", &pairs);
        let numbers = pairs.iter().flat_map(|(a, b)| [a.value(), b.value()]);
        prop_assert_eq!(printed.lines().collect::<Vec<_>>(), numbers.map(shown).collect::<Vec<_>>());
        for (text, result) in printed.lines().step_by(2).zip(results) {
            let exact: f64 = text.trim().parse().unwrap();
            // Beyond 1E10 a power of ten is not exact, so scaling by one rounds twice.
            let slack = if exact.abs() < 1e-5 { exact.abs() * 2e-7 } else { 0.0 };
            prop_assert!((result - rounded(exact)).abs() <= slack, "{result} from {text}");
        }
    }
}
