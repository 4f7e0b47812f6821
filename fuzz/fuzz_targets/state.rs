#![no_main]

use tatung_einstein::fuzzing::{sow, state};

libfuzzer_sys::fuzz_target!(init: sow("state", state::seeds()), |data: &[u8]| state::check(data));
