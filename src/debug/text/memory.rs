//! Dumping and searching memory.

use crate::debug::{Address, Scope, Span};

const BYTES_PER_ROW: usize = 16;

/// Rows of hex, with the printable ASCII beside them.
pub fn dump(span: Span, scope: Scope<'_>) -> String {
    let bytes: Vec<u8> = span.start.bytes(scope.machine).take(span.length).collect();
    let row = |(number, bytes): (usize, &[u8])| {
        let hex: String = bytes.iter().map(|byte| format!("{byte:02X} ")).collect();
        let shown = |&byte: &u8| {
            if matches!(byte, b' '..=b'~') {
                char::from(byte)
            } else {
                '.'
            }
        };
        let text: String = bytes.iter().map(shown).collect();
        format!(
            "{}  {hex:<width$} |{text}|\n",
            span.start.plus(number * BYTES_PER_ROW),
            width = 3 * BYTES_PER_ROW
        )
    };
    bytes.chunks(BYTES_PER_ROW).enumerate().map(row).collect()
}

/// Everywhere in the span that `wanted` starts.
pub fn find(span: Span, wanted: &[u8], scope: Scope<'_>) -> Vec<Address> {
    let bytes: Vec<u8> = span.start.bytes(scope.machine).take(span.length).collect();
    let matches = (0..bytes.len()).filter(|&index| bytes[index..].starts_with(wanted));
    matches.map(|index| span.start.plus(index)).collect()
}
