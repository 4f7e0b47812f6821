#![no_main]

use tatung_einstein::fuzzing::{sow, symbols};

libfuzzer_sys::fuzz_target!(init: sow("symbols", symbols::seeds()), |data: &[u8]| symbols::check(data));
