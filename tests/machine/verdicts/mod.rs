//! A test must not pass by mistake.

mod doubts;
mod going_back;
mod output;
mod stops;

use std::fs;

use tempfile::TempDir;

use crate::support::{Ran, run};

const RET: u8 = 0xC9;
const RST_38: u8 = 0xFF;
const LOOP: [u8; 2] = [0x18, 0xFE];

/// A folder that holds P.COM.
struct Bench(TempDir);

impl Bench {
    fn new(code: &[u8]) -> Self {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("P.COM"), code).unwrap();
        Self(folder)
    }

    /// Runs a test that boots P.COM. ` / ` separates its lines.
    fn test_with(&self, options: &[&str], script: &str) -> Ran {
        let script = format!("boot P.COM --host-port / {script}").replace(" / ", "\n");
        fs::write(self.0.path().join("a.test"), script).unwrap();
        run(self.0.path(), &[&["test", "a.test"], options].concat())
    }

    #[track_caller]
    fn passes(&self, script: &str) {
        self.test_with(&["--strict"], script).exits_with(0);
    }

    #[track_caller]
    fn fails(&self, script: &str, message: &str) {
        let ran = self.test_with(&[], script).exits_with(1);
        assert!(ran.stdout.contains(message), "{script}\n{}", ran.stdout);
    }
}

/// Prints the text through DOS, and then runs the code.
fn printing(text: &str, then: &[u8]) -> Vec<u8> {
    const CALL_BYTES: usize = 8;
    let [low, high] = (0x100 + (CALL_BYTES + then.len()) as u16).to_le_bytes();
    // LD DE,text; LD C,9; CALL 5
    let call: [u8; CALL_BYTES] = [0x11, low, high, 0x0E, 9, 0xCD, 5, 0];
    [&call, then, text.as_bytes(), b"$"].concat()
}

/// `LD A,value; OUT (port),A`
fn out(port: u8, value: u8) -> [u8; 4] {
    [0x3E, value, 0xD3, port]
}
