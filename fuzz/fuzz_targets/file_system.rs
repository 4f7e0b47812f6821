#![no_main]

use tatung_einstein::fuzzing::{sow, file_system};

libfuzzer_sys::fuzz_target!(init: sow("file_system", file_system::seeds()), |data: &[u8]| file_system::check(data));
