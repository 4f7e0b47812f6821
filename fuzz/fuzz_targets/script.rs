#![no_main]

use tatung_einstein::fuzzing::{sow, script};

libfuzzer_sys::fuzz_target!(init: sow("script", script::seeds()), |data: &[u8]| script::check(data));
