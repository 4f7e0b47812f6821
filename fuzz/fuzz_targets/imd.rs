#![no_main]

use tatung_einstein::fuzzing::{sow, flux_image};

libfuzzer_sys::fuzz_target!(init: sow("imd", flux_image::imd_seeds()), |data: &[u8]| flux_image::check(data));
