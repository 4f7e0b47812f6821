#![no_main]

use tatung_einstein::fuzzing::{sow, gdb};

libfuzzer_sys::fuzz_target!(init: sow("gdb", gdb::seeds()), |data: &[u8]| gdb::check(data));
