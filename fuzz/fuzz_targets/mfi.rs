#![no_main]

use tatung_einstein::fuzzing::{sow, flux_image};

libfuzzer_sys::fuzz_target!(init: sow("mfi", flux_image::mfi_seeds()), |data: &[u8]| flux_image::check(data));
