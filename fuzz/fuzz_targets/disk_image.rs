#![no_main]

use tatung_einstein::fuzzing::{sow, disk_image};

libfuzzer_sys::fuzz_target!(init: sow("disk_image", disk_image::seeds()), |data: &[u8]| disk_image::check(data));
